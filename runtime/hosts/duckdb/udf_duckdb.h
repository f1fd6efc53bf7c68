// udf_duckdb.h: a module as a DuckDB extension. For a function `f` it registers:
//
//   udf    f         a vectorised scalar function
//   udtf   f         a scalar function that returns the rows as a list of structs
//   udaf   udfc_f    a parallel aggregate, and from DuckDB 2 on also under its own name
//          f_list    a scalar function that aggregates lists
//
// The rest is macros, in the script that `udfc build` writes beside the extension: the C API has no
// table function that takes columns, and DuckDB 1 crashes when an aggregate from that API is given
// ORDER BY or a whole-partition window. So there `f` is a macro that refuses both.
#ifndef UDF_DUCKDB_H
#define UDF_DUCKDB_H
#include "udf_duckdb_api.h"
#include "udf_offered.h"

#define UDF_DUCKDB_AGGREGATE_PREFIX "udfc_"
#define UDF_DUCKDB_LIST_SUFFIX "_list"
enum { UDF_DUCKDB_NAME_LIMIT = 200 };

// The body of the extension's NAME_init_c_api.
bool udf_duckdb_load(duck_info info, const duck_access *access, const udf_offered *offered);

#endif
