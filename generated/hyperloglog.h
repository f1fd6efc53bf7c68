// hyperloglog.h: written by udfc from hyperloglog.udf. Do not edit.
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
// Compile the .c files in this folder, and link with -lxxhash -lm.
#ifndef UDFC_MODULE_hyperloglog
#define UDFC_MODULE_hyperloglog
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "hyperloglog.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// struct<registers: array<tinyint>, bits: int, `is started`: boolean>
typedef struct hyperloglog_hyperloglog_state {
  udf_array registers;
  int32_t bits;
  bool is_started;
} hyperloglog_hyperloglog_state;

// udaf hyperloglog(value: string, const bits: int = 12) -> bigint?
// About how many distinct values there are; null over no rows. The standard error is
// 1.04 / sqrt(2^bits), which by default is 1.6%.
udf_status hyperloglog_hyperloglog_init(udf_context *cx, hyperloglog_hyperloglog_state *state);
udf_status hyperloglog_hyperloglog_iterate(udf_context *cx, hyperloglog_hyperloglog_state *state,
                                           udf_str value, int32_t bits);
udf_status hyperloglog_hyperloglog_merge(udf_context *cx, hyperloglog_hyperloglog_state *state,
                                         const hyperloglog_hyperloglog_state *other);
udf_status hyperloglog_hyperloglog_terminate(udf_context *cx,
                                             const hyperloglog_hyperloglog_state *state,
                                             int64_t *result, bool *has_result);
udf_status hyperloglog_hyperloglog_serialize(udf_context *cx,
                                             const hyperloglog_hyperloglog_state *state,
                                             udf_string *bytes);
udf_status hyperloglog_hyperloglog_deserialize(udf_context *cx,
                                               hyperloglog_hyperloglog_state *state, udf_str bytes);
void hyperloglog_hyperloglog_free(udf_context *cx, hyperloglog_hyperloglog_state *state);

// Describes all of the above, for code that can host any module.
extern const udf_module hyperloglog_module;

#ifdef __cplusplus
}
#endif
#endif
