// udf_duckdb_scalar.h: all that DuckDB sees as a scalar function: a udf, a udtf that returns its
// rows as a list, and a udaf over lists.
#ifndef UDF_DUCKDB_SCALAR_H
#define UDF_DUCKDB_SCALAR_H
#include "udf_duckdb_worker.h"

// Adds a copy of `model` to a set of scalar functions. False on a failure.
bool udf_duckdb_add_scalar(duck_set set, const char *name, const udf_signature *model);

// Adds the function that takes the boxed answers of this aggregate, and a null for no rows.
bool udf_duckdb_add_unboxing(duck_set set, const char *name, const udf_signature *model);

#endif
