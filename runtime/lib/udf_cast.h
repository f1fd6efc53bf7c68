// udf_cast.h: converting a value from one type to another, as Spark does in ANSI mode.
#ifndef UDF_CAST_H
#define UDF_CAST_H
#include "udf.h"

// Overwrites `to`. Containers are cast part by part, structs by position.
UDF_MUST_USE udf_status udf_cast(udf_context *cx, const udf_type *from_type, const void *from,
                                 const udf_type *to_type, void *to);

// Appends what a cast to string gives, or "null" for NULL.
UDF_MUST_USE udf_status udf_append_text(udf_context *cx, udf_string *out, const udf_type *type,
                                        const void *value);

// Fails, naming `parameter`, if `value` holds a null where `to_type` allows none. The two types
// have the same shape.
UDF_MUST_USE udf_status udf_require_no_nulls(udf_context *cx, const udf_type *from_type,
                                             const void *value, const udf_type *to_type,
                                             udf_str parameter);

#endif
