// variance.h: written by udfc from variance.udf. Do not edit.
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
#ifndef UDFC_MODULE_variance
#define UDFC_MODULE_variance
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "variance.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// struct<count: bigint, mean: double, squares: double>
typedef struct variance_streaming_variance_state {
  int64_t count;
  double mean;
  double squares;
} variance_streaming_variance_state;

// udaf streaming_variance(x: double) -> double?
// The sample variance, or null over fewer than two rows.
udf_status variance_streaming_variance_init(udf_context *cx,
                                            variance_streaming_variance_state *state);
udf_status variance_streaming_variance_iterate(udf_context *cx,
                                               variance_streaming_variance_state *state, double x);
udf_status variance_streaming_variance_merge(udf_context *cx,
                                             variance_streaming_variance_state *state,
                                             const variance_streaming_variance_state *other);
udf_status variance_streaming_variance_terminate(udf_context *cx,
                                                 const variance_streaming_variance_state *state,
                                                 double *result, bool *has_result);
udf_status variance_streaming_variance_serialize(udf_context *cx,
                                                 const variance_streaming_variance_state *state,
                                                 udf_string *bytes);
udf_status variance_streaming_variance_deserialize(udf_context *cx,
                                                   variance_streaming_variance_state *state,
                                                   udf_str bytes);
void variance_streaming_variance_free(udf_context *cx, variance_streaming_variance_state *state);

// Describes all of the above, for code that can host any module.
extern const udf_module variance_module;

#ifdef __cplusplus
}
#endif
#endif
