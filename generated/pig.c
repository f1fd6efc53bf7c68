// pig.c: written by udfc from pig.udf. Do not edit.
#include "pig.h"

#include "udf.h"
#include "udf_append.h"
#include "udf_cast.h"
#include "udf_checked.h"
#include "udf_error.h"
#include "udf_rewrite.h"
#include "udf_search.h"
#include "udf_string.h"
#include "udf_substring.h"
#include "udf_value.h"

static const udf_field pig_swap_string_int_result_type_fields[] = {
  {"first", &udf_type_int, offsetof(pig_swap_string_int_result, first),
   offsetof(pig_swap_string_int_result, has_first)},
  {"second", &udf_type_string, offsetof(pig_swap_string_int_result, second),
   offsetof(pig_swap_string_int_result, has_second)},
};

const udf_type pig_swap_string_int_result_type = {
  .kind = UDF_STRUCT,
  .name = "struct<first: int?, second: string?>",
  .size = sizeof(pig_swap_string_int_result),
  .stride = sizeof(pig_swap_string_int_result),
  .field_count = 2,
  .fields = pig_swap_string_int_result_type_fields,
};

static const udf_field pig_swap_int_string_result_type_fields[] = {
  {"first", &udf_type_string, offsetof(pig_swap_int_string_result, first),
   offsetof(pig_swap_int_string_result, has_first)},
  {"second", &udf_type_int, offsetof(pig_swap_int_string_result, second),
   offsetof(pig_swap_int_string_result, has_second)},
};

const udf_type pig_swap_int_string_result_type = {
  .kind = UDF_STRUCT,
  .name = "struct<first: string?, second: int?>",
  .size = sizeof(pig_swap_int_string_result),
  .stride = sizeof(pig_swap_int_string_result),
  .field_count = 2,
  .fields = pig_swap_int_string_result_type_fields,
};

// udf swap(a: string?, b: int?) -> struct<first: int?, second: string?>
udf_status pig_swap_string_int(udf_context *cx, udf_str a, bool has_a, int32_t b, bool has_b,
                               pig_swap_string_int_result *result) {
  result->first = b;
  result->has_first = has_b;
  if (has_a && udf_string_set(cx, &result->second, a))
    return udf_failed_at(cx, "swap", "pig.udf", 6);
  result->has_second = has_a;
  return UDF_OK;
}

// udf swap(a: int?, b: string?) -> struct<first: string?, second: int?>
udf_status pig_swap_int_string(udf_context *cx, int32_t a, bool has_a, udf_str b, bool has_b,
                               pig_swap_int_string_result *result) {
  if (has_b && udf_string_set(cx, &result->first, b))
    return udf_failed_at(cx, "swap", "pig.udf", 6);
  result->has_first = has_b;
  result->second = a;
  result->has_second = has_a;
  return UDF_OK;
}

// udf is_odd(n: int) -> boolean
udf_status pig_is_odd(udf_context *cx, int32_t n, bool *result) {
  (void)cx;
  *result = n % 2 != 0;
  return UDF_OK;
}

static const udf_field pig_array_string_borrowed_type_fields[] = {
  {"value", &udf_type_borrowed_string, 0, 0},
};

static const udf_type pig_array_string_borrowed_type = {
  .kind = UDF_ARRAY,
  .name = "array<string>",
  .size = sizeof(udf_array),
  .stride = sizeof(udf_string),
  .field_count = 1,
  .fields = pig_array_string_borrowed_type_fields,
};

// udtf read_employee(line: string) -> (id: int, name: string)
void pig_read_employee_open(pig_read_employee_frame *frame, udf_str line) {
  frame->resume = 1;
  frame->line = line;
}

udf_status pig_read_employee_next(udf_context *cx, pig_read_employee_frame *frame, bool *has_row) {
  udf_status status = UDF_OK;
  if (frame->resume == 0) goto done;
  if (frame->resume == 2) goto resume_2;
  if (udf_str_equal(udf_trim(frame->line), UDF_STR(""))) goto done;
  frame->fields.size = 0;
  int64_t start = 0;
  int64_t parts = 1;
  for (;;) {
    if (udf_poll(cx)) goto failed_at_16;
    int64_t found = parts == 2 ? -1 : udf_find(frame->line, UDF_STR(","), start);
    udf_str t1 = udf_byte_range(frame->line, start, found < 0 ? udf_byte_size(frame->line) : found);
    if (udf_array_push(cx, &pig_array_string_borrowed_type, &frame->fields)) goto failed_at_16;
    UDF_ITEMS(udf_string, frame->fields)[frame->fields.size - 1].text = t1;
    if (found < 0) break;
    start = found + 1;
    parts += 1;
  }
  if ((int32_t)frame->fields.size < 2) {
    if (udf_replace(cx, frame->line, UDF_STR("'"), UDF_STR("\\'"), &frame->replace) ||
        udf_string_set(cx, &frame->text, UDF_STR("expected an id, a comma and a name, not ")) ||
        udf_string_append(cx, &frame->text, UDF_STR("'")) ||
        udf_string_append(cx, &frame->text, frame->replace.text))
      goto failed_at_17;
    if (udf_string_append(cx, &frame->text, UDF_STR("'"))) goto failed_at_17;
    udf_fail_with(cx, frame->text.text);
    goto failed_at_17;
  }
  if (udf_check_index(cx, 0, frame->fields.size)) goto failed_at_18;
  int32_t converted = 0;
  if (udf_text_to_int(cx, UDF_ITEMS(udf_string, frame->fields)[0].text, &converted) ||
      udf_check_index(cx, 1, frame->fields.size))
    goto failed_at_18;
  frame->id = converted;
  frame->name = UDF_ITEMS(udf_string, frame->fields)[1].text;
  frame->resume = 2;
  *has_row = true;
  return UDF_OK;
resume_2:;
done:
  frame->resume = 0;
  *has_row = false;
  return status;

failed_at_16:
  status = udf_failed_at(cx, "read_employee", "pig.udf", 16);
  goto done;
failed_at_17:
  status = udf_failed_at(cx, "read_employee", "pig.udf", 17);
  goto done;
failed_at_18:
  status = udf_failed_at(cx, "read_employee", "pig.udf", 18);
  goto done;
}

void pig_read_employee_drop(udf_context *cx, pig_read_employee_frame *frame) {
  udf_array_drop(cx, &pig_array_string_borrowed_type, &frame->fields);
  udf_string_drop(cx, &frame->replace);
  udf_string_drop(cx, &frame->text);
  frame->resume = 0;
}

// udf write_employee(id: int, name: string) -> string
udf_status pig_write_employee(udf_context *cx, int32_t id, udf_str name, udf_string *result) {
  result->text.size = 0;
  if (udf_append_integer(cx, result, id) || udf_string_append(cx, result, UDF_STR(",")) ||
      udf_string_append(cx, result, name))
    goto failed_at_22;
  return UDF_OK;

failed_at_22:
  return udf_failed_at(cx, "write_employee", "pig.udf", 22);
}

// ---- For hosts; see udf_module.h ----

static udf_status pig_swap_string_int_call_entry(udf_context *cx, void *state,
                                                 const void *const *arguments, void *result,
                                                 bool *has_result) {
  (void)state;
  *has_result = true;
  return pig_swap_string_int(cx,
                             arguments[0] != NULL ? *(const udf_str *)arguments[0] : UDF_STR(""),
                             arguments[0] != NULL,
                             arguments[1] != NULL ? *(const int32_t *)arguments[1] : 0,
                             arguments[1] != NULL, result);
}

static udf_status pig_swap_string_int_call_batch_entry(udf_context *cx, void *state,
                                                       udf_batch *batch, void *results,
                                                       bool *has_results) {
  (void)state;
  pig_swap_string_int_result *out = results;
  size_t row = batch->row, size = batch->size;
  const udf_str *in_0 = batch->columns[0].values;
  const int32_t *in_1 = batch->columns[1].values;
  const bool *present_0 = batch->columns[0].present;
  const bool *present_1 = batch->columns[1].present;
  for (; row < size; row++) {
    has_results[row] = true;
    if (pig_swap_string_int(cx, udf_is_present(present_0, row) ? in_0[row] : UDF_STR(""),
                            udf_is_present(present_0, row),
                            udf_is_present(present_1, row) ? in_1[row] : 0,
                            udf_is_present(present_1, row), &out[row]))
      break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static const udf_parameter pig_swap_string_int_parameters[] = {
  {.name = "a", .type = &udf_type_string, .nullable = true},
  {.name = "b", .type = &udf_type_int, .nullable = true},
};

static const udf_function pig_swap_string_int_function = {
  .kind = UDF_SCALAR,
  .name = "swap",
  .signature = "udf swap(a: string?, b: int?) -> struct<first: int?, second: string?>",
  .documentation = "The same two values, the other way round.",
  .deterministic = true,
  .parameter_count = 2,
  .parameters = pig_swap_string_int_parameters,
  .result = &pig_swap_string_int_result_type,
  .call = pig_swap_string_int_call_entry,
  .call_batch = pig_swap_string_int_call_batch_entry,
};

static udf_status pig_swap_int_string_call_entry(udf_context *cx, void *state,
                                                 const void *const *arguments, void *result,
                                                 bool *has_result) {
  (void)state;
  *has_result = true;
  return pig_swap_int_string(cx, arguments[0] != NULL ? *(const int32_t *)arguments[0] : 0,
                             arguments[0] != NULL,
                             arguments[1] != NULL ? *(const udf_str *)arguments[1] : UDF_STR(""),
                             arguments[1] != NULL, result);
}

static udf_status pig_swap_int_string_call_batch_entry(udf_context *cx, void *state,
                                                       udf_batch *batch, void *results,
                                                       bool *has_results) {
  (void)state;
  pig_swap_int_string_result *out = results;
  size_t row = batch->row, size = batch->size;
  const int32_t *in_0 = batch->columns[0].values;
  const udf_str *in_1 = batch->columns[1].values;
  const bool *present_0 = batch->columns[0].present;
  const bool *present_1 = batch->columns[1].present;
  for (; row < size; row++) {
    has_results[row] = true;
    if (pig_swap_int_string(cx, udf_is_present(present_0, row) ? in_0[row] : 0,
                            udf_is_present(present_0, row),
                            udf_is_present(present_1, row) ? in_1[row] : UDF_STR(""),
                            udf_is_present(present_1, row), &out[row]))
      break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static const udf_parameter pig_swap_int_string_parameters[] = {
  {.name = "a", .type = &udf_type_int, .nullable = true},
  {.name = "b", .type = &udf_type_string, .nullable = true},
};

static const udf_function pig_swap_int_string_function = {
  .kind = UDF_SCALAR,
  .name = "swap",
  .signature = "udf swap(a: int?, b: string?) -> struct<first: string?, second: int?>",
  .documentation = "The same two values, the other way round.",
  .deterministic = true,
  .parameter_count = 2,
  .parameters = pig_swap_int_string_parameters,
  .result = &pig_swap_int_string_result_type,
  .call = pig_swap_int_string_call_entry,
  .call_batch = pig_swap_int_string_call_batch_entry,
};

static udf_status pig_is_odd_call_entry(udf_context *cx, void *state, const void *const *arguments,
                                        void *result, bool *has_result) {
  (void)state;
  *has_result = arguments[0] != NULL;
  if (!*has_result) return UDF_OK;
  return pig_is_odd(cx, *(const int32_t *)arguments[0], result);
}

UDF_WIDE_VECTORS
static udf_status pig_is_odd_call_batch_entry(udf_context *cx, void *state, udf_batch *batch,
                                              void *results, bool *has_results) {
  (void)state;
  bool *out = results;
  size_t row = batch->row, size = batch->size;
  const int32_t *in_0 = batch->columns[0].values;
  udf_mark_full_rows(batch, 1, has_results);
  while (row < size && !pig_is_odd(cx, in_0[row], &out[row])) row++;
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static const udf_parameter pig_is_odd_parameters[] = {
  {.name = "n", .type = &udf_type_int},
};

static const udf_function pig_is_odd_function = {
  .kind = UDF_SCALAR,
  .name = "is_odd",
  .signature = "udf is_odd(n: int) -> boolean",
  .documentation = "Whether a number is odd. A function that gives a boolean can stand in FILTER.",
  .deterministic = true,
  .parameter_count = 1,
  .parameters = pig_is_odd_parameters,
  .result = &udf_type_boolean,
  .call = pig_is_odd_call_entry,
  .call_batch = pig_is_odd_call_batch_entry,
};

// struct<id: int, name: string>
typedef struct pig_read_employee_row {
  int32_t id;
  udf_string name;
} pig_read_employee_row;

static const udf_field pig_read_employee_row_type_fields[] = {
  {"id", &udf_type_int, offsetof(pig_read_employee_row, id), 0},
  {"name", &udf_type_string, offsetof(pig_read_employee_row, name), 0},
};

static const udf_type pig_read_employee_row_type = {
  .kind = UDF_STRUCT,
  .name = "struct<id: int, name: string>",
  .size = sizeof(pig_read_employee_row),
  .stride = sizeof(pig_read_employee_row),
  .field_count = 2,
  .fields = pig_read_employee_row_type_fields,
};

static void pig_read_employee_open_entry(void *frame, void *state, const void *const *arguments) {
  (void)state;
  ((pig_read_employee_frame *)frame)->resume = 0;
  if (!arguments[0]) return;
  pig_read_employee_open(frame, *(const udf_str *)arguments[0]);
}

static udf_status pig_read_employee_next_entry(udf_context *cx, void *any_frame, const void **row,
                                               bool *has_row) {
  pig_read_employee_frame *frame = any_frame;
  if (pig_read_employee_next(cx, frame, has_row)) return UDF_ERROR;
  row[0] = &frame->id;
  row[1] = &frame->name;
  return UDF_OK;
}

static void pig_read_employee_drop_entry(udf_context *cx, void *frame) {
  pig_read_employee_drop(cx, frame);
}

static const udf_generator pig_read_employee_generator = {
  .frame_size = sizeof(pig_read_employee_frame),
  .open = pig_read_employee_open_entry,
  .next = pig_read_employee_next_entry,
  .drop = pig_read_employee_drop_entry,
};

static const udf_parameter pig_read_employee_parameters[] = {
  {.name = "line", .type = &udf_type_string},
};

static const udf_function pig_read_employee_function = {
  .kind = UDF_TABLE,
  .name = "read_employee",
  .signature = "udtf read_employee(line: string) -> (id: int, name: string)",
  .documentation =
    "Reads a line such as `1,bala`; a blank one gives no row. A table function of one string can stand\n"
    "in LOAD.",
  .deterministic = true,
  .parameter_count = 1,
  .parameters = pig_read_employee_parameters,
  .result = &pig_read_employee_row_type,
  .rows = &pig_read_employee_generator,
};

static udf_status pig_write_employee_call_entry(udf_context *cx, void *state,
                                                const void *const *arguments, void *result,
                                                bool *has_result) {
  (void)state;
  *has_result = arguments[0] != NULL && arguments[1] != NULL;
  if (!*has_result) return UDF_OK;
  return pig_write_employee(cx, *(const int32_t *)arguments[0], *(const udf_str *)arguments[1],
                            result);
}

static udf_status pig_write_employee_call_batch_entry(udf_context *cx, void *state,
                                                      udf_batch *batch, void *results,
                                                      bool *has_results) {
  (void)state;
  udf_string *out = results;
  size_t row = batch->row, size = batch->size;
  const int32_t *in_0 = batch->columns[0].values;
  const udf_str *in_1 = batch->columns[1].values;
  const bool *present_0 = batch->columns[0].present;
  const bool *present_1 = batch->columns[1].present;
  for (; row < size; row++) {
    has_results[row] = udf_is_present(present_0, row) && udf_is_present(present_1, row);
    if (has_results[row] && pig_write_employee(cx, in_0[row], in_1[row], &out[row])) break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static const udf_parameter pig_write_employee_parameters[] = {
  {.name = "id", .type = &udf_type_int},
  {.name = "name", .type = &udf_type_string},
};

static const udf_function pig_write_employee_function = {
  .kind = UDF_SCALAR,
  .name = "write_employee",
  .signature = "udf write_employee(id: int, name: string) -> string",
  .documentation = "The line for `read_employee` to read. A function that gives a string can stand in STORE.",
  .deterministic = true,
  .parameter_count = 2,
  .parameters = pig_write_employee_parameters,
  .result = &udf_type_string,
  .call = pig_write_employee_call_entry,
  .call_batch = pig_write_employee_call_batch_entry,
};

static const udf_function *const pig_functions[] = {
  &pig_swap_string_int_function,
  &pig_swap_int_string_function,
  &pig_is_odd_function,
  &pig_read_employee_function,
  &pig_write_employee_function,
};

const udf_module pig_module = {UDF_RUNTIME_VERSION, "pig", 5, pig_functions};
