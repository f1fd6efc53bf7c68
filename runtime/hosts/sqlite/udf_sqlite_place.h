// udf_sqlite_place.h: one call in a running statement, which keeps its `const` arguments and its
// side files as they were on its first row.
#ifndef UDF_SQLITE_PLACE_H
#define UDF_SQLITE_PLACE_H
#include "udf_sqlite_site.h"

// Comes before a row is bound, where side files may have changed since the last statement.
UDF_MUST_USE udf_status udf_sqlite_enter_place(udf_site *site, sqlite3_context *out, size_t count);

// Fails if the bound call's differ from those in `constants`, which has one for each argument.
UDF_MUST_USE udf_status udf_sqlite_check_constants(udf_context *cx, udf_constant *constants,
                                                   const udf_call *call);

// The same for the place that `out` belongs to, whose constants last until the statement ends.
UDF_MUST_USE udf_status udf_sqlite_check_place(udf_site *site, sqlite3_context *out,
                                               const udf_call *call);

#endif
