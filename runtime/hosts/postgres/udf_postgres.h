// udf_postgres.h: a module as a PostgreSQL extension. A udf becomes a function, a udtf a
// set-returning function, and a udaf the support functions of an aggregate.
#ifndef UDF_POSTGRES_H
#define UDF_POSTGRES_H
#include "udf_postgres_aggregate.h"

Datum udf_postgres_call(FunctionCallInfo fcinfo, const udf_function *function);
Datum udf_postgres_rows(FunctionCallInfo fcinfo, const udf_function *function);

// Defines `symbol`, for the extension's script to name, as udf_postgres_PART over one function.
#define UDF_POSTGRES_ENTRY(symbol, part, function)                                                 \
  PG_FUNCTION_INFO_V1(symbol);                                                                     \
  Datum symbol(PG_FUNCTION_ARGS) { return udf_postgres_##part(fcinfo, function); }

#endif
