// udf_sqlite_aggregate.h: a udaf as an aggregate and window function. Its user data is a udf_site.
#ifndef UDF_SQLITE_AGGREGATE_H
#define UDF_SQLITE_AGGREGATE_H
#include "udf_sqlite_site.h"

void udf_sqlite_step(sqlite3_context *out, int count, sqlite3_value **values);
void udf_sqlite_inverse(sqlite3_context *out, int count, sqlite3_value **values);
void udf_sqlite_value(sqlite3_context *out);
void udf_sqlite_final(sqlite3_context *out);

#endif
