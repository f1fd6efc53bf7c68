// udf_sqlite_constant.h: the `const` arguments of one place in a running statement.
#ifndef UDF_SQLITE_CONSTANT_H
#define UDF_SQLITE_CONSTANT_H
#include "udf_sqlite_site.h"

// Fails if the bound call's differ from those in `constants`, which has one for each argument.
UDF_MUST_USE udf_status udf_sqlite_check_constants(udf_context *cx, udf_constant *constants,
                                                   const udf_call *call);

// The same for the place that `out` belongs to, whose constants last until the statement ends.
UDF_MUST_USE udf_status udf_sqlite_check_place(udf_site *site, sqlite3_context *out,
                                               const udf_call *call);

#endif
