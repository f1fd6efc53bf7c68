// udf_postgres_aggregate.h: the support functions of an aggregate, whose state type is `internal`.
#ifndef UDF_POSTGRES_AGGREGATE_H
#define UDF_POSTGRES_AGGREGATE_H
#include "udf_postgres_site.h"

Datum udf_postgres_step(FunctionCallInfo fcinfo, const udf_function *function);
Datum udf_postgres_final(FunctionCallInfo fcinfo, const udf_function *function);

// These three let parallel workers share the rows.
Datum udf_postgres_combine(FunctionCallInfo fcinfo, const udf_function *function);
Datum udf_postgres_serialize(FunctionCallInfo fcinfo, const udf_function *function);
Datum udf_postgres_deserialize(FunctionCallInfo fcinfo, const udf_function *function);

#endif
