// apache_log.h: written by udfc from apache_log.udf. Do not edit.
//
// Contexts  Each thread needs a udf_context of its own. Zero it first, and in the end give it
//           to udf_context_drop. After UDF_ERROR, udf_error_text says what went wrong and where.
// Arguments They are borrowed for the length of the call. Strings must be valid UTF-8. A value
//           that may be null has a `has_` flag, and is ignored when that is false.
// Results   They are yours. Zero each before its first use; it then keeps its buffers, so later
//           calls need not allocate. Free a string with udf_string_drop, and another result with
//           udf_drop and its udf_type. A result must not overlap an argument.
// Frames    Zero one, `open` it, and call `next` until `has_row` is false. Each row's columns are
//           in the frame until the next call. It borrows the arguments and must not move while it
//           is open. It may be opened again at any time, and is freed by `drop`.
//
// Compile the .c files in this folder, and link with -lpcre2-8 -lm.
#ifndef UDFC_MODULE_apache_log
#define UDFC_MODULE_apache_log
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "apache_log.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// The current row of `parse_log`, and where it has got to.
typedef struct apache_log_parse_log_frame {
  udf_str host;
  udf_str login;
  bool has_login;
  int64_t time;
  udf_str method;
  udf_str path;
  int32_t status;
  int64_t bytes;
  udf_str referrer;
  bool has_referrer;
  udf_str agent;
  bool has_agent;
  // The rest is private.
  int resume;
  udf_str line;
  udf_string log_line;
  udf_array regexp_groups;
  udf_array groups;
  udf_str split_part;
  udf_str split_part_2;
} apache_log_parse_log_frame;

// udtf parse_log(line: string) -> (host: string, login: string?, time: timestamp, method: string, path: string, status: int, bytes: bigint, referrer: string?, agent: string?)
// The fields of a line in the Common or Combined Log Format, with its time in UTC. Any other line
// gives no row.
void apache_log_parse_log_open(apache_log_parse_log_frame *frame, udf_str line);
udf_status apache_log_parse_log_next(udf_context *cx, apache_log_parse_log_frame *frame,
                                     bool *has_row);
void apache_log_parse_log_drop(udf_context *cx, apache_log_parse_log_frame *frame);

// Describes all of the above, for code that can host any module.
extern const udf_module apache_log_module;

#ifdef __cplusplus
}
#endif
#endif
