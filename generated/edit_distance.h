// edit_distance.h: written by udfc from edit_distance.udf. Do not edit.
//
// Contexts  Each thread needs a udf_context of its own. Zero it first, and in the end give it
//           to udf_context_drop. After UDF_ERROR, udf_error_text says what went wrong and where.
// Arguments They are borrowed for the length of the call. Strings must be valid UTF-8. A value
//           that may be null has a `has_` flag, and is ignored when that is false.
// Results   They are yours. Zero each before its first use; it then keeps its buffers, so later
//           calls need not allocate. Free a string with udf_string_drop, and another result with
//           udf_drop and its udf_type. A result must not overlap an argument.
//
// Compile the .c files in this folder, and link with -lm.
#ifndef UDFC_MODULE_edit_distance
#define UDFC_MODULE_edit_distance
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "edit_distance.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// udf edit_distance(a: string, b: string) -> int
// The fewest insertions, deletions and substitutions of characters that turn `a` into `b`.
udf_status edit_distance_edit_distance(udf_context *cx, udf_str a, udf_str b, int32_t *result);

// Describes all of the above, for code that can host any module.
extern const udf_module edit_distance_module;

#ifdef __cplusplus
}
#endif
#endif
