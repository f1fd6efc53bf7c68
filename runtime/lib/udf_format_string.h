// udf_format_string.h: the library's format_string, which follows java.util.Formatter.
#ifndef UDF_FORMAT_STRING_H
#define UDF_FORMAT_STRING_H
#include "udf.h"

// Adds a value, or NULL for null, to a list of arguments. The list is a binary, since no type of
// the language holds values of mixed types.
udf_status udf_pack_argument(udf_context *cx, udf_string *arguments, const udf_type *type,
                             const void *value);

udf_status udf_format_string(udf_context *cx, udf_str format, udf_str arguments,
                             udf_string *result);

#endif
