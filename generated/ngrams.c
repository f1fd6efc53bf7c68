// ngrams.c: written by udfc from ngrams.udf. Do not edit.
#include "ngrams.h"

#include "udf.h"
#include "udf_cast.h"
#include "udf_checked.h"
#include "udf_error.h"
#include "udf_regex.h"
#include "udf_string.h"
#include "udf_substring.h"
#include "udf_unicode.h"
#include "udf_value.h"

// fn check_size(n: int)
static udf_status ngrams_check_size(udf_context *cx, int32_t n) {
  udf_status status = UDF_OK;
  udf_string text = {0};
  if (n < 1) {
    if (udf_string_set(cx, &text, UDF_STR("an n-gram has at least one part, not ")) ||
        udf_append_text(cx, &text, &udf_type_int, &n))
      goto failed_at_7;
    udf_fail_with(cx, text.text);
    goto failed_at_7;
  }
done:
  udf_string_drop(cx, &text);
  return status;

failed_at_7:
  status = udf_failed_at(cx, "check_size", "ngrams.udf", 7);
  goto done;
}

static const udf_field ngrams_array_string_type_fields[] = {
  {"value", &udf_type_string, 0, 0},
};

static const udf_type ngrams_array_string_type = {
  .kind = UDF_ARRAY,
  .name = "array<string>",
  .size = sizeof(udf_array),
  .stride = sizeof(udf_string),
  .field_count = 1,
  .fields = ngrams_array_string_type_fields,
};

// udf regexp_extract_all(s: string, pattern: string, number: int = 1) -> array<string>
static udf_status std_regexp_extract_all(udf_context *cx, udf_str s, udf_str pattern,
                                         int32_t number, udf_array *result) {
  result->size = 0;
  int64_t search = 0;
  int64_t start = 0;
  int64_t stop = 0;
  for (;;) {
    if (udf_poll(cx)) return UDF_ERROR;
    bool found = false;
    if (udf_regexp_next(cx, s, pattern, number, &search, &start, &stop, &found)) return UDF_ERROR;
    if (!found) break;
    if (udf_array_push(cx, &ngrams_array_string_type, result) ||
        udf_string_set(cx, &UDF_ITEMS(udf_string, *result)[result->size - 1],
                       udf_byte_range(s, start, stop)))
      return UDF_ERROR;
  }
  return UDF_OK;
}

// fn index_for(position: int, count: int) -> int
static udf_status std_index_for(udf_context *cx, int32_t position, int32_t count, int32_t *result) {
  if (position == 0) {
    udf_fail_with(cx, UDF_STR("positions count from 1, or back from -1, so there is no position 0"));
    return UDF_ERROR;
  }
  if (position > 0) {
    if (udf_sub_i32(cx, position, 1, result)) return UDF_ERROR;
  } else {
    if (udf_add_i32(cx, count, position, result)) return UDF_ERROR;
  }
  return UDF_OK;
}

// udf slice(xs: array<string>, start: int, length: int) -> array<string>
static udf_status std_slice_array_string(udf_context *cx, const udf_array *xs, int32_t start,
                                         int32_t length, udf_array *result) {
  udf_status status = UDF_OK;
  udf_string text = {0};
  result->size = 0;
  int32_t index_for = 0;
  if (std_index_for(cx, start, (int32_t)xs->size, &index_for)) goto failed;
  int64_t first = index_for;
  if (length < 0) {
    if (udf_string_set(cx, &text, UDF_STR("a slice cannot have the length ")) ||
        udf_append_text(cx, &text, &udf_type_int, &length))
      goto failed;
    udf_fail_with(cx, text.text);
    goto failed;
  }
  if (first < 0) goto done;
  int64_t sum = 0;
  if (udf_add_i64(cx, first, length, &sum)) goto failed;
  int64_t least = sum;
  int64_t t1 = (int32_t)xs->size;
  if (t1 < least) least = t1;
  for (int64_t i = first; i < least; i++) {
    if (udf_poll_at(cx, i) || udf_array_push(cx, &ngrams_array_string_type, result) ||
        udf_check_index(cx, i, xs->size) ||
        udf_string_set(cx, &UDF_ITEMS(udf_string, *result)[result->size - 1],
                       UDF_ITEMS(udf_string, *xs)[i].text))
      goto failed;
  }
done:
  udf_string_drop(cx, &text);
  return status;

failed:
  status = UDF_ERROR;
  goto done;
}

// udf array_join(xs: array<string>, separator: string) -> string
static udf_status std_array_join_array_string(udf_context *cx, const udf_array *xs,
                                              udf_str separator, udf_string *result) {
  udf_status status = UDF_OK;
  udf_string joined = {0};
  // Reuses the caller's buffer.
  udf_string_swap(&joined, result);
  joined.text.size = 0;
  bool started = false;
  const udf_string *items = xs->items;
  int64_t size = (int64_t)xs->size;
  for (int64_t at = 0; at < size; at++) {
    udf_str x = items[at].text;
    if (started && udf_string_append(cx, &joined, separator)) goto failed;
    if (udf_string_append(cx, &joined, x)) goto failed;
    started = true;
  }
  udf_string_swap(result, &joined);
done:
  udf_string_drop(cx, &joined);
  return status;

failed:
  status = UDF_ERROR;
  goto done;
}

// udtf word_ngrams(text: string, n: int) -> (gram: string)
void ngrams_word_ngrams_open(ngrams_word_ngrams_frame *frame, udf_str text, int32_t n) {
  frame->resume = 1;
  frame->text = text;
  frame->n = n;
}

udf_status ngrams_word_ngrams_next(udf_context *cx, ngrams_word_ngrams_frame *frame,
                                   bool *has_row) {
  udf_status status = UDF_OK;
  if (frame->resume == 0) goto done;
  if (frame->resume == 2) goto resume_2;
  if (ngrams_check_size(cx, frame->n)) goto failed_at_12;
  if (udf_lower(cx, frame->text, &frame->lower) ||
      std_regexp_extract_all(cx, frame->lower.text, UDF_STR("[\\p{L}\\p{N}']+"), 0, &frame->words))
    goto failed_at_13;
  int32_t difference = 0;
  if (udf_sub_i32(cx, (int32_t)frame->words.size, frame->n, &difference) ||
      udf_add_i32(cx, difference, 1, &frame->sum))
    goto failed_at_14;
  for (frame->start = 1; frame->start <= (int64_t)frame->sum; frame->start++) {
    if (udf_poll(cx) || udf_check_fits(cx, frame->start, 32) ||
        std_slice_array_string(cx, &frame->words, (int32_t)frame->start, frame->n, &frame->slice) ||
        std_array_join_array_string(cx, &frame->slice, UDF_STR(" "), &frame->array_join))
      goto failed_at_14;
    frame->gram = frame->array_join.text;
    frame->resume = 2;
    *has_row = true;
    return UDF_OK;
resume_2:;
  }
done:
  frame->resume = 0;
  *has_row = false;
  return status;

failed_at_12:
  status = udf_failed_at(cx, "word_ngrams", "ngrams.udf", 12);
  goto done;
failed_at_13:
  status = udf_failed_at(cx, "word_ngrams", "ngrams.udf", 13);
  goto done;
failed_at_14:
  status = udf_failed_at(cx, "word_ngrams", "ngrams.udf", 14);
  goto done;
}

void ngrams_word_ngrams_drop(udf_context *cx, ngrams_word_ngrams_frame *frame) {
  udf_string_drop(cx, &frame->lower);
  udf_array_drop(cx, &ngrams_array_string_type, &frame->words);
  udf_array_drop(cx, &ngrams_array_string_type, &frame->slice);
  udf_string_drop(cx, &frame->array_join);
  frame->resume = 0;
}

// udtf char_ngrams(text: string, n: int) -> (gram: string)
void ngrams_char_ngrams_open(ngrams_char_ngrams_frame *frame, udf_str text, int32_t n) {
  frame->resume = 1;
  frame->text = text;
  frame->n = n;
}

udf_status ngrams_char_ngrams_next(udf_context *cx, ngrams_char_ngrams_frame *frame,
                                   bool *has_row) {
  udf_status status = UDF_OK;
  if (frame->resume == 0) goto done;
  if (frame->resume == 2) goto resume_2;
  if (ngrams_check_size(cx, frame->n)) goto failed_at_19;
  frame->window.text.size = 0;
  for (frame->offset = 0; frame->offset < (int64_t)frame->text.size;) {
    udf_str c = udf_str_char_at(frame->text, frame->offset);
    frame->offset += c.size;
    int32_t difference = 0;
    if (udf_sub_i32(cx, frame->n, 1, &difference) ||
        udf_string_set(cx, &frame->t1, udf_right(frame->window.text, difference)) ||
        udf_string_append(cx, &frame->t1, c))
      goto failed_at_22;
    udf_string_swap(&frame->window, &frame->t1);
    frame->wide = udf_char_count(frame->window.text);
    if (udf_check_fits(cx, frame->wide, 32)) goto failed_at_23;
    if ((int32_t)frame->wide == frame->n) {
      frame->gram = frame->window.text;
      frame->resume = 2;
      *has_row = true;
      return UDF_OK;
resume_2:;
    }
  }
done:
  frame->resume = 0;
  *has_row = false;
  return status;

failed_at_19:
  status = udf_failed_at(cx, "char_ngrams", "ngrams.udf", 19);
  goto done;
failed_at_22:
  status = udf_failed_at(cx, "char_ngrams", "ngrams.udf", 22);
  goto done;
failed_at_23:
  status = udf_failed_at(cx, "char_ngrams", "ngrams.udf", 23);
  goto done;
}

void ngrams_char_ngrams_drop(udf_context *cx, ngrams_char_ngrams_frame *frame) {
  udf_string_drop(cx, &frame->window);
  udf_string_drop(cx, &frame->t1);
  frame->resume = 0;
}

// ---- For hosts; see udf_module.h ----

// struct<gram: string>
typedef struct ngrams_word_ngrams_row {
  udf_string gram;
} ngrams_word_ngrams_row;

static const udf_field ngrams_word_ngrams_row_type_fields[] = {
  {"gram", &udf_type_string, offsetof(ngrams_word_ngrams_row, gram), 0},
};

static const udf_type ngrams_word_ngrams_row_type = {
  .kind = UDF_STRUCT,
  .name = "struct<gram: string>",
  .size = sizeof(ngrams_word_ngrams_row),
  .stride = sizeof(ngrams_word_ngrams_row),
  .field_count = 1,
  .fields = ngrams_word_ngrams_row_type_fields,
};

static void ngrams_word_ngrams_open_entry(void *frame, void *state, const void *const *arguments) {
  (void)state;
  ((ngrams_word_ngrams_frame *)frame)->resume = 0;
  if (!arguments[0] || !arguments[1]) return;
  ngrams_word_ngrams_open(frame, *(const udf_str *)arguments[0], *(const int32_t *)arguments[1]);
}

static udf_status ngrams_word_ngrams_next_entry(udf_context *cx, void *any_frame, const void **row,
                                                bool *has_row) {
  ngrams_word_ngrams_frame *frame = any_frame;
  if (ngrams_word_ngrams_next(cx, frame, has_row)) return UDF_ERROR;
  row[0] = &frame->gram;
  return UDF_OK;
}

static void ngrams_word_ngrams_drop_entry(udf_context *cx, void *frame) {
  ngrams_word_ngrams_drop(cx, frame);
}

static const udf_generator ngrams_word_ngrams_generator = {
  .frame_size = sizeof(ngrams_word_ngrams_frame),
  .open = ngrams_word_ngrams_open_entry,
  .next = ngrams_word_ngrams_next_entry,
  .drop = ngrams_word_ngrams_drop_entry,
};

static const udf_parameter ngrams_word_ngrams_parameters[] = {
  {.name = "text", .type = &udf_type_string},
  {.name = "n", .type = &udf_type_int},
};

static const udf_function ngrams_word_ngrams_function = {
  .kind = UDF_TABLE,
  .name = "word_ngrams",
  .signature = "udtf word_ngrams(text: string, n: int) -> (gram: string)",
  .documentation = "Each run of `n` words, in lower case and without punctuation.",
  .deterministic = true,
  .parameter_count = 2,
  .parameters = ngrams_word_ngrams_parameters,
  .result = &ngrams_word_ngrams_row_type,
  .rows = &ngrams_word_ngrams_generator,
};

static void ngrams_char_ngrams_open_entry(void *frame, void *state, const void *const *arguments) {
  (void)state;
  ((ngrams_char_ngrams_frame *)frame)->resume = 0;
  if (!arguments[0] || !arguments[1]) return;
  ngrams_char_ngrams_open(frame, *(const udf_str *)arguments[0], *(const int32_t *)arguments[1]);
}

static udf_status ngrams_char_ngrams_next_entry(udf_context *cx, void *any_frame, const void **row,
                                                bool *has_row) {
  ngrams_char_ngrams_frame *frame = any_frame;
  if (ngrams_char_ngrams_next(cx, frame, has_row)) return UDF_ERROR;
  row[0] = &frame->gram;
  return UDF_OK;
}

static void ngrams_char_ngrams_drop_entry(udf_context *cx, void *frame) {
  ngrams_char_ngrams_drop(cx, frame);
}

static const udf_generator ngrams_char_ngrams_generator = {
  .frame_size = sizeof(ngrams_char_ngrams_frame),
  .open = ngrams_char_ngrams_open_entry,
  .next = ngrams_char_ngrams_next_entry,
  .drop = ngrams_char_ngrams_drop_entry,
};

static const udf_parameter ngrams_char_ngrams_parameters[] = {
  {.name = "text", .type = &udf_type_string},
  {.name = "n", .type = &udf_type_int},
};

static const udf_function ngrams_char_ngrams_function = {
  .kind = UDF_TABLE,
  .name = "char_ngrams",
  .signature = "udtf char_ngrams(text: string, n: int) -> (gram: string)",
  .documentation = "Each run of `n` characters.",
  .deterministic = true,
  .parameter_count = 2,
  .parameters = ngrams_char_ngrams_parameters,
  .result = &ngrams_word_ngrams_row_type,
  .rows = &ngrams_char_ngrams_generator,
};

static const udf_function *const ngrams_functions[] = {
  &ngrams_word_ngrams_function,
  &ngrams_char_ngrams_function,
};

const udf_module ngrams_module = {UDF_RUNTIME_VERSION, "ngrams", 2, ngrams_functions};
