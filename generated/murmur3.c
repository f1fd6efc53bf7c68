// murmur3.c: written by udfc from murmur3.udf. Do not edit.
#include "murmur3.h"

#include "udf_bits.h"
#include "udf_checked.h"
#include "udf_error.h"
#include "udf_string.h"
#include "udf_substring.h"

// udf murmur3(data: binary, seed: int = 0) -> int
udf_status murmur3_murmur3(udf_context *cx, udf_str data, int32_t seed, int32_t *result) {
  int64_t turns = 0;
  int32_t hash = seed;
  int32_t length = 0;
  int64_t wide = udf_byte_size(data);
  if (udf_check_fits(cx, wide, 32)) goto failed_at_15;
  length = (int32_t)wide;
  int32_t whole = length & ~3;
  for (int64_t i = 0; i < (int64_t)whole; i += 4) {
    if (udf_poll_at(cx, turns++)) goto failed_at_16;
    if (udf_check_index(cx, i, data.size)) goto failed_at_17;
    int64_t index = i + 1;
    if (udf_check_index(cx, index, data.size)) goto failed_at_17;
    int64_t index_2 = i + 2;
    if (udf_check_index(cx, index_2, data.size)) goto failed_at_17;
    int32_t t1 = udf_str_byte_at(data, i) | (int32_t)((uint32_t)udf_str_byte_at(data, index) << 8) |
        (int32_t)((uint32_t)udf_str_byte_at(data, index_2) << 16);
    int64_t index_3 = i + 3;
    if (udf_check_index(cx, index_3, data.size)) goto failed_at_17;
    int32_t block = t1 | (int32_t)((uint32_t)udf_str_byte_at(data, index_3) << 24);
    int32_t a = udf_rotate_left_i32((int32_t)udf_wrapping_mul(block, -862048943), 15);
    int32_t a_2 = udf_rotate_left_i32(hash ^ (int32_t)udf_wrapping_mul(a, 461845907), 13);
    int32_t a_3 = (int32_t)udf_wrapping_mul(a_2, 5);
    hash = (int32_t)udf_wrapping_add(a_3, -430675100);
  }
  int32_t tail = 0;
  for (int64_t i = length - 1; i >= (int64_t)whole; i--) {
    if (udf_poll_at(cx, i) || udf_check_index(cx, i, data.size)) goto failed_at_21;
    tail = (int32_t)((uint32_t)tail << 8) | udf_str_byte_at(data, i);
  }
  int32_t a = udf_rotate_left_i32((int32_t)udf_wrapping_mul(tail, -862048943), 15);
  int32_t hash_2 = hash ^ (int32_t)udf_wrapping_mul(a, 461845907) ^ length;
  int32_t a_2 = hash_2 ^ (int32_t)((uint32_t)hash_2 >> 16);
  int32_t once = (int32_t)udf_wrapping_mul(a_2, -2048144789);
  int32_t a_3 = once ^ (int32_t)((uint32_t)once >> 13);
  int32_t twice = (int32_t)udf_wrapping_mul(a_3, -1028477387);
  *result = twice ^ (int32_t)((uint32_t)twice >> 16);
  return UDF_OK;

failed_at_15:
  return udf_failed_at(cx, "murmur3", "murmur3.udf", 15);
failed_at_16:
  return udf_failed_at(cx, "murmur3", "murmur3.udf", 16);
failed_at_17:
  return udf_failed_at(cx, "murmur3", "murmur3.udf", 17);
failed_at_21:
  return udf_failed_at(cx, "murmur3", "murmur3.udf", 21);
}

// udf murmur3_text(text: string, seed: int = 0) -> int
udf_status murmur3_murmur3_text(udf_context *cx, udf_str text, int32_t seed, int32_t *result) {
  int64_t turns = 0;
  udf_str data = text;
  int32_t hash = seed;
  int64_t wide = udf_byte_size(data);
  if (udf_check_fits(cx, wide, 32)) goto failed_at_15;
  int32_t whole = (int32_t)wide & ~3;
  for (int64_t i = 0; i < (int64_t)whole; i += 4) {
    if (udf_poll_at(cx, turns++)) goto failed_at_16;
    if (udf_check_index(cx, i, data.size)) goto failed_at_17;
    int64_t index = i + 1;
    if (udf_check_index(cx, index, data.size)) goto failed_at_17;
    int64_t index_2 = i + 2;
    if (udf_check_index(cx, index_2, data.size)) goto failed_at_17;
    int32_t t1 = udf_str_byte_at(data, i) | (int32_t)((uint32_t)udf_str_byte_at(data, index) << 8) |
        (int32_t)((uint32_t)udf_str_byte_at(data, index_2) << 16);
    int64_t index_3 = i + 3;
    if (udf_check_index(cx, index_3, data.size)) goto failed_at_17;
    int32_t block = t1 | (int32_t)((uint32_t)udf_str_byte_at(data, index_3) << 24);
    int32_t a = udf_rotate_left_i32((int32_t)udf_wrapping_mul(block, -862048943), 15);
    int32_t a_2 = udf_rotate_left_i32(hash ^ (int32_t)udf_wrapping_mul(a, 461845907), 13);
    int32_t a_3 = (int32_t)udf_wrapping_mul(a_2, 5);
    hash = (int32_t)udf_wrapping_add(a_3, -430675100);
  }
  int32_t tail = 0;
  int64_t wide_2 = udf_byte_size(data);
  if (udf_check_fits(cx, wide_2, 32)) goto failed_at_21;
  for (int64_t i = (int32_t)wide_2 - 1; i >= (int64_t)whole; i--) {
    tail = (int32_t)((uint32_t)tail << 8) | udf_str_byte_at(data, i);
  }
  int32_t a = udf_rotate_left_i32((int32_t)udf_wrapping_mul(tail, -862048943), 15);
  int64_t wide_3 = udf_byte_size(data);
  if (udf_check_fits(cx, wide_3, 32)) goto failed_at_22;
  int32_t hash_2 = hash ^ (int32_t)udf_wrapping_mul(a, 461845907) ^ (int32_t)wide_3;
  int32_t a_2 = hash_2 ^ (int32_t)((uint32_t)hash_2 >> 16);
  int32_t once = (int32_t)udf_wrapping_mul(a_2, -2048144789);
  int32_t a_3 = once ^ (int32_t)((uint32_t)once >> 13);
  int32_t twice = (int32_t)udf_wrapping_mul(a_3, -1028477387);
  *result = twice ^ (int32_t)((uint32_t)twice >> 16);
  return UDF_OK;

failed_at_15:
  return udf_failed_at(cx, "murmur3", "murmur3.udf", 15);
failed_at_16:
  return udf_failed_at(cx, "murmur3", "murmur3.udf", 16);
failed_at_17:
  return udf_failed_at(cx, "murmur3", "murmur3.udf", 17);
failed_at_21:
  return udf_failed_at(cx, "murmur3", "murmur3.udf", 21);
failed_at_22:
  return udf_failed_at(cx, "murmur3", "murmur3.udf", 22);
}

// ---- For hosts; see udf_module.h ----

// fn default_seed() -> int
static udf_status murmur3_default_seed(udf_context *cx, int32_t *result) {
  (void)cx;
  *result = 0;
  return UDF_OK;
}

static udf_status murmur3_murmur3_call_entry(udf_context *cx, void *state,
                                             const void *const *arguments, void *result,
                                             bool *has_result) {
  (void)state;
  *has_result = arguments[0] != NULL && arguments[1] != NULL;
  if (!*has_result) return UDF_OK;
  return murmur3_murmur3(cx, *(const udf_str *)arguments[0], *(const int32_t *)arguments[1],
                         result);
}

static udf_status murmur3_murmur3_call_batch_entry(udf_context *cx, void *state, udf_batch *batch,
                                                   void *results, bool *has_results) {
  (void)state;
  int32_t *out = results;
  size_t row = batch->row, size = batch->size;
  const udf_str *in_0 = batch->columns[0].values;
  const int32_t *in_1 = batch->columns[1].values;
  const bool *present_0 = batch->columns[0].present;
  const bool *present_1 = batch->columns[1].present;
  for (; row < size; row++) {
    has_results[row] = udf_is_present(present_0, row) && udf_is_present(present_1, row);
    if (has_results[row] && murmur3_murmur3(cx, in_0[row], in_1[row], &out[row])) break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static udf_status murmur3_default_seed_entry(udf_context *cx, void *result, bool *has_result) {
  *has_result = true;
  return murmur3_default_seed(cx, result);
}

static const udf_parameter murmur3_murmur3_parameters[] = {
  {.name = "data", .type = &udf_type_binary},
  {.name = "seed", .type = &udf_type_int, .default_value = murmur3_default_seed_entry},
};

static const udf_function murmur3_murmur3_function = {
  .kind = UDF_SCALAR,
  .name = "murmur3",
  .signature = "udf murmur3(data: binary, seed: int = 0) -> int",
  .documentation = "The 32-bit x86 variant of MurmurHash3.",
  .deterministic = true,
  .parameter_count = 2,
  .parameters = murmur3_murmur3_parameters,
  .result = &udf_type_int,
  .call = murmur3_murmur3_call_entry,
  .call_batch = murmur3_murmur3_call_batch_entry,
};

// fn default_seed() -> int
static udf_status murmur3_default_seed_2(udf_context *cx, int32_t *result) {
  (void)cx;
  *result = 0;
  return UDF_OK;
}

static udf_status murmur3_murmur3_text_call_entry(udf_context *cx, void *state,
                                                  const void *const *arguments, void *result,
                                                  bool *has_result) {
  (void)state;
  *has_result = arguments[0] != NULL && arguments[1] != NULL;
  if (!*has_result) return UDF_OK;
  return murmur3_murmur3_text(cx, *(const udf_str *)arguments[0], *(const int32_t *)arguments[1],
                              result);
}

static udf_status murmur3_murmur3_text_call_batch_entry(udf_context *cx, void *state,
                                                        udf_batch *batch, void *results,
                                                        bool *has_results) {
  (void)state;
  int32_t *out = results;
  size_t row = batch->row, size = batch->size;
  const udf_str *in_0 = batch->columns[0].values;
  const int32_t *in_1 = batch->columns[1].values;
  const bool *present_0 = batch->columns[0].present;
  const bool *present_1 = batch->columns[1].present;
  for (; row < size; row++) {
    has_results[row] = udf_is_present(present_0, row) && udf_is_present(present_1, row);
    if (has_results[row] && murmur3_murmur3_text(cx, in_0[row], in_1[row], &out[row])) break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static udf_status murmur3_default_seed_2_entry(udf_context *cx, void *result, bool *has_result) {
  *has_result = true;
  return murmur3_default_seed_2(cx, result);
}

static const udf_parameter murmur3_murmur3_text_parameters[] = {
  {.name = "text", .type = &udf_type_string},
  {.name = "seed", .type = &udf_type_int, .default_value = murmur3_default_seed_2_entry},
};

static const udf_function murmur3_murmur3_text_function = {
  .kind = UDF_SCALAR,
  .name = "murmur3_text",
  .signature = "udf murmur3_text(text: string, seed: int = 0) -> int",
  .documentation = "The same for a string's UTF-8.",
  .deterministic = true,
  .parameter_count = 2,
  .parameters = murmur3_murmur3_text_parameters,
  .result = &udf_type_int,
  .call = murmur3_murmur3_text_call_entry,
  .call_batch = murmur3_murmur3_text_call_batch_entry,
};

static const udf_function *const murmur3_functions[] = {
  &murmur3_murmur3_function,
  &murmur3_murmur3_text_function,
};

const udf_module murmur3_module = {UDF_RUNTIME_VERSION, "murmur3", 2, murmur3_functions};
