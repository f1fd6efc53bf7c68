// udf_sqlite_table.h: a udtf as a table-valued function.
#ifndef UDF_SQLITE_TABLE_H
#define UDF_SQLITE_TABLE_H
#include "udf_sqlite_site.h"

// Its client data is a udf_site, whose overloads all have the same column names.
extern const sqlite3_module udf_sqlite_table;

#endif
