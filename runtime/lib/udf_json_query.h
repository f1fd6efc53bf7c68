// udf_json_query.h: the library's functions that look inside JSON text; spec/std documents each.
#ifndef UDF_JSON_QUERY_H
#define UDF_JSON_QUERY_H
#include "udf.h"

udf_status udf_get_json_object(udf_context *cx, udf_str json, udf_str path, udf_string *result,
                               bool *has_result);
udf_status udf_json_field(udf_context *cx, udf_str json, udf_str key, udf_string *result,
                          bool *has_result);

// The kind of the value that `json` starts with, or empty if that is not JSON. With `whole`,
// nothing may follow the value.
udf_str udf_json_type(udf_str json, bool whole);

// Steps through a valid array or object. `*offset` is 0 at first. An element's key is empty.
udf_status udf_json_next_entry(udf_context *cx, udf_str json, int64_t *offset, udf_string *key,
                               udf_string *value, bool *result);

#endif
