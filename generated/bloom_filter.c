// bloom_filter.c: written by udfc from bloom_filter.udf. Do not edit.
#include "bloom_filter.h"

#include "udf.h"
#include "udf_cache.h"
#include "udf_cast.h"
#include "udf_checked.h"
#include "udf_error.h"
#include "udf_serialize.h"
#include "udf_string.h"
#include "udf_value.h"
#include "udf_xxhash.h"

// udaf bloom_filter(value: string, const capacity: int) -> binary?
udf_status bloom_filter_bloom_filter_init(udf_context *cx, bloom_filter_bloom_filter_state *state) {
  (void)cx;
  state->is_started = false;
  return UDF_OK;
}

static const udf_field bloom_filter_array_bigint_type_fields[] = {
  {"value", &udf_type_bigint, 0, 0},
};

static const udf_type bloom_filter_array_bigint_type = {
  .kind = UDF_ARRAY,
  .name = "array<bigint>",
  .size = sizeof(udf_array),
  .stride = sizeof(int64_t),
  .field_count = 1,
  .fields = bloom_filter_array_bigint_type_fields,
};

// udf array_repeat(x: bigint, count: int) -> array<bigint>
static udf_status std_array_repeat_bigint(udf_context *cx, int64_t x, int32_t count,
                                          udf_array *result) {
  result->size = 0;
  for (int64_t i = 0; i < (int64_t)count; i++) {
    if (udf_poll_at(cx, i) || udf_array_push(cx, &bloom_filter_array_bigint_type, result))
      return UDF_ERROR;
    UDF_ITEMS(int64_t, *result)[result->size - 1] = x;
  }
  return UDF_OK;
}

// fn empty_bloom(capacity: int) -> struct<hashes: int, words: array<bigint>>
// With 10 bits and 7 hashes for each value, under 1% of the answers are false alarms.
static udf_status bloom_filter_empty_bloom(udf_context *cx, int32_t capacity,
                                           bloom_filter_bloom *result) {
  udf_status status = UDF_OK;
  udf_string text = {0};
  if (capacity < 1) {
    if (udf_string_set(cx, &text, UDF_STR("the capacity must be 1 or more, not ")) ||
        udf_append_text(cx, &text, &udf_type_int, &capacity))
      goto failed_at_7;
    udf_fail_with(cx, text.text);
    goto failed_at_7;
  }
  result->hashes = 7;
  int64_t product = 0;
  if (udf_mul_i64(cx, 10, capacity, &product)) goto failed_at_8;
  int64_t sum = 0;
  if (udf_add_i64(cx, product, 63, &sum)) goto failed_at_8;
  int64_t wide = sum / 64;
  if (udf_check_fits(cx, wide, 32) || std_array_repeat_bigint(cx, 0, (int32_t)wide, &result->words))
    goto failed_at_8;
done:
  udf_string_drop(cx, &text);
  return status;

failed_at_7:
  status = udf_failed_at(cx, "empty_bloom", "bloom_filter.udf", 7);
  goto done;
failed_at_8:
  status = udf_failed_at(cx, "empty_bloom", "bloom_filter.udf", 8);
  goto done;
}

static udf_status bloom_filter_bloom_filter_start(udf_context *cx,
                                                  bloom_filter_bloom_filter_state *state,
                                                  int32_t capacity) {
  state->capacity = capacity;
  if (bloom_filter_empty_bloom(cx, capacity, &state->filter))
    return udf_failed_at(cx, "bloom_filter", "bloom_filter.udf", 39);
  state->is_started = true;
  return UDF_OK;
}

// udf xxhash64(first: string?) -> bigint
static udf_status std_xxhash64(udf_context *cx, udf_str first, bool has_first, int64_t *result) {
  int64_t spark_xxhash64 = 0;
  if (udf_spark_xxhash64(cx, &udf_type_string, has_first ? &first : NULL, 42, &spark_xxhash64))
    return UDF_ERROR;
  int64_t h = spark_xxhash64;
  *result = h;
  return UDF_OK;
}

// fn bit_for(hash: bigint, round: int, word_count: int) -> bigint
// The two halves of one hash give as many as are needed (Kirsch and Mitzenmacher, 2006).
static udf_status bloom_filter_bit_for(udf_context *cx, int64_t hash, int32_t round,
                                       int32_t word_count, int64_t *result) {
  int64_t product = 0;
  if (udf_mul_i64(cx, round, hash & 4294967295, &product)) goto failed_at_13;
  int64_t sum = 0;
  if (udf_add_i64(cx, (int64_t)((uint64_t)hash >> 32), product, &sum)) goto failed_at_13;
  int64_t product_2 = 0;
  if (udf_mul_i64(cx, 64, word_count, &product_2) || udf_check_divisor(cx, product_2 == 0))
    goto failed_at_13;
  *result = (int64_t)udf_remainder(sum, product_2);
  return UDF_OK;

failed_at_13:
  return udf_failed_at(cx, "bit_for", "bloom_filter.udf", 13);
}

// fn add(var filter: struct<hashes: int, words: array<bigint>>, value: string)
static udf_status bloom_filter_add(udf_context *cx, bloom_filter_bloom *filter, udf_str value) {
  int64_t hash = 0;
  if (std_xxhash64(cx, value, true, &hash)) goto failed_at_16;
  int64_t end = filter->hashes;
  for (int64_t round = 0; round < end; round++) {
    if (udf_poll(cx)) goto failed_at_17;
    if (udf_check_fits(cx, round, 32)) goto failed_at_18;
    int64_t bit = 0;
    if (bloom_filter_bit_for(cx, hash, (int32_t)round, (int32_t)filter->words.size, &bit))
      goto failed_at_18;
    int64_t index = bit / 64;
    if (udf_check_index(cx, index, filter->words.size)) goto failed_at_19;
    UDF_ITEMS(int64_t, filter->words)[index] |= (int64_t)((uint64_t)1 << (bit & 63));
  }
  return UDF_OK;

failed_at_16:
  return udf_failed_at(cx, "add", "bloom_filter.udf", 16);
failed_at_17:
  return udf_failed_at(cx, "add", "bloom_filter.udf", 17);
failed_at_18:
  return udf_failed_at(cx, "add", "bloom_filter.udf", 18);
failed_at_19:
  return udf_failed_at(cx, "add", "bloom_filter.udf", 19);
}

udf_status bloom_filter_bloom_filter_iterate(udf_context *cx,
                                             bloom_filter_bloom_filter_state *state, udf_str value,
                                             int32_t capacity) {
  if (!state->is_started && bloom_filter_bloom_filter_start(cx, state, capacity))
    return udf_failed_at(cx, "bloom_filter", "bloom_filter.udf", 38);
  if (bloom_filter_add(cx, &state->filter, value))
    return udf_failed_at(cx, "bloom_filter", "bloom_filter.udf", 40);
  return UDF_OK;
}

// fn absorb(var filter: struct<hashes: int, words: array<bigint>>, other: struct<hashes: int, words: array<bigint>>)
static udf_status bloom_filter_absorb(udf_context *cx, bloom_filter_bloom *filter,
                                      const bloom_filter_bloom *other) {
  if ((int32_t)other->words.size != (int32_t)filter->words.size) {
    udf_fail_with(cx, UDF_STR("the filters differ in capacity"));
    return udf_failed_at(cx, "absorb", "bloom_filter.udf", 33);
  }
  const int64_t *items = other->words.items;
  int64_t size = (int64_t)other->words.size;
  for (int64_t at = 0; at < size; at++) {
    int32_t i = (int32_t)at;
    int64_t word = items[at];
    int64_t index = i;
    if (udf_check_index(cx, index, filter->words.size))
      return udf_failed_at(cx, "absorb", "bloom_filter.udf", 34);
    UDF_ITEMS(int64_t, filter->words)[index] |= word;
  }
  return UDF_OK;
}

udf_status bloom_filter_bloom_filter_merge(udf_context *cx, bloom_filter_bloom_filter_state *state,
                                           const bloom_filter_bloom_filter_state *other) {
  if (!other->is_started) return UDF_OK;
  if (!state->is_started && bloom_filter_bloom_filter_start(cx, state, other->capacity))
    return udf_failed_at(cx, "bloom_filter", "bloom_filter.udf", 38);
  if (bloom_filter_absorb(cx, &state->filter, &other->filter))
    return udf_failed_at(cx, "bloom_filter", "bloom_filter.udf", 41);
  return UDF_OK;
}

static const udf_field bloom_filter_bloom_type_fields[] = {
  {"hashes", &udf_type_int, offsetof(bloom_filter_bloom, hashes), 0},
  {"words", &bloom_filter_array_bigint_type, offsetof(bloom_filter_bloom, words), 0},
};

static const udf_type bloom_filter_bloom_type = {
  .kind = UDF_STRUCT,
  .name = "struct<hashes: int, words: array<bigint>>",
  .size = sizeof(bloom_filter_bloom),
  .stride = sizeof(bloom_filter_bloom),
  .field_count = 2,
  .fields = bloom_filter_bloom_type_fields,
};

udf_status bloom_filter_bloom_filter_terminate(udf_context *cx,
                                               const bloom_filter_bloom_filter_state *state,
                                               udf_string *result, bool *has_result) {
  if (!state->is_started) {
    *has_result = false;
    return UDF_OK;
  }
  if (udf_serialize(cx, &bloom_filter_bloom_type, &state->filter, result))
    return udf_failed_at(cx, "bloom_filter", "bloom_filter.udf", 42);
  *has_result = true;
  return UDF_OK;
}

static const udf_field bloom_filter_bloom_filter_state_type_fields[] = {
  {"filter", &bloom_filter_bloom_type, offsetof(bloom_filter_bloom_filter_state, filter), 0},
  {"capacity", &udf_type_int, offsetof(bloom_filter_bloom_filter_state, capacity), 0},
  {"is started", &udf_type_boolean, offsetof(bloom_filter_bloom_filter_state, is_started), 0},
};

static const udf_type bloom_filter_bloom_filter_state_type = {
  .kind = UDF_STRUCT,
  .name = "struct<filter: struct<hashes: int, words: array<bigint>>, capacity: int, `is started`: boolean>",
  .size = sizeof(bloom_filter_bloom_filter_state),
  .stride = sizeof(bloom_filter_bloom_filter_state),
  .field_count = 3,
  .fields = bloom_filter_bloom_filter_state_type_fields,
};

udf_status bloom_filter_bloom_filter_serialize(udf_context *cx,
                                               const bloom_filter_bloom_filter_state *state,
                                               udf_string *bytes) {
  return udf_serialize(cx, &bloom_filter_bloom_filter_state_type, state, bytes);
}

udf_status bloom_filter_bloom_filter_deserialize(udf_context *cx,
                                                 bloom_filter_bloom_filter_state *state,
                                                 udf_str bytes) {
  return udf_deserialize(cx, &bloom_filter_bloom_filter_state_type, bytes, state);
}

void bloom_filter_bloom_filter_free(udf_context *cx, bloom_filter_bloom_filter_state *state) {
  udf_drop(cx, &bloom_filter_bloom_filter_state_type, state);
}

// udaf bloom_union(stored: binary) -> binary?
udf_status bloom_filter_bloom_union_init(udf_context *cx, bloom_filter_bloom_union_state *state) {
  (void)cx;
  state->has_all = false;
  return UDF_OK;
}

udf_status bloom_filter_bloom_union_iterate(udf_context *cx, bloom_filter_bloom_union_state *state,
                                            udf_str stored) {
  udf_status status = UDF_OK;
  bloom_filter_bloom filter = {0};
  if (udf_from_bytes(cx, stored, &bloom_filter_bloom_type, &filter)) goto failed_at_49;
  if (!state->has_all) {
    if (udf_copy(cx, &bloom_filter_bloom_type, &state->all, &filter)) goto failed_at_50;
    state->has_all = true;
  } else {
    if (bloom_filter_absorb(cx, &state->all, &filter)) goto failed_at_50;
  }
done:
  udf_drop(cx, &bloom_filter_bloom_type, &filter);
  return status;

failed_at_49:
  status = udf_failed_at(cx, "bloom_union", "bloom_filter.udf", 49);
  goto done;
failed_at_50:
  status = udf_failed_at(cx, "bloom_union", "bloom_filter.udf", 50);
  goto done;
}

udf_status bloom_filter_bloom_union_merge(udf_context *cx, bloom_filter_bloom_union_state *state,
                                          const bloom_filter_bloom_union_state *other) {
  udf_status status = UDF_OK;
  udf_string to_bytes = {0};
  if (other->has_all) {
    if (udf_serialize(cx, &bloom_filter_bloom_type, &other->all, &to_bytes) ||
        bloom_filter_bloom_union_iterate(cx, state, to_bytes.text))
      goto failed_at_53;
  }
done:
  udf_string_drop(cx, &to_bytes);
  return status;

failed_at_53:
  status = udf_failed_at(cx, "bloom_union", "bloom_filter.udf", 53);
  goto done;
}

udf_status bloom_filter_bloom_union_terminate(udf_context *cx,
                                              const bloom_filter_bloom_union_state *state,
                                              udf_string *result, bool *has_result) {
  udf_status status = UDF_OK;
  udf_string to_bytes = {0};
  // Reuses the caller's buffer.
  udf_string_swap(&to_bytes, result);
  if (state->has_all && udf_serialize(cx, &bloom_filter_bloom_type, &state->all, &to_bytes))
    goto failed_at_55;
  if (state->has_all) {
    udf_string_swap(result, &to_bytes);
  }
  *has_result = state->has_all;
done:
  udf_string_drop(cx, &to_bytes);
  return status;

failed_at_55:
  status = udf_failed_at(cx, "bloom_union", "bloom_filter.udf", 55);
  goto done;
}

static const udf_field bloom_filter_bloom_union_state_type_fields[] = {
  {"all", &bloom_filter_bloom_type, offsetof(bloom_filter_bloom_union_state, all),
   offsetof(bloom_filter_bloom_union_state, has_all)},
};

static const udf_type bloom_filter_bloom_union_state_type = {
  .kind = UDF_STRUCT,
  .name = "struct<all: struct<hashes: int, words: array<bigint>>?>",
  .size = sizeof(bloom_filter_bloom_union_state),
  .stride = sizeof(bloom_filter_bloom_union_state),
  .field_count = 1,
  .fields = bloom_filter_bloom_union_state_type_fields,
};

udf_status bloom_filter_bloom_union_serialize(udf_context *cx,
                                              const bloom_filter_bloom_union_state *state,
                                              udf_string *bytes) {
  return udf_serialize(cx, &bloom_filter_bloom_union_state_type, state, bytes);
}

udf_status bloom_filter_bloom_union_deserialize(udf_context *cx,
                                                bloom_filter_bloom_union_state *state,
                                                udf_str bytes) {
  return udf_deserialize(cx, &bloom_filter_bloom_union_state_type, bytes, state);
}

void bloom_filter_bloom_union_free(udf_context *cx, bloom_filter_bloom_union_state *state) {
  udf_drop(cx, &bloom_filter_bloom_union_state_type, state);
}

// fn may_hold(filter: struct<hashes: int, words: array<bigint>>, value: string) -> boolean
static udf_status bloom_filter_may_hold(udf_context *cx, const bloom_filter_bloom *filter,
                                        udf_str value, bool *result) {
  int64_t hash = 0;
  if (std_xxhash64(cx, value, true, &hash)) goto failed_at_24;
  int64_t end = filter->hashes;
  for (int64_t round = 0; round < end; round++) {
    if (udf_poll(cx)) goto failed_at_25;
    if (udf_check_fits(cx, round, 32)) goto failed_at_26;
    int64_t bit = 0;
    if (bloom_filter_bit_for(cx, hash, (int32_t)round, (int32_t)filter->words.size, &bit))
      goto failed_at_26;
    int64_t index = bit / 64;
    if (udf_check_index(cx, index, filter->words.size)) goto failed_at_27;
    int64_t t1 = UDF_ITEMS(int64_t, filter->words)[index] & (int64_t)((uint64_t)1 << (bit & 63));
    if (t1 == 0) {
      *result = false;
      return UDF_OK;
    }
  }
  *result = true;
  return UDF_OK;

failed_at_24:
  return udf_failed_at(cx, "may_hold", "bloom_filter.udf", 24);
failed_at_25:
  return udf_failed_at(cx, "may_hold", "bloom_filter.udf", 25);
failed_at_26:
  return udf_failed_at(cx, "may_hold", "bloom_filter.udf", 26);
failed_at_27:
  return udf_failed_at(cx, "may_hold", "bloom_filter.udf", 27);
}

// struct<stored: binary, `memo 1`: struct<hashes: int, words: array<bigint>>, `is ready`: boolean>
typedef struct bloom_filter_stored_memo_1_is_ready {
  udf_string stored;
  bloom_filter_bloom memo_1;
  bool is_ready;
} bloom_filter_stored_memo_1_is_ready;

static const udf_field bloom_filter_stored_memo_1_is_ready_type_fields[] = {
  {"stored", &udf_type_binary, offsetof(bloom_filter_stored_memo_1_is_ready, stored), 0},
  {"memo 1", &bloom_filter_bloom_type, offsetof(bloom_filter_stored_memo_1_is_ready, memo_1), 0},
  {"is ready", &udf_type_boolean, offsetof(bloom_filter_stored_memo_1_is_ready, is_ready), 0},
};

static const udf_type bloom_filter_stored_memo_1_is_ready_type = {
  .kind = UDF_STRUCT,
  .name = "struct<stored: binary, `memo 1`: struct<hashes: int, words: array<bigint>>, `is ready`: boolean>",
  .size = sizeof(bloom_filter_stored_memo_1_is_ready),
  .stride = sizeof(bloom_filter_stored_memo_1_is_ready),
  .field_count = 3,
  .fields = bloom_filter_stored_memo_1_is_ready_type_fields,
};

static const udf_field bloom_filter_array_stored_memo_1_is_ready_type_fields[] = {
  {"value", &bloom_filter_stored_memo_1_is_ready_type, 0, 0},
};

static const udf_type bloom_filter_array_stored_memo_1_is_ready_type = {
  .kind = UDF_ARRAY,
  .name = "array<struct<stored: binary, `memo 1`: struct<hashes: int, words: array<bigint>>, `is ready`: boolean>>",
  .size = sizeof(udf_array),
  .stride = sizeof(bloom_filter_stored_memo_1_is_ready),
  .field_count = 1,
  .fields = bloom_filter_array_stored_memo_1_is_ready_type_fields,
};

// udf bloom_contains(const stored: binary, value: string) -> boolean
udf_status bloom_filter_bloom_contains(udf_context *cx, udf_str stored, udf_str value,
                                       bool *result) {
  udf_status status = UDF_OK;
  bloom_filter_bloom from_bytes = {0};
  udf_array *memos = udf_memo(cx, &bloom_filter_array_stored_memo_1_is_ready_type);
  if (!memos) goto failed_at_60;
  const void *pointers[1] = {0};
  pointers[0] = &stored;
  bloom_filter_stored_memo_1_is_ready *memo =
      udf_memo_for(cx, &bloom_filter_array_stored_memo_1_is_ready_type, memos, pointers);
  if (!memo) goto failed_at_60;
  if (!memo->is_ready) {
    if (udf_from_bytes(cx, stored, &bloom_filter_bloom_type, &from_bytes)) goto failed_at_60;
    udf_swap(&memo->memo_1, &from_bytes, sizeof(bloom_filter_bloom));
    memo->is_ready = true;
  }
  const bloom_filter_bloom *filter = &memo->memo_1;
  if (bloom_filter_may_hold(cx, filter, value, result)) goto failed_at_61;
done:
  udf_drop(cx, &bloom_filter_bloom_type, &from_bytes);
  return status;

failed_at_60:
  status = udf_failed_at(cx, "bloom_contains", "bloom_filter.udf", 60);
  goto done;
failed_at_61:
  status = udf_failed_at(cx, "bloom_contains", "bloom_filter.udf", 61);
  goto done;
}

// ---- For hosts; see udf_module.h ----

static udf_status bloom_filter_bloom_filter_init_entry(udf_context *cx, void *state) {
  return bloom_filter_bloom_filter_init(cx, state);
}

static udf_status bloom_filter_bloom_filter_iterate_entry(udf_context *cx, void *state,
                                                          const void *const *arguments) {
  if (!arguments[0] || !arguments[1]) return UDF_OK;
  return bloom_filter_bloom_filter_iterate(cx, state, *(const udf_str *)arguments[0],
                                           *(const int32_t *)arguments[1]);
}

static udf_status bloom_filter_bloom_filter_iterate_batch_entry(udf_context *cx,
    void *const *states, size_t step, udf_batch *batch) {
  size_t row = batch->row, size = batch->size;
  const udf_str *in_0 = batch->columns[0].values;
  const int32_t *in_1 = batch->columns[1].values;
  const bool *present_0 = batch->columns[0].present;
  const bool *present_1 = batch->columns[1].present;
  for (; row < size; row++) {
    if (udf_is_present(present_0, row) && udf_is_present(present_1, row) &&
        bloom_filter_bloom_filter_iterate(cx, states[row * step], in_0[row], in_1[row]))
      break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static udf_status bloom_filter_bloom_filter_merge_entry(udf_context *cx, void *state,
                                                        const void *other) {
  return bloom_filter_bloom_filter_merge(cx, state, other);
}

static udf_status bloom_filter_bloom_filter_terminate_entry(udf_context *cx, const void *state,
                                                            void *result, bool *has_result) {
  *has_result = true;
  return bloom_filter_bloom_filter_terminate(cx, state, result, has_result);
}

static const udf_parameter bloom_filter_bloom_filter_parameters[] = {
  {.name = "value", .type = &udf_type_string},
  {.name = "capacity", .type = &udf_type_int, .constant = true},
};

static const udf_function bloom_filter_bloom_filter_function = {
  .kind = UDF_AGGREGATE,
  .name = "bloom_filter",
  .signature = "udaf bloom_filter(value: string, const capacity: int) -> binary?",
  .documentation = "A filter of the values, sized for `capacity` distinct ones; null over no rows.",
  .deterministic = true,
  .parameter_count = 2,
  .parameters = bloom_filter_bloom_filter_parameters,
  .result = &udf_type_binary,
  .result_nullable = true,
  .state = &bloom_filter_bloom_filter_state_type,
  .init = bloom_filter_bloom_filter_init_entry,
  .iterate = bloom_filter_bloom_filter_iterate_entry,
  .iterate_batch = bloom_filter_bloom_filter_iterate_batch_entry,
  .merge = bloom_filter_bloom_filter_merge_entry,
  .terminate = bloom_filter_bloom_filter_terminate_entry,
};

static udf_status bloom_filter_bloom_union_init_entry(udf_context *cx, void *state) {
  return bloom_filter_bloom_union_init(cx, state);
}

static udf_status bloom_filter_bloom_union_iterate_entry(udf_context *cx, void *state,
                                                         const void *const *arguments) {
  if (!arguments[0]) return UDF_OK;
  return bloom_filter_bloom_union_iterate(cx, state, *(const udf_str *)arguments[0]);
}

static udf_status bloom_filter_bloom_union_iterate_batch_entry(udf_context *cx, void *const *states,
    size_t step, udf_batch *batch) {
  size_t row = batch->row, size = batch->size;
  const udf_str *in_0 = batch->columns[0].values;
  const bool *present_0 = batch->columns[0].present;
  for (; row < size; row++) {
    if (udf_is_present(present_0, row) &&
        bloom_filter_bloom_union_iterate(cx, states[row * step], in_0[row]))
      break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static udf_status bloom_filter_bloom_union_merge_entry(udf_context *cx, void *state,
                                                       const void *other) {
  return bloom_filter_bloom_union_merge(cx, state, other);
}

static udf_status bloom_filter_bloom_union_terminate_entry(udf_context *cx, const void *state,
                                                           void *result, bool *has_result) {
  *has_result = true;
  return bloom_filter_bloom_union_terminate(cx, state, result, has_result);
}

static const udf_parameter bloom_filter_bloom_union_parameters[] = {
  {.name = "stored", .type = &udf_type_binary},
};

static const udf_function bloom_filter_bloom_union_function = {
  .kind = UDF_AGGREGATE,
  .name = "bloom_union",
  .signature = "udaf bloom_union(stored: binary) -> binary?",
  .documentation = "One filter from stored ones of the same capacity.",
  .deterministic = true,
  .parameter_count = 1,
  .parameters = bloom_filter_bloom_union_parameters,
  .result = &udf_type_binary,
  .result_nullable = true,
  .state = &bloom_filter_bloom_union_state_type,
  .init = bloom_filter_bloom_union_init_entry,
  .iterate = bloom_filter_bloom_union_iterate_entry,
  .iterate_batch = bloom_filter_bloom_union_iterate_batch_entry,
  .merge = bloom_filter_bloom_union_merge_entry,
  .terminate = bloom_filter_bloom_union_terminate_entry,
};

static udf_status bloom_filter_bloom_contains_call_entry(udf_context *cx, void *state,
                                                         const void *const *arguments, void *result,
                                                         bool *has_result) {
  (void)state;
  *has_result = arguments[0] != NULL && arguments[1] != NULL;
  if (!*has_result) return UDF_OK;
  return bloom_filter_bloom_contains(cx, *(const udf_str *)arguments[0],
                                     *(const udf_str *)arguments[1], result);
}

static udf_status bloom_filter_bloom_contains_call_batch_entry(udf_context *cx, void *state,
    udf_batch *batch, void *results, bool *has_results) {
  (void)state;
  bool *out = results;
  size_t row = batch->row, size = batch->size;
  const udf_str *in_0 = batch->columns[0].values;
  const udf_str *in_1 = batch->columns[1].values;
  const bool *present_0 = batch->columns[0].present;
  const bool *present_1 = batch->columns[1].present;
  for (; row < size; row++) {
    has_results[row] = udf_is_present(present_0, row) && udf_is_present(present_1, row);
    if (has_results[row] && bloom_filter_bloom_contains(cx, in_0[row], in_1[row], &out[row])) break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static const udf_parameter bloom_filter_bloom_contains_parameters[] = {
  {.name = "stored", .type = &udf_type_binary, .constant = true},
  {.name = "value", .type = &udf_type_string},
};

static const udf_function bloom_filter_bloom_contains_function = {
  .kind = UDF_SCALAR,
  .name = "bloom_contains",
  .signature = "udf bloom_contains(const stored: binary, value: string) -> boolean",
  .documentation = "False if the value is certainly not in the filter. The filter is read once, not for each row.",
  .deterministic = true,
  .parameter_count = 2,
  .parameters = bloom_filter_bloom_contains_parameters,
  .result = &udf_type_boolean,
  .call = bloom_filter_bloom_contains_call_entry,
  .call_batch = bloom_filter_bloom_contains_call_batch_entry,
};

static const udf_function *const bloom_filter_functions[] = {
  &bloom_filter_bloom_filter_function,
  &bloom_filter_bloom_union_function,
  &bloom_filter_bloom_contains_function,
};

const udf_module bloom_filter_module = {UDF_RUNTIME_VERSION, "bloom_filter", 3,
                                        bloom_filter_functions};
