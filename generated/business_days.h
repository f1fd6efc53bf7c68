// business_days.h: written by udfc from business_days.udf. Do not edit.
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
//
// Compile the .c files in this folder, and link with -lm.
#ifndef UDFC_MODULE_business_days
#define UDFC_MODULE_business_days
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "business_days.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// Describes array<date>, for udf_drop and its like.
extern const udf_type business_days_array_date_type;

// udf business_days(start: date, stop: date, holidays: array<date> = array()) -> bigint
// The days from `start` up to but not including `stop` that are neither at a weekend nor holidays.
// Negative if `stop` comes first.
udf_status business_days_business_days(udf_context *cx, int32_t start, int32_t stop,
                                       const udf_array *holidays, int64_t *result);

// udf add_business_days(start: date, count: int, holidays: array<date> = array()) -> date
// The business day that is `count` of them after `start`, or before it for a negative count.
udf_status business_days_add_business_days(udf_context *cx, int32_t start, int32_t count,
                                           const udf_array *holidays, int32_t *result);

// Describes all of the above, for code that can host any module.
extern const udf_module business_days_module;

#ifdef __cplusplus
}
#endif
#endif
