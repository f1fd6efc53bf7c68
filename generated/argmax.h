// argmax.h: written by udfc from argmax.udf. Do not edit.
//
// Contexts  Each thread needs a udf_context of its own. Zero it first, and in the end give it
//           to udf_context_drop. After UDF_ERROR, udf_error_text says what went wrong and where.
// Arguments They are borrowed for the length of the call. Strings must be valid UTF-8. A value
//           that may be null has a `has_` flag, and is ignored when that is false.
// Results   They are yours. Zero each before its first use; it then keeps its buffers, so later
//           calls need not allocate. Free a string with udf_string_drop, and another result with
//           udf_drop and its udf_type. A result must not overlap an argument.
// States    Zero one, start it with `init` and in the end call `free`. An aggregate's takes rows
//           through `iterate` and other states through `merge`, and `terminate` gives its answer
//           so far. `serialize` and `deserialize` carry it to another thread or machine.
//
// Compile the .c files in this folder, and link with -lm.
#ifndef UDFC_MODULE_argmax
#define UDFC_MODULE_argmax
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "argmax.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// struct<score: int, label: string>
typedef struct argmax_score_label {
  int32_t score;
  udf_string label;
} argmax_score_label;

// struct<best: struct<score: int, label: string>?>
typedef struct argmax_argmax_string_int_state {
  argmax_score_label best;
  bool has_best;
} argmax_argmax_string_int_state;

// udaf argmax(label: string, score: int) -> string?
// The label that goes with the highest score. Of those that tie, the greatest wins, so the answer
// does not depend on the order of the rows.
udf_status argmax_argmax_string_int_init(udf_context *cx, argmax_argmax_string_int_state *state);
udf_status argmax_argmax_string_int_iterate(udf_context *cx, argmax_argmax_string_int_state *state,
                                            udf_str label, int32_t score);
udf_status argmax_argmax_string_int_merge(udf_context *cx, argmax_argmax_string_int_state *state,
                                          const argmax_argmax_string_int_state *other);
udf_status argmax_argmax_string_int_terminate(udf_context *cx,
                                              const argmax_argmax_string_int_state *state,
                                              udf_string *result, bool *has_result);
udf_status argmax_argmax_string_int_serialize(udf_context *cx,
                                              const argmax_argmax_string_int_state *state,
                                              udf_string *bytes);
udf_status argmax_argmax_string_int_deserialize(udf_context *cx,
                                                argmax_argmax_string_int_state *state,
                                                udf_str bytes);
void argmax_argmax_string_int_free(udf_context *cx, argmax_argmax_string_int_state *state);

// struct<score: double, label: string>
typedef struct argmax_score_label_2 {
  double score;
  udf_string label;
} argmax_score_label_2;

// struct<best: struct<score: double, label: string>?>
typedef struct argmax_argmax_string_double_state {
  argmax_score_label_2 best;
  bool has_best;
} argmax_argmax_string_double_state;

// udaf argmax(label: string, score: double) -> string?
// The label that goes with the highest score. Of those that tie, the greatest wins, so the answer
// does not depend on the order of the rows.
udf_status argmax_argmax_string_double_init(udf_context *cx,
                                            argmax_argmax_string_double_state *state);
udf_status argmax_argmax_string_double_iterate(udf_context *cx,
                                               argmax_argmax_string_double_state *state,
                                               udf_str label, double score);
udf_status argmax_argmax_string_double_merge(udf_context *cx,
                                             argmax_argmax_string_double_state *state,
                                             const argmax_argmax_string_double_state *other);
udf_status argmax_argmax_string_double_terminate(udf_context *cx,
                                                 const argmax_argmax_string_double_state *state,
                                                 udf_string *result, bool *has_result);
udf_status argmax_argmax_string_double_serialize(udf_context *cx,
                                                 const argmax_argmax_string_double_state *state,
                                                 udf_string *bytes);
udf_status argmax_argmax_string_double_deserialize(udf_context *cx,
                                                   argmax_argmax_string_double_state *state,
                                                   udf_str bytes);
void argmax_argmax_string_double_free(udf_context *cx, argmax_argmax_string_double_state *state);

// struct<score: double, label: bigint>
typedef struct argmax_score_label_3 {
  double score;
  int64_t label;
} argmax_score_label_3;

// struct<best: struct<score: double, label: bigint>?>
typedef struct argmax_argmax_bigint_double_state {
  argmax_score_label_3 best;
  bool has_best;
} argmax_argmax_bigint_double_state;

// udaf argmax(label: bigint, score: double) -> bigint?
// The label that goes with the highest score. Of those that tie, the greatest wins, so the answer
// does not depend on the order of the rows.
udf_status argmax_argmax_bigint_double_init(udf_context *cx,
                                            argmax_argmax_bigint_double_state *state);
udf_status argmax_argmax_bigint_double_iterate(udf_context *cx,
                                               argmax_argmax_bigint_double_state *state,
                                               int64_t label, double score);
udf_status argmax_argmax_bigint_double_merge(udf_context *cx,
                                             argmax_argmax_bigint_double_state *state,
                                             const argmax_argmax_bigint_double_state *other);
udf_status argmax_argmax_bigint_double_terminate(udf_context *cx,
                                                 const argmax_argmax_bigint_double_state *state,
                                                 int64_t *result, bool *has_result);
udf_status argmax_argmax_bigint_double_serialize(udf_context *cx,
                                                 const argmax_argmax_bigint_double_state *state,
                                                 udf_string *bytes);
udf_status argmax_argmax_bigint_double_deserialize(udf_context *cx,
                                                   argmax_argmax_bigint_double_state *state,
                                                   udf_str bytes);
void argmax_argmax_bigint_double_free(udf_context *cx, argmax_argmax_bigint_double_state *state);

// Describes all of the above, for code that can host any module.
extern const udf_module argmax_module;

#ifdef __cplusplus
}
#endif
#endif
