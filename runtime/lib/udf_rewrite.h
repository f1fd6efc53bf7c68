// udf_rewrite.h: the library's functions that build a new string from others; spec/std documents
// each.
#ifndef UDF_REWRITE_H
#define UDF_REWRITE_H
#include "udf.h"

udf_status udf_reverse(udf_context *cx, udf_str text, udf_string *result);
udf_status udf_repeat(udf_context *cx, udf_str text, int32_t count, udf_string *result);
udf_status udf_replace(udf_context *cx, udf_str text, udf_str search, udf_str replacement,
                       udf_string *result);
udf_status udf_translate(udf_context *cx, udf_str text, udf_str from, udf_str to,
                         udf_string *result);
udf_status udf_from_code_point(udf_context *cx, int32_t code, udf_string *result);

udf_status udf_lpad(udf_context *cx, udf_str text, int32_t length, udf_str pad, udf_string *result);
udf_status udf_rpad(udf_context *cx, udf_str text, int32_t length, udf_str pad, udf_string *result);

// Appends `size` bytes of `pattern` over and over. The pattern is not empty unless `size` is 0.
UDF_MUST_USE udf_status udf_append_cycle(udf_context *cx, udf_string *out, udf_str pattern,
                                         size_t size);

#endif
