// udf_duckdb_literal.h: a value as the text that DuckDB casts to it. The C API fixes a function's
// result type when it is registered, so one that follows the arguments' travels this way.
#ifndef UDF_DUCKDB_LITERAL_H
#define UDF_DUCKDB_LITERAL_H
#include "udf.h"

// Appends a whole result, which is not null.
UDF_MUST_USE udf_status udf_duckdb_spell(udf_context *cx, udf_string *out, const udf_type *type,
                                         const void *value);

// Appends a struct that is inside a list. Each of `columns` is NULL for null.
UDF_MUST_USE udf_status udf_duckdb_spell_row(udf_context *cx, udf_string *out, const udf_type *type,
                                             const void *const *columns);

#endif
