// pig.h: written by udfc from pig.udf. Do not edit.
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
// Compile the .c files in this folder, and link with -lm.
#ifndef UDFC_MODULE_pig
#define UDFC_MODULE_pig
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "pig.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// struct<first: int?, second: string?>
typedef struct pig_swap_string_int_result {
  int32_t first;
  bool has_first;
  udf_string second;
  bool has_second;
} pig_swap_string_int_result;

// Describes struct<first: int?, second: string?>, for udf_drop and its like.
extern const udf_type pig_swap_string_int_result_type;

// udf swap(a: string?, b: int?) -> struct<first: int?, second: string?>
// The same two values, the other way round.
udf_status pig_swap_string_int(udf_context *cx, udf_str a, bool has_a, int32_t b, bool has_b,
                               pig_swap_string_int_result *result);

// struct<first: string?, second: int?>
typedef struct pig_swap_int_string_result {
  udf_string first;
  bool has_first;
  int32_t second;
  bool has_second;
} pig_swap_int_string_result;

// Describes struct<first: string?, second: int?>, for udf_drop and its like.
extern const udf_type pig_swap_int_string_result_type;

// udf swap(a: int?, b: string?) -> struct<first: string?, second: int?>
// The same two values, the other way round.
udf_status pig_swap_int_string(udf_context *cx, int32_t a, bool has_a, udf_str b, bool has_b,
                               pig_swap_int_string_result *result);

// udf is_odd(n: int) -> boolean
// Whether a number is odd. A function that gives a boolean can stand in FILTER.
udf_status pig_is_odd(udf_context *cx, int32_t n, bool *result);

// The current row of `read_employee`, and where it has got to.
typedef struct pig_read_employee_frame {
  int32_t id;
  udf_str name;
  // The rest is private.
  int resume;
  udf_str line;
  udf_array fields;
  udf_string replace;
  udf_string text;
} pig_read_employee_frame;

// udtf read_employee(line: string) -> (id: int, name: string)
// Reads a line such as `1,bala`; a blank one gives no row. A table function of one string can stand
// in LOAD.
void pig_read_employee_open(pig_read_employee_frame *frame, udf_str line);
udf_status pig_read_employee_next(udf_context *cx, pig_read_employee_frame *frame, bool *has_row);
void pig_read_employee_drop(udf_context *cx, pig_read_employee_frame *frame);

// udf write_employee(id: int, name: string) -> string
// The line for `read_employee` to read. A function that gives a string can stand in STORE.
udf_status pig_write_employee(udf_context *cx, int32_t id, udf_str name, udf_string *result);

// Describes all of the above, for code that can host any module.
extern const udf_module pig_module;

#ifdef __cplusplus
}
#endif
#endif
