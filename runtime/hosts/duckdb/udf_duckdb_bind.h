// udf_duckdb_bind.h: signatures that take any type. The stable API tells a function nothing while a
// query is planned, so these bind when they see a chunk, and keep what they have bound.
#ifndef UDF_DUCKDB_BIND_H
#define UDF_DUCKDB_BIND_H
#include "udf_duckdb_worker.h"

// The signature to call for the chunk's types, or with no chunk for nulls. One that is not open is
// its own. Reports to DuckDB and gives NULL if nothing fits.
udf_signature *udf_signature_for(udf_signature *signature, duck_chunk chunk, duck_info info,
                                 duck_report *report);

#endif
