// argmax.c: written by udfc from argmax.udf. Do not edit.
#include "argmax.h"

#include "udf_compare.h"
#include "udf_error.h"
#include "udf_serialize.h"
#include "udf_string.h"
#include "udf_value.h"

// udaf argmax(label: string, score: int) -> string?
udf_status argmax_argmax_string_int_init(udf_context *cx, argmax_argmax_string_int_state *state) {
  (void)cx;
  state->has_best = false;
  return UDF_OK;
}

static const udf_field argmax_score_label_type_fields[] = {
  {"score", &udf_type_int, offsetof(argmax_score_label, score), 0},
  {"label", &udf_type_string, offsetof(argmax_score_label, label), 0},
};

static const udf_type argmax_score_label_type = {
  .kind = UDF_STRUCT,
  .name = "struct<score: int, label: string>",
  .size = sizeof(argmax_score_label),
  .stride = sizeof(argmax_score_label),
  .field_count = 2,
  .fields = argmax_score_label_type_fields,
};

udf_status argmax_argmax_string_int_iterate(udf_context *cx, argmax_argmax_string_int_state *state,
                                            udf_str label, int32_t score) {
  argmax_score_label built = {0};
  bool t1 = !state->has_best || score > state->best.score ||
      (score == state->best.score && udf_str_compare(label, state->best.label.text) > 0);
  if (t1) {
    built.score = score;
    built.label.text = label;
    if (udf_copy(cx, &argmax_score_label_type, &state->best, &built))
      return udf_failed_at(cx, "argmax", "argmax.udf", 9);
    state->has_best = true;
  }
  return UDF_OK;
}

udf_status argmax_argmax_string_int_merge(udf_context *cx, argmax_argmax_string_int_state *state,
                                          const argmax_argmax_string_int_state *other) {
  if ((other->has_best && other->has_best) &&
      argmax_argmax_string_int_iterate(cx, state, other->best.label.text, other->best.score))
    return udf_failed_at(cx, "argmax", "argmax.udf", 12);
  return UDF_OK;
}

udf_status argmax_argmax_string_int_terminate(udf_context *cx,
                                              const argmax_argmax_string_int_state *state,
                                              udf_string *result, bool *has_result) {
  if (state->has_best && udf_string_set(cx, result, state->best.label.text))
    return udf_failed_at(cx, "argmax", "argmax.udf", 13);
  *has_result = state->has_best;
  return UDF_OK;
}

static const udf_field argmax_argmax_string_int_state_type_fields[] = {
  {"best", &argmax_score_label_type, offsetof(argmax_argmax_string_int_state, best),
   offsetof(argmax_argmax_string_int_state, has_best)},
};

static const udf_type argmax_argmax_string_int_state_type = {
  .kind = UDF_STRUCT,
  .name = "struct<best: struct<score: int, label: string>?>",
  .size = sizeof(argmax_argmax_string_int_state),
  .stride = sizeof(argmax_argmax_string_int_state),
  .field_count = 1,
  .fields = argmax_argmax_string_int_state_type_fields,
};

udf_status argmax_argmax_string_int_serialize(udf_context *cx,
                                              const argmax_argmax_string_int_state *state,
                                              udf_string *bytes) {
  return udf_serialize(cx, &argmax_argmax_string_int_state_type, state, bytes);
}

udf_status argmax_argmax_string_int_deserialize(udf_context *cx,
                                                argmax_argmax_string_int_state *state,
                                                udf_str bytes) {
  return udf_deserialize(cx, &argmax_argmax_string_int_state_type, bytes, state);
}

void argmax_argmax_string_int_free(udf_context *cx, argmax_argmax_string_int_state *state) {
  udf_drop(cx, &argmax_argmax_string_int_state_type, state);
}

// udaf argmax(label: string, score: double) -> string?
udf_status argmax_argmax_string_double_init(udf_context *cx,
                                            argmax_argmax_string_double_state *state) {
  (void)cx;
  state->has_best = false;
  return UDF_OK;
}

static const udf_field argmax_score_label_2_type_fields[] = {
  {"score", &udf_type_double, offsetof(argmax_score_label_2, score), 0},
  {"label", &udf_type_string, offsetof(argmax_score_label_2, label), 0},
};

static const udf_type argmax_score_label_2_type = {
  .kind = UDF_STRUCT,
  .name = "struct<score: double, label: string>",
  .size = sizeof(argmax_score_label_2),
  .stride = sizeof(argmax_score_label_2),
  .field_count = 2,
  .fields = argmax_score_label_2_type_fields,
};

udf_status argmax_argmax_string_double_iterate(udf_context *cx,
                                               argmax_argmax_string_double_state *state,
                                               udf_str label, double score) {
  argmax_score_label_2 built = {0};
  bool t1 = !state->has_best || udf_double_less(state->best.score, score) ||
      (udf_double_equal(score, state->best.score) &&
       udf_str_compare(label, state->best.label.text) > 0);
  if (t1) {
    built.score = score;
    built.label.text = label;
    if (udf_copy(cx, &argmax_score_label_2_type, &state->best, &built))
      return udf_failed_at(cx, "argmax", "argmax.udf", 9);
    state->has_best = true;
  }
  return UDF_OK;
}

udf_status argmax_argmax_string_double_merge(udf_context *cx,
                                             argmax_argmax_string_double_state *state,
                                             const argmax_argmax_string_double_state *other) {
  if ((other->has_best && other->has_best) &&
      argmax_argmax_string_double_iterate(cx, state, other->best.label.text, other->best.score))
    return udf_failed_at(cx, "argmax", "argmax.udf", 12);
  return UDF_OK;
}

udf_status argmax_argmax_string_double_terminate(udf_context *cx,
                                                 const argmax_argmax_string_double_state *state,
                                                 udf_string *result, bool *has_result) {
  if (state->has_best && udf_string_set(cx, result, state->best.label.text))
    return udf_failed_at(cx, "argmax", "argmax.udf", 13);
  *has_result = state->has_best;
  return UDF_OK;
}

static const udf_field argmax_argmax_string_double_state_type_fields[] = {
  {"best", &argmax_score_label_2_type, offsetof(argmax_argmax_string_double_state, best),
   offsetof(argmax_argmax_string_double_state, has_best)},
};

static const udf_type argmax_argmax_string_double_state_type = {
  .kind = UDF_STRUCT,
  .name = "struct<best: struct<score: double, label: string>?>",
  .size = sizeof(argmax_argmax_string_double_state),
  .stride = sizeof(argmax_argmax_string_double_state),
  .field_count = 1,
  .fields = argmax_argmax_string_double_state_type_fields,
};

udf_status argmax_argmax_string_double_serialize(udf_context *cx,
                                                 const argmax_argmax_string_double_state *state,
                                                 udf_string *bytes) {
  return udf_serialize(cx, &argmax_argmax_string_double_state_type, state, bytes);
}

udf_status argmax_argmax_string_double_deserialize(udf_context *cx,
                                                   argmax_argmax_string_double_state *state,
                                                   udf_str bytes) {
  return udf_deserialize(cx, &argmax_argmax_string_double_state_type, bytes, state);
}

void argmax_argmax_string_double_free(udf_context *cx, argmax_argmax_string_double_state *state) {
  udf_drop(cx, &argmax_argmax_string_double_state_type, state);
}

// udaf argmax(label: bigint, score: double) -> bigint?
udf_status argmax_argmax_bigint_double_init(udf_context *cx,
                                            argmax_argmax_bigint_double_state *state) {
  (void)cx;
  state->has_best = false;
  return UDF_OK;
}

udf_status argmax_argmax_bigint_double_iterate(udf_context *cx,
                                               argmax_argmax_bigint_double_state *state,
                                               int64_t label, double score) {
  (void)cx;
  bool t1 = !state->has_best || udf_double_less(state->best.score, score) ||
      (udf_double_equal(score, state->best.score) && label > state->best.label);
  if (t1) {
    argmax_score_label_3 built = {0};
    built.score = score;
    built.label = label;
    state->best = built;
    state->has_best = true;
  }
  return UDF_OK;
}

udf_status argmax_argmax_bigint_double_merge(udf_context *cx,
                                             argmax_argmax_bigint_double_state *state,
                                             const argmax_argmax_bigint_double_state *other) {
  if ((other->has_best && other->has_best) &&
      argmax_argmax_bigint_double_iterate(cx, state, other->best.label, other->best.score))
    return udf_failed_at(cx, "argmax", "argmax.udf", 12);
  return UDF_OK;
}

udf_status argmax_argmax_bigint_double_terminate(udf_context *cx,
                                                 const argmax_argmax_bigint_double_state *state,
                                                 int64_t *result, bool *has_result) {
  (void)cx;
  *result = state->best.label;
  *has_result = state->has_best;
  return UDF_OK;
}

static const udf_field argmax_score_label_3_type_fields[] = {
  {"score", &udf_type_double, offsetof(argmax_score_label_3, score), 0},
  {"label", &udf_type_bigint, offsetof(argmax_score_label_3, label), 0},
};

static const udf_type argmax_score_label_3_type = {
  .kind = UDF_STRUCT,
  .name = "struct<score: double, label: bigint>",
  .size = sizeof(argmax_score_label_3),
  .plain = true,
  .stride = sizeof(argmax_score_label_3),
  .field_count = 2,
  .fields = argmax_score_label_3_type_fields,
};

static const udf_field argmax_argmax_bigint_double_state_type_fields[] = {
  {"best", &argmax_score_label_3_type, offsetof(argmax_argmax_bigint_double_state, best),
   offsetof(argmax_argmax_bigint_double_state, has_best)},
};

static const udf_type argmax_argmax_bigint_double_state_type = {
  .kind = UDF_STRUCT,
  .name = "struct<best: struct<score: double, label: bigint>?>",
  .size = sizeof(argmax_argmax_bigint_double_state),
  .plain = true,
  .stride = sizeof(argmax_argmax_bigint_double_state),
  .field_count = 1,
  .fields = argmax_argmax_bigint_double_state_type_fields,
};

udf_status argmax_argmax_bigint_double_serialize(udf_context *cx,
                                                 const argmax_argmax_bigint_double_state *state,
                                                 udf_string *bytes) {
  return udf_serialize(cx, &argmax_argmax_bigint_double_state_type, state, bytes);
}

udf_status argmax_argmax_bigint_double_deserialize(udf_context *cx,
                                                   argmax_argmax_bigint_double_state *state,
                                                   udf_str bytes) {
  return udf_deserialize(cx, &argmax_argmax_bigint_double_state_type, bytes, state);
}

void argmax_argmax_bigint_double_free(udf_context *cx, argmax_argmax_bigint_double_state *state) {
  udf_drop(cx, &argmax_argmax_bigint_double_state_type, state);
}

// ---- For hosts; see udf_module.h ----

static udf_status argmax_argmax_string_int_init_entry(udf_context *cx, void *state) {
  return argmax_argmax_string_int_init(cx, state);
}

static udf_status argmax_argmax_string_int_iterate_entry(udf_context *cx, void *state,
                                                         const void *const *arguments) {
  if (!arguments[0] || !arguments[1]) return UDF_OK;
  return argmax_argmax_string_int_iterate(cx, state, *(const udf_str *)arguments[0],
                                          *(const int32_t *)arguments[1]);
}

static udf_status argmax_argmax_string_int_iterate_batch_entry(udf_context *cx, void *const *states,
    size_t step, udf_batch *batch) {
  size_t row = batch->row, size = batch->size;
  const udf_str *in_0 = batch->columns[0].values;
  const int32_t *in_1 = batch->columns[1].values;
  const bool *present_0 = batch->columns[0].present;
  const bool *present_1 = batch->columns[1].present;
  for (; row < size; row++) {
    if (udf_is_present(present_0, row) && udf_is_present(present_1, row) &&
        argmax_argmax_string_int_iterate(cx, states[row * step], in_0[row], in_1[row]))
      break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static udf_status argmax_argmax_string_int_merge_entry(udf_context *cx, void *state,
                                                       const void *other) {
  return argmax_argmax_string_int_merge(cx, state, other);
}

static udf_status argmax_argmax_string_int_terminate_entry(udf_context *cx, const void *state,
                                                           void *result, bool *has_result) {
  *has_result = true;
  return argmax_argmax_string_int_terminate(cx, state, result, has_result);
}

static const udf_parameter argmax_argmax_string_int_parameters[] = {
  {.name = "label", .type = &udf_type_string},
  {.name = "score", .type = &udf_type_int},
};

static const udf_function argmax_argmax_string_int_function = {
  .kind = UDF_AGGREGATE,
  .name = "argmax",
  .signature = "udaf argmax(label: string, score: int) -> string?",
  .documentation =
    "The label that goes with the highest score. Of those that tie, the greatest wins, so the answer\n"
    "does not depend on the order of the rows.",
  .deterministic = true,
  .parameter_count = 2,
  .parameters = argmax_argmax_string_int_parameters,
  .result = &udf_type_string,
  .result_nullable = true,
  .state = &argmax_argmax_string_int_state_type,
  .init = argmax_argmax_string_int_init_entry,
  .iterate = argmax_argmax_string_int_iterate_entry,
  .iterate_batch = argmax_argmax_string_int_iterate_batch_entry,
  .merge = argmax_argmax_string_int_merge_entry,
  .terminate = argmax_argmax_string_int_terminate_entry,
};

static udf_status argmax_argmax_string_double_init_entry(udf_context *cx, void *state) {
  return argmax_argmax_string_double_init(cx, state);
}

static udf_status argmax_argmax_string_double_iterate_entry(udf_context *cx, void *state,
                                                            const void *const *arguments) {
  if (!arguments[0] || !arguments[1]) return UDF_OK;
  return argmax_argmax_string_double_iterate(cx, state, *(const udf_str *)arguments[0],
                                             *(const double *)arguments[1]);
}

static udf_status argmax_argmax_string_double_iterate_batch_entry(udf_context *cx,
    void *const *states, size_t step, udf_batch *batch) {
  size_t row = batch->row, size = batch->size;
  const udf_str *in_0 = batch->columns[0].values;
  const double *in_1 = batch->columns[1].values;
  const bool *present_0 = batch->columns[0].present;
  const bool *present_1 = batch->columns[1].present;
  for (; row < size; row++) {
    if (udf_is_present(present_0, row) && udf_is_present(present_1, row) &&
        argmax_argmax_string_double_iterate(cx, states[row * step], in_0[row], in_1[row]))
      break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static udf_status argmax_argmax_string_double_merge_entry(udf_context *cx, void *state,
                                                          const void *other) {
  return argmax_argmax_string_double_merge(cx, state, other);
}

static udf_status argmax_argmax_string_double_terminate_entry(udf_context *cx, const void *state,
    void *result, bool *has_result) {
  *has_result = true;
  return argmax_argmax_string_double_terminate(cx, state, result, has_result);
}

static const udf_parameter argmax_argmax_string_double_parameters[] = {
  {.name = "label", .type = &udf_type_string},
  {.name = "score", .type = &udf_type_double},
};

static const udf_function argmax_argmax_string_double_function = {
  .kind = UDF_AGGREGATE,
  .name = "argmax",
  .signature = "udaf argmax(label: string, score: double) -> string?",
  .documentation =
    "The label that goes with the highest score. Of those that tie, the greatest wins, so the answer\n"
    "does not depend on the order of the rows.",
  .deterministic = true,
  .parameter_count = 2,
  .parameters = argmax_argmax_string_double_parameters,
  .result = &udf_type_string,
  .result_nullable = true,
  .state = &argmax_argmax_string_double_state_type,
  .init = argmax_argmax_string_double_init_entry,
  .iterate = argmax_argmax_string_double_iterate_entry,
  .iterate_batch = argmax_argmax_string_double_iterate_batch_entry,
  .merge = argmax_argmax_string_double_merge_entry,
  .terminate = argmax_argmax_string_double_terminate_entry,
};

static udf_status argmax_argmax_bigint_double_init_entry(udf_context *cx, void *state) {
  return argmax_argmax_bigint_double_init(cx, state);
}

static udf_status argmax_argmax_bigint_double_iterate_entry(udf_context *cx, void *state,
                                                            const void *const *arguments) {
  if (!arguments[0] || !arguments[1]) return UDF_OK;
  return argmax_argmax_bigint_double_iterate(cx, state, *(const int64_t *)arguments[0],
                                             *(const double *)arguments[1]);
}

static udf_status argmax_argmax_bigint_double_iterate_batch_entry(udf_context *cx,
    void *const *states, size_t step, udf_batch *batch) {
  size_t row = batch->row, size = batch->size;
  const int64_t *in_0 = batch->columns[0].values;
  const double *in_1 = batch->columns[1].values;
  const bool *present_0 = batch->columns[0].present;
  const bool *present_1 = batch->columns[1].present;
  if (step == 0 && !present_0 && !present_1 && row < size) {
    argmax_argmax_bigint_double_state state = *(argmax_argmax_bigint_double_state *)states[0];
    while (row < size && !argmax_argmax_bigint_double_iterate(cx, &state, in_0[row],
        in_1[row])) row++;
    *(argmax_argmax_bigint_double_state *)states[0] = state;
    batch->row = row;
    return row < size ? UDF_ERROR : UDF_OK;
  }
  for (; row < size; row++) {
    if (udf_is_present(present_0, row) && udf_is_present(present_1, row) &&
        argmax_argmax_bigint_double_iterate(cx, states[row * step], in_0[row], in_1[row]))
      break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static udf_status argmax_argmax_bigint_double_merge_entry(udf_context *cx, void *state,
                                                          const void *other) {
  return argmax_argmax_bigint_double_merge(cx, state, other);
}

static udf_status argmax_argmax_bigint_double_terminate_entry(udf_context *cx, const void *state,
    void *result, bool *has_result) {
  *has_result = true;
  return argmax_argmax_bigint_double_terminate(cx, state, result, has_result);
}

static const udf_parameter argmax_argmax_bigint_double_parameters[] = {
  {.name = "label", .type = &udf_type_bigint},
  {.name = "score", .type = &udf_type_double},
};

static const udf_function argmax_argmax_bigint_double_function = {
  .kind = UDF_AGGREGATE,
  .name = "argmax",
  .signature = "udaf argmax(label: bigint, score: double) -> bigint?",
  .documentation =
    "The label that goes with the highest score. Of those that tie, the greatest wins, so the answer\n"
    "does not depend on the order of the rows.",
  .deterministic = true,
  .parameter_count = 2,
  .parameters = argmax_argmax_bigint_double_parameters,
  .result = &udf_type_bigint,
  .result_nullable = true,
  .state = &argmax_argmax_bigint_double_state_type,
  .init = argmax_argmax_bigint_double_init_entry,
  .iterate = argmax_argmax_bigint_double_iterate_entry,
  .iterate_batch = argmax_argmax_bigint_double_iterate_batch_entry,
  .merge = argmax_argmax_bigint_double_merge_entry,
  .terminate = argmax_argmax_bigint_double_terminate_entry,
};

static const udf_function *const argmax_functions[] = {
  &argmax_argmax_string_int_function,
  &argmax_argmax_string_double_function,
  &argmax_argmax_bigint_double_function,
};

const udf_module argmax_module = {UDF_RUNTIME_VERSION, "argmax", 3, argmax_functions};
