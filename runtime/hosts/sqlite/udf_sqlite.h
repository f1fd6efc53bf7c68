// udf_sqlite.h: a module as a loadable SQLite extension. A udf becomes a scalar function, a udaf an
// aggregate that also works with OVER, and a udtf a table-valued function.
#ifndef UDF_SQLITE_H
#define UDF_SQLITE_H
#include "udf_offered.h"

struct sqlite3;
struct sqlite3_api_routines;

typedef int udf_sqlite_entry_point(struct sqlite3 *db, char **error,
                                   const struct sqlite3_api_routines *api);
udf_sqlite_entry_point sqlite3_extension_init;

// Its body.
int udf_sqlite_load(struct sqlite3 *db, char **error, const struct sqlite3_api_routines *api,
                    const udf_offered *offered);

#endif
