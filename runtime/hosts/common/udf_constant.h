// udf_constant.h: holds a caller to the promise that a `const` argument is the same on every row.
#ifndef UDF_CONSTANT_H
#define UDF_CONSTANT_H
#include "udf_module.h"

bool udf_takes_constants(const udf_function *function);

// What one argument was on the first row. It starts zeroed.
typedef struct udf_constant {
  const udf_type *type; // NULL until then.
  void *value;          // NULL for null.
} udf_constant;

// Fails unless `value`, which is NULL for null, equals the first that was given of its type.
UDF_MUST_USE udf_status udf_constant_check(udf_context *cx, udf_constant *constant,
                                           const udf_parameter *parameter, const udf_type *type,
                                           const void *value);
void udf_constant_drop(udf_context *cx, udf_constant *constant);

// An aggregate's state keeps the `const` arguments of its first row. These fail if a later row's
// arguments, or a state that is to be merged in, have others.
UDF_MUST_USE udf_status udf_constants_check_row(udf_context *cx, const udf_function *function,
                                                const void *state, const void *const *arguments);
UDF_MUST_USE udf_status udf_constants_check_merge(udf_context *cx, const udf_function *function,
                                                  const void *state, const void *other);

#endif
