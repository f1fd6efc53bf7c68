// dictionary.h: written by udfc from dictionary.udf. Do not edit.
//
// Contexts  Each thread needs a udf_context of its own. Zero it first, and in the end give it
//           to udf_context_drop. After UDF_ERROR, udf_error_text says what went wrong and where.
// Arguments They are borrowed for the length of the call. Strings must be valid UTF-8. A value
//           that may be null has a `has_` flag, and is ignored when that is false.
// Results   They are yours. Zero each before its first use; it then keeps its buffers, so later
//           calls need not allocate. Free a string with udf_string_drop, and another result with
//           udf_drop and its udf_type. A result must not overlap an argument.
//
// Compile the .c files in this folder, and link with -lpcre2-8 -lm.
#ifndef UDFC_MODULE_dictionary
#define UDFC_MODULE_dictionary
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "dictionary.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// udf lookup(key: string, const file: string) -> string?
// What a side file gives for a key, or null. Each of its lines is a key, a tab and a value.
udf_status dictionary_lookup(udf_context *cx, udf_str key, udf_str file, udf_string *result,
                             bool *has_result);

// Describes all of the above, for code that can host any module.
extern const udf_module dictionary_module;

#ifdef __cplusplus
}
#endif
#endif
