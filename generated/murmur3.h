// murmur3.h: written by udfc from murmur3.udf. Do not edit.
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
#ifndef UDFC_MODULE_murmur3
#define UDFC_MODULE_murmur3
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "murmur3.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// udf murmur3(data: binary, seed: int = 0) -> int
// The 32-bit x86 variant of MurmurHash3.
udf_status murmur3_murmur3(udf_context *cx, udf_str data, int32_t seed, int32_t *result);

// udf murmur3_text(text: string, seed: int = 0) -> int
// The same for a string's UTF-8.
udf_status murmur3_murmur3_text(udf_context *cx, udf_str text, int32_t seed, int32_t *result);

// Describes all of the above, for code that can host any module.
extern const udf_module murmur3_module;

#ifdef __cplusplus
}
#endif
#endif
