// ip_ranges.h: written by udfc from ip_ranges.udf. Do not edit.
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
#ifndef UDFC_MODULE_ip_ranges
#define UDFC_MODULE_ip_ranges
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "ip_ranges.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// udf ip_country(address: string) -> string?
// Null for an address that is malformed, or in no range.
udf_status ip_ranges_ip_country(udf_context *cx, udf_str address, udf_string *result,
                                bool *has_result);

// udf ipv4_number(address: string) -> bigint?
// An address such as 192.0.2.1 as a number, or null if it is malformed.
udf_status ip_ranges_ipv4_number(udf_context *cx, udf_str address, int64_t *result,
                                 bool *has_result);

// udf cidr_match(address: string, const cidr: string) -> boolean?
// Whether an address lies in a network such as 10.0.0.0/8; null if the address is malformed.
udf_status ip_ranges_cidr_match(udf_context *cx, udf_str address, udf_str cidr, bool *result,
                                bool *has_result);

// Describes all of the above, for code that can host any module.
extern const udf_module ip_ranges_module;

#ifdef __cplusplus
}
#endif
#endif
