// udf_duckdb_type.h: our types for those of a caller's vectors, when a parameter takes any.
#ifndef UDF_DUCKDB_TYPE_H
#define UDF_DUCKDB_TYPE_H
#include "udf_duckdb_api.h"
#include "udf_types.h"

// NULL, with the error recorded, if there is no such type. One that is `for_reading` may be
// foreign, or have foreign parts.
UDF_MUST_USE const udf_type *udf_duckdb_type_of(udf_context *cx, udf_types *pool,
                                                duck_vector vector, bool for_reading);

// A foreign type is one that DuckDB stores in its own way: an unsigned integer, an enum, a UUID, a
// timestamp in another unit, or an array whose length is fixed, which is then its `precision`.
static inline bool udf_duckdb_is_foreign(const udf_type *type) {
  return type->kind < UDF_ARRAY ? type->stride != 0
                                : type->kind == UDF_ARRAY && type->precision != 0;
}

// Overwrites `value` with one row of a vector of foreign scalars.
UDF_MUST_USE udf_status udf_duckdb_read_foreign(udf_context *cx, const udf_type *type,
                                                const void *data, uint64_t row, void *value);

#endif
