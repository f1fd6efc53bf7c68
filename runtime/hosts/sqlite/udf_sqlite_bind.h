// udf_sqlite_bind.h: SQLite has no types when it plans, and only four kinds of value. So an erased
// function is bound ahead of time for every choice of those, and the values pick among the results.
#ifndef UDF_SQLITE_BIND_H
#define UDF_SQLITE_BIND_H
#include "udf_bind.h"

// Whether that can be done for this many arguments: no more than four types may be open, and none
// may be a struct's other fields, a table's other columns or one that a string names.
bool udf_sqlite_can_bind(const udf_function *erased, size_t count);

// Appends a pointer to each function to `functions`.
UDF_MUST_USE udf_status udf_sqlite_bind_all(udf_context *cx, udf_types *pool,
                                            const udf_function *erased, size_t count,
                                            udf_string *functions);

#endif
