// top_k.h: written by udfc from top_k.udf. Do not edit.
//
// Contexts  Each thread needs a udf_context of its own. Zero it first, and in the end give it
//           to udf_context_drop. After UDF_ERROR, udf_error_text says what went wrong and where.
// Arguments They are borrowed for the length of the call. Strings must be valid UTF-8. A value
//           that may be null has a `has_` flag, and is ignored when that is false.
// Results   They are yours. Zero each before its first use; it then keeps its buffers, so later
//           calls need not allocate. Free a string with udf_string_drop, and another result with
//           udf_drop and its udf_type. A result must not overlap an argument.
// Arrays    `items` points at `size` elements, or at records where an element may be null. To
//           lend your own, leave `capacity` 0; a udf_string inside borrows in the same way.
// States    Zero one, start it with `init` and in the end call `free`. An aggregate's takes rows
//           through `iterate` and other states through `merge`, and `terminate` gives its answer
//           so far. `serialize` and `deserialize` carry it to another thread or machine.
//
// Compile the .c files in this folder, and link with -lm.
#ifndef UDFC_MODULE_top_k
#define UDFC_MODULE_top_k
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "top_k.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// struct<heap: array<int>, k: int, `is started`: boolean>
typedef struct top_k_top_k_int_state {
  udf_array heap;
  int32_t k;
  bool is_started;
} top_k_top_k_int_state;

// Describes array<int>, for udf_drop and its like.
extern const udf_type top_k_array_int_type;

// udaf top_k(x: int, const k: int) -> array<int>?
// The `k` largest values, largest first; null over no rows.
udf_status top_k_top_k_int_init(udf_context *cx, top_k_top_k_int_state *state);
udf_status top_k_top_k_int_iterate(udf_context *cx, top_k_top_k_int_state *state, int32_t x,
                                   int32_t k);
udf_status top_k_top_k_int_merge(udf_context *cx, top_k_top_k_int_state *state,
                                 const top_k_top_k_int_state *other);
udf_status top_k_top_k_int_terminate(udf_context *cx, const top_k_top_k_int_state *state,
                                     udf_array *result, bool *has_result);
udf_status top_k_top_k_int_serialize(udf_context *cx, const top_k_top_k_int_state *state,
                                     udf_string *bytes);
udf_status top_k_top_k_int_deserialize(udf_context *cx, top_k_top_k_int_state *state,
                                       udf_str bytes);
void top_k_top_k_int_free(udf_context *cx, top_k_top_k_int_state *state);

// struct<heap: array<bigint>, k: int, `is started`: boolean>
typedef struct top_k_top_k_bigint_state {
  udf_array heap;
  int32_t k;
  bool is_started;
} top_k_top_k_bigint_state;

// Describes array<bigint>, for udf_drop and its like.
extern const udf_type top_k_array_bigint_type;

// udaf top_k(x: bigint, const k: int) -> array<bigint>?
// The `k` largest values, largest first; null over no rows.
udf_status top_k_top_k_bigint_init(udf_context *cx, top_k_top_k_bigint_state *state);
udf_status top_k_top_k_bigint_iterate(udf_context *cx, top_k_top_k_bigint_state *state, int64_t x,
                                      int32_t k);
udf_status top_k_top_k_bigint_merge(udf_context *cx, top_k_top_k_bigint_state *state,
                                    const top_k_top_k_bigint_state *other);
udf_status top_k_top_k_bigint_terminate(udf_context *cx, const top_k_top_k_bigint_state *state,
                                        udf_array *result, bool *has_result);
udf_status top_k_top_k_bigint_serialize(udf_context *cx, const top_k_top_k_bigint_state *state,
                                        udf_string *bytes);
udf_status top_k_top_k_bigint_deserialize(udf_context *cx, top_k_top_k_bigint_state *state,
                                          udf_str bytes);
void top_k_top_k_bigint_free(udf_context *cx, top_k_top_k_bigint_state *state);

// struct<heap: array<double>, k: int, `is started`: boolean>
typedef struct top_k_top_k_double_state {
  udf_array heap;
  int32_t k;
  bool is_started;
} top_k_top_k_double_state;

// Describes array<double>, for udf_drop and its like.
extern const udf_type top_k_array_double_type;

// udaf top_k(x: double, const k: int) -> array<double>?
// The `k` largest values, largest first; null over no rows.
udf_status top_k_top_k_double_init(udf_context *cx, top_k_top_k_double_state *state);
udf_status top_k_top_k_double_iterate(udf_context *cx, top_k_top_k_double_state *state, double x,
                                      int32_t k);
udf_status top_k_top_k_double_merge(udf_context *cx, top_k_top_k_double_state *state,
                                    const top_k_top_k_double_state *other);
udf_status top_k_top_k_double_terminate(udf_context *cx, const top_k_top_k_double_state *state,
                                        udf_array *result, bool *has_result);
udf_status top_k_top_k_double_serialize(udf_context *cx, const top_k_top_k_double_state *state,
                                        udf_string *bytes);
udf_status top_k_top_k_double_deserialize(udf_context *cx, top_k_top_k_double_state *state,
                                          udf_str bytes);
void top_k_top_k_double_free(udf_context *cx, top_k_top_k_double_state *state);

// struct<heap: array<string>, k: int, `is started`: boolean>
typedef struct top_k_top_k_string_state {
  udf_array heap;
  int32_t k;
  bool is_started;
} top_k_top_k_string_state;

// Describes array<string>, for udf_drop and its like.
extern const udf_type top_k_array_string_type;

// udaf top_k(x: string, const k: int) -> array<string>?
// The `k` largest values, largest first; null over no rows.
udf_status top_k_top_k_string_init(udf_context *cx, top_k_top_k_string_state *state);
udf_status top_k_top_k_string_iterate(udf_context *cx, top_k_top_k_string_state *state, udf_str x,
                                      int32_t k);
udf_status top_k_top_k_string_merge(udf_context *cx, top_k_top_k_string_state *state,
                                    const top_k_top_k_string_state *other);
udf_status top_k_top_k_string_terminate(udf_context *cx, const top_k_top_k_string_state *state,
                                        udf_array *result, bool *has_result);
udf_status top_k_top_k_string_serialize(udf_context *cx, const top_k_top_k_string_state *state,
                                        udf_string *bytes);
udf_status top_k_top_k_string_deserialize(udf_context *cx, top_k_top_k_string_state *state,
                                          udf_str bytes);
void top_k_top_k_string_free(udf_context *cx, top_k_top_k_string_state *state);

// Describes all of the above, for code that can host any module.
extern const udf_module top_k_module;

#ifdef __cplusplus
}
#endif
#endif
