// rows.h: written by udfc from rows.udf. Do not edit.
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
#ifndef UDFC_MODULE_rows
#define UDFC_MODULE_rows
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "rows.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// udf sessionize<R>(events: array<struct<time: timestamp, ...R>>, const gap: int = 1800) -> array<struct<time: timestamp, ...R, session: int>>
// The events in order of time, each with the number of its session, from 1. A new one starts after
// more than `gap` idle seconds.
// Its types come from each call, so it is reached only through the module.

// udtf each_top_k<K, R>(const k: int, key: K?, score: double, rest: ...R) -> (rank: int, score: double, ...R)
// For each run of rows with one key, the `k` with the highest scores, and whatever other columns
// they were given. The rows must come grouped by key. A tie goes to the earlier row.
// Its types come from each call, so it is reached only through the module.

// udf number_rows<K>(keys: ...K) -> bigint
// The row's number, from 1, among those next to it that have the same keys.
// Its types come from each call, so it is reached only through the module.

// Describes all of the above, for code that can host any module.
extern const udf_module rows_module;

#ifdef __cplusplus
}
#endif
#endif
