// udf_conversion.h: for a host that reads an argument in the caller's own type first.
#ifndef UDF_CONVERSION_H
#define UDF_CONVERSION_H
#include "udf_module.h"

// Overwrites `to` with the value as the type that udf_bind chose for it. `parameter` is for
// messages.
UDF_MUST_USE udf_status udf_convert_argument(udf_context *cx, const udf_type *given,
                                             const void *from, const udf_type *wanted, void *to,
                                             const udf_parameter *parameter);

#endif
