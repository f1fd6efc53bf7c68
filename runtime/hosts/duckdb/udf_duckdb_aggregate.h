// udf_duckdb_aggregate.h: a udaf as one of DuckDB's parallel aggregates.
#ifndef UDF_DUCKDB_AGGREGATE_H
#define UDF_DUCKDB_AGGREGATE_H
#include "udf_duckdb_worker.h"

// Adds a copy of `model` to a set of aggregates. False on a failure.
bool udf_duckdb_add_aggregate(duck_set set, const char *name, const udf_signature *model);

#endif
