// udf_sqlite_log.h: rows of arguments, kept for longer than SQLite keeps its values.
// Every row of a log has the same number of cells, `count`.
#ifndef UDF_SQLITE_LOG_H
#define UDF_SQLITE_LOG_H
#include "udf_sqlite_value.h"

// All zeros is empty.
typedef struct udf_log {
  udf_string cells, bytes;
} udf_log;

UDF_MUST_USE udf_status udf_log_add(udf_context *cx, udf_log *log, const udf_cell *cells,
                                    size_t count);

// Fills `cells` with a row, whose bytes last until the log next changes.
void udf_log_get(const udf_log *log, size_t row, udf_cell *cells, size_t count);

// Removes the first `rows` rows.
void udf_log_forget(udf_log *log, size_t rows, size_t count);
void udf_log_drop(udf_context *cx, udf_log *log);

#endif
