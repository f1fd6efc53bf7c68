// sessionize.h: written by udfc from sessionize.udf. Do not edit.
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
// Frames    Zero one, `open` it, and call `next` until `has_row` is false. Each row's columns are
//           in the frame until the next call. It borrows the arguments and must not move while it
//           is open. It may be opened again at any time, and is freed by `drop`.
//
// Compile the .c files in this folder, and link with -lm.
#ifndef UDFC_MODULE_sessionize
#define UDFC_MODULE_sessionize
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "sessionize.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// struct<last_visitor: string?, last_second: bigint, number: int, gap: int, `is started`: boolean>
typedef struct sessionize_session_number_state {
  udf_string last_visitor;
  bool has_last_visitor;
  int64_t last_second;
  int32_t number;
  int32_t gap;
  bool is_started;
} sessionize_session_number_state;

// udf session_number(visitor: string, time: timestamp, const gap: int = 1800) -> int
// The number of the visitor's session, from 1. A new one starts after more than `gap` idle seconds.
udf_status sessionize_session_number_init(udf_context *cx, sessionize_session_number_state *state);
udf_status sessionize_session_number(udf_context *cx, sessionize_session_number_state *state,
                                     udf_str visitor, int64_t time, int32_t gap, int32_t *result);
void sessionize_session_number_free(udf_context *cx, sessionize_session_number_state *state);

// struct<visitor: string, began: timestamp, ended: timestamp, hits: int>
typedef struct sessionize_session {
  udf_string visitor;
  int64_t began;
  int64_t ended;
  int32_t hits;
} sessionize_session;

// struct<open: struct<visitor: string, began: timestamp, ended: timestamp, hits: int>?, gap: int, `is started`: boolean>
typedef struct sessionize_sessionize_state {
  sessionize_session open;
  bool has_open;
  int32_t gap;
  bool is_started;
} sessionize_sessionize_state;

// The current row of `sessionize`, and where it has got to.
typedef struct sessionize_sessionize_frame {
  udf_str who;
  int64_t began;
  int64_t ended;
  int32_t hits;
  // The rest is private.
  int resume;
  sessionize_sessionize_state *state;
  udf_str visitor;
  int64_t time;
  int32_t gap;
  sessionize_session built;
} sessionize_sessionize_frame;

// The current row of `sessionize`, and where it has got to.
typedef struct sessionize_sessionize_finish_frame {
  udf_str who;
  int64_t began;
  int64_t ended;
  int32_t hits;
  // The rest is private.
  int resume;
  sessionize_sessionize_state *state;
} sessionize_sessionize_finish_frame;

// udtf sessionize(visitor: string, time: timestamp, const gap: int = 1800) -> (who: string, began: timestamp, ended: timestamp, hits: int)
// One row for each session, as soon as it is known to have ended.
udf_status sessionize_sessionize_init(udf_context *cx, sessionize_sessionize_state *state);
void sessionize_sessionize_open(sessionize_sessionize_frame *frame,
                                sessionize_sessionize_state *state, udf_str visitor, int64_t time,
                                int32_t gap);
udf_status sessionize_sessionize_next(udf_context *cx, sessionize_sessionize_frame *frame,
                                      bool *has_row);
void sessionize_sessionize_drop(udf_context *cx, sessionize_sessionize_frame *frame);
// The rows that follow the last input row.
void sessionize_sessionize_finish_open(sessionize_sessionize_finish_frame *frame,
                                       sessionize_sessionize_state *state);
udf_status sessionize_sessionize_finish_next(udf_context *cx,
                                             sessionize_sessionize_finish_frame *frame,
                                             bool *has_row);
void sessionize_sessionize_finish_drop(udf_context *cx, sessionize_sessionize_finish_frame *frame);
void sessionize_sessionize_free(udf_context *cx, sessionize_sessionize_state *state);

// Describes all of the above, for code that can host any module.
extern const udf_module sessionize_module;

#ifdef __cplusplus
}
#endif
#endif
