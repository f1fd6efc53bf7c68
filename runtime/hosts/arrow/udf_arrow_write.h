// udf_arrow_write.h: builds Arrow arrays and schemas from the language's values and types.
//
// An array is built in place, and is fit to release at every step. Its memory comes from malloc,
// not from a context, since its new owner may release it on any thread after the call has closed.
#ifndef UDF_ARROW_WRITE_H
#define UDF_ARROW_WRITE_H
#include "udf.h"
#include "udf_arrow_abi.h"

// After an error in either of these two there is nothing to release.
udf_status udf_arrow_schema_make(udf_context *cx, struct ArrowSchema *schema, const udf_type *type,
                                 const char *name, bool nullable);

// The same, where timestamps are instants to be shown in a zone, unless that is NULL.
udf_status udf_arrow_schema_in_zone(udf_context *cx, struct ArrowSchema *schema,
                                    const udf_type *type, const char *name, bool nullable,
                                    const char *zone);
udf_status udf_arrow_array_make(udf_context *cx, struct ArrowArray *array, const udf_type *type);

// Makes room for this many rows in all, which spares moving them as they come.
udf_status udf_arrow_reserve(udf_context *cx, struct ArrowArray *array, size_t rows);

// Adds a value, or a null for NULL.
udf_status udf_arrow_append(udf_context *cx, struct ArrowArray *array, const void *value);

// Adds `count` whole values that lie side by side.
udf_status udf_arrow_append_all(udf_context *cx, struct ArrowArray *array, const void *values,
                                const bool *present, size_t count);

// Where values can be written ahead of udf_arrow_append_all, which then copies nothing; or NULL
// if Arrow lays this type out otherwise. There must be room for them.
void *udf_arrow_end(struct ArrowArray *array);

#endif
