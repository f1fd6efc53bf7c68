// udf_sqlite_log.c: cells side by side in one buffer, and their text and blobs in another.
//
// The second buffer moves as it grows, so a stored cell has its bytes' offset in `integer`, which
// overlays their pointer and leaves their size alone.
#include "udf_sqlite_log.h"

#include "udf_string.h"

static udf_cell *stored_cells(const udf_log *log) { return (udf_cell *)log->cells.text.data; }

udf_status udf_log_add(udf_context *cx, udf_log *log, const udf_cell *cells, size_t count) {
  if (udf_string_reserve(cx, &log->cells, count * sizeof *cells)) return UDF_ERROR;
  udf_cell *stored = (udf_cell *)udf_string_end(&log->cells);
  for (size_t i = 0; i < count; i++) {
    stored[i] = cells[i];
    if (!udf_cell_has_bytes(&cells[i])) continue;
    stored[i].integer = (int64_t)log->bytes.text.size;
    if (udf_string_append(cx, &log->bytes, cells[i].bytes)) return UDF_ERROR;
  }
  log->cells.text.size += count * sizeof *cells;
  return UDF_OK;
}

void udf_log_get(const udf_log *log, size_t row, udf_cell *cells, size_t count) {
  for (size_t i = 0; i < count; i++) {
    cells[i] = stored_cells(log)[row * count + i];
    if (udf_cell_has_bytes(&cells[i]))
      cells[i].bytes.data = log->bytes.text.data + cells[i].integer;
  }
}

static void cut_front(udf_string *buffer, size_t size) {
  if (size == 0) return;
  buffer->text.size -= size;
  memmove((char *)buffer->text.data, buffer->text.data + size, buffer->text.size);
}

void udf_log_forget(udf_log *log, size_t rows, size_t count) {
  udf_cell *stored = stored_cells(log);
  size_t gone = rows * count, gone_bytes = 0;
  for (size_t i = 0; i < log->cells.text.size / sizeof *stored; i++) {
    if (!udf_cell_has_bytes(&stored[i])) continue;
    if (i < gone)
      gone_bytes += stored[i].bytes.size;
    else
      stored[i].integer -= (int64_t)gone_bytes;
  }
  cut_front(&log->cells, gone * sizeof *stored);
  cut_front(&log->bytes, gone_bytes);
}

void udf_log_drop(udf_context *cx, udf_log *log) {
  udf_string_drop(cx, &log->cells);
  udf_string_drop(cx, &log->bytes);
}
