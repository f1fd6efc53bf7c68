// hive.h: written by udfc from hive.udf. Do not edit.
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
// States    Zero one, start it with `init` and in the end call `free`. An aggregate's takes rows
//           through `iterate` and other states through `merge`, and `terminate` gives its answer
//           so far. `serialize` and `deserialize` carry it to another thread or machine.
// Frames    Zero one, `open` it, and call `next` until `has_row` is false. Each row's columns are
//           in the frame until the next call. It borrows the arguments and must not move while it
//           is open. It may be opened again at any time, and is freed by `drop`.
//
// Compile the .c files in this folder, and link with -lm.
#ifndef UDFC_MODULE_hive
#define UDFC_MODULE_hive
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "hive.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// udf reverse_string(s: string) -> string
// Reverses a string, character by character.
udf_status hive_reverse_string(udf_context *cx, udf_str s, udf_string *result);

// udf strip_newline(s: string) -> string
// Removes every line feed.
udf_status hive_strip_newline(udf_context *cx, udf_str s, udf_string *result);

// struct<best: int?>
typedef struct hive_max_int_state {
  int32_t best;
  bool has_best;
} hive_max_int_state;

// udaf max_int(x: int) -> int?
// The largest value, or null over no rows.
udf_status hive_max_int_init(udf_context *cx, hive_max_int_state *state);
udf_status hive_max_int_iterate(udf_context *cx, hive_max_int_state *state, int32_t x);
udf_status hive_max_int_merge(udf_context *cx, hive_max_int_state *state,
                              const hive_max_int_state *other);
udf_status hive_max_int_terminate(udf_context *cx, const hive_max_int_state *state, int32_t *result,
                                  bool *has_result);
udf_status hive_max_int_serialize(udf_context *cx, const hive_max_int_state *state,
                                  udf_string *bytes);
udf_status hive_max_int_deserialize(udf_context *cx, hive_max_int_state *state, udf_str bytes);
void hive_max_int_free(udf_context *cx, hive_max_int_state *state);

// A record of array<string?>
typedef struct hive_optional_string {
  udf_string value;
  bool has_value;
} hive_optional_string;

// Describes array<string?>, for udf_drop and its like.
extern const udf_type hive_array_string_type;

// The current row of `numbered`, and where it has got to.
typedef struct hive_numbered_array_string_frame {
  int32_t pos;
  udf_str val;
  bool has_val;
  // The rest is private.
  int resume;
  const udf_array *xs;
  const hive_optional_string *items;
  int64_t size;
  int64_t at;
} hive_numbered_array_string_frame;

// udtf numbered(xs: array<string?>) -> (pos: int, val: string?)
// One row for each element, with its position.
void hive_numbered_array_string_open(hive_numbered_array_string_frame *frame, const udf_array *xs);
udf_status hive_numbered_array_string_next(udf_context *cx, hive_numbered_array_string_frame *frame,
                                           bool *has_row);
void hive_numbered_array_string_drop(udf_context *cx, hive_numbered_array_string_frame *frame);

// A record of array<int?>
typedef struct hive_optional_int {
  int32_t value;
  bool has_value;
} hive_optional_int;

// Describes array<int?>, for udf_drop and its like.
extern const udf_type hive_array_int_type;

// The current row of `numbered`, and where it has got to.
typedef struct hive_numbered_array_int_frame {
  int32_t pos;
  int32_t val;
  bool has_val;
  // The rest is private.
  int resume;
  const udf_array *xs;
  const hive_optional_int *items;
  int64_t size;
  int64_t at;
} hive_numbered_array_int_frame;

// udtf numbered(xs: array<int?>) -> (pos: int, val: int?)
// One row for each element, with its position.
void hive_numbered_array_int_open(hive_numbered_array_int_frame *frame, const udf_array *xs);
udf_status hive_numbered_array_int_next(udf_context *cx, hive_numbered_array_int_frame *frame,
                                        bool *has_row);
void hive_numbered_array_int_drop(udf_context *cx, hive_numbered_array_int_frame *frame);

// Describes all of the above, for code that can host any module.
extern const udf_module hive_module;

#ifdef __cplusplus
}
#endif
#endif
