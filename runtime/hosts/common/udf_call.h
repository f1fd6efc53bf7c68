// udf_call.h: what every adapter does alike between its host's values and the module table.
//
// A udf_call serves one place in a query that calls one signature with one number of arguments:
//
//   udf_call_open(cx, &call, function, count);
//   for each row:
//     point call.given[i] at argument i: the host's own memory, call.storage[i], or NULL for null
//     udf_call_bind(cx, &call);
//     function->call(cx, NULL, call.arguments, call.result, &has_result);   or iterate, or open
//   udf_call_close(cx, &call);
#ifndef UDF_CALL_H
#define UDF_CALL_H
#include "udf_module.h"

// ---- Signatures ----

bool udf_is_variadic(const udf_function *function);

// The parameters before a variadic one, and those of them that have no default.
size_t udf_fixed_count(const udf_function *function);
size_t udf_required_count(const udf_function *function);

bool udf_accepts_count(const udf_function *function, size_t argument_count);

// The most arguments that it takes where a host needs each number listed, as for SQLite's table
// functions and DuckDB's macros. A variadic parameter then stops at the limit.
enum { UDF_LISTED_ARGUMENT_LIMIT = 16 };
size_t udf_listed_count(const udf_function *function);

// The parameter that receives an argument, and the type that the argument has.
const udf_parameter *udf_argument_parameter(const udf_function *function, size_t index);
const udf_type *udf_argument_type(const udf_function *function, size_t index);

// False if a null given as this argument skips the call.
bool udf_argument_is_nullable(const udf_function *function, size_t index);

// Whether it is a udf or udtf that keeps state between rows.
bool udf_keeps_state(const udf_function *function);

// ---- Calls ----

typedef struct udf_call {
  const udf_function *function;
  size_t count;
  const udf_type **types; // One for each of `count` arguments.
  const void **given;     // For each, what the host sets.
  void **storage;         // For each, a value of its type to convert into, which keeps its buffers.

  const void **arguments; // One for each parameter, after udf_call_bind.
  void *result;           // For a scalar or an aggregate.
  void *frame;            // For a table function's `rows`,
  void *finish_frame;     // for its `finish` if it has one,
  const void **row;       // and for the columns that either points at.

  void **filled; // The values of defaults, and the array of a variadic parameter.
  size_t block_size;
} udf_call;

// Opening a call of a function with no state gives the context this limit, unless it has one, so
// that a runaway loop is an error and not the end of the host. States grow with the data.
#define UDF_CALL_MEMORY_LIMIT ((size_t)4 << 30)

// Fails if the function does not take `count` arguments. After a failure the call is closed.
// It becomes the context's `function`; a host that shares a context sets that before each use.
UDF_MUST_USE udf_status udf_call_open(udf_context *cx, udf_call *call, const udf_function *function,
                                      size_t count);

// Frees all that the call holds and zeroes it. A call that is all zeros is closed.
void udf_call_close(udf_context *cx, udf_call *call);

// Frees the buffers of arguments and results, as after an unusually large row. The call stays open.
void udf_call_shrink(udf_context *cx, udf_call *call);

UDF_MUST_USE udf_status udf_call_fill(udf_context *cx, udf_call *call);

// Makes `arguments` from `given`: works out defaults and packs a variadic parameter's array.
static inline udf_status udf_call_bind(udf_context *cx, udf_call *call) {
  return call->arguments == call->given ? UDF_OK : udf_call_fill(cx, call);
}

// ---- Values ----

// A zeroed value of the type, or NULL with the error recorded; and its end. NULL may be freed.
UDF_MUST_USE void *udf_value_new(udf_context *cx, const udf_type *type);
void udf_value_free(udf_context *cx, const udf_type *type, void *value);

// A state after `init`, or NULL with the error recorded. udf_value_free ends it.
UDF_MUST_USE void *udf_state_new(udf_context *cx, const udf_function *function);

// Fails, naming the parameter, unless text from a host is valid UTF-8.
UDF_MUST_USE udf_status udf_require_utf8(udf_context *cx, udf_str text,
                                         const udf_parameter *parameter);

// Stores a host's integer as any of the four integer types; false if it does not fit.
static inline bool udf_store_integer(udf_kind kind, int64_t number, void *value) {
  switch (kind) {
  case UDF_TINYINT: return (*(int8_t *)value = (int8_t)number) == number;
  case UDF_SMALLINT: return (*(int16_t *)value = (int16_t)number) == number;
  case UDF_INT: return (*(int32_t *)value = (int32_t)number) == number;
  default: *(int64_t *)value = number; return true;
  }
}

// The error for an integer that udf_store_integer refused.
UDF_COLD udf_status udf_fail_out_of_range(udf_context *cx, int64_t number, const udf_type *type,
                                          const udf_parameter *parameter);

// udf_error_text, but an error from outside the spec's code is given the function's name.
const char *udf_call_error_text(const udf_context *cx, const udf_function *function,
                                char text[UDF_ERROR_TEXT_SIZE]);

#endif
