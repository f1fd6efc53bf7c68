// udf_sqlite_value.h: between SQLite's five kinds of value and our types.
//
// Booleans are 0 and 1. Decimals, dates and timestamps are text, and nested values are JSON text.
// SQLite's own accessors turn anything into anything; here a value of the wrong kind is an error.
#ifndef UDF_SQLITE_VALUE_H
#define UDF_SQLITE_VALUE_H
#include <sqlite3ext.h>

#include "udf_ascii.h"
#include "udf_call.h"

SQLITE_EXTENSION_INIT3

// What SQLite's JSON functions mark their results with.
enum { UDF_SQLITE_JSON_SUBTYPE = 'J' };

// One argument as SQLite gave it.
typedef struct udf_cell {
  int kind;     // SQLITE_INTEGER and so on.
  bool is_json; // Set only where it decides between overloads.
  union {
    int64_t integer;
    double real;
    udf_str bytes;
  };
} udf_cell;

static inline bool udf_cell_has_bytes(const udf_cell *cell) {
  return cell->kind == SQLITE_TEXT || cell->kind == SQLITE_BLOB;
}

// Text and blobs are borrowed. False if SQLite runs out of memory.
static inline bool udf_cell_read(udf_cell *cell, sqlite3_value *value) {
  int kind = cell->kind = sqlite3_value_type(value);
  cell->is_json = false;
  if (kind == SQLITE_INTEGER) {
    cell->integer = sqlite3_value_int64(value);
  } else if (kind == SQLITE_FLOAT) {
    cell->real = sqlite3_value_double(value);
  } else if (kind != SQLITE_NULL) {
    cell->bytes.data = kind == SQLITE_TEXT ? sqlite3_value_text(value) : sqlite3_value_blob(value);
    cell->bytes.size = (size_t)sqlite3_value_bytes(value);
    return cell->bytes.data || (kind == SQLITE_BLOB && cell->bytes.size == 0);
  }
  return true;
}

const char *udf_cell_kind_name(const udf_cell *cell);

// Whether values of the cell's kind can be of this type at all. Null can.
bool udf_cell_kind_suits(const udf_cell *cell, const udf_type *type);

// Whether JSON text has strings, numbers and members just where the type has.
bool udf_cell_shape_suits(const udf_cell *cell, const udf_type *type);

// Makes the cell a call's argument if that takes no more than a check.
static inline bool udf_cell_give(udf_call *call, size_t index, const udf_cell *cell) {
  udf_kind kind = call->types[index]->kind;
  void *value = call->storage[index];
  call->given[index] = value;
  switch (cell->kind) {
  case SQLITE_INTEGER:
    if (kind >= UDF_TINYINT && kind <= UDF_BIGINT)
      return udf_store_integer(kind, cell->integer, value);
    if (kind == UDF_DOUBLE) *(double *)value = (double)cell->integer;
    return kind == UDF_DOUBLE;
  case SQLITE_FLOAT:
    if (kind == UDF_DOUBLE) *(double *)value = cell->real;
    return kind == UDF_DOUBLE;
  case SQLITE_NULL: call->given[index] = NULL; return true;
  default:
    if (kind != (cell->kind == SQLITE_TEXT ? UDF_STRING : UDF_BINARY)) return false;
    ((udf_string *)value)->text = cell->bytes;
    return kind == UDF_BINARY || udf_is_ascii(cell->bytes) ||
           udf_utf8_valid_size(cell->bytes) == cell->bytes.size;
  }
}

// The short way for the usual row, whose values need no converting and no filling in. False if the
// row has to go through cells.
static inline bool udf_values_give(udf_call *call, size_t count, sqlite3_value **values) {
  if (UDF_UNLIKELY(!call->function || call->count != count || call->arguments != call->given))
    return false;
  for (size_t i = 0; i < count; i++) {
    udf_cell cell;
    if (UDF_UNLIKELY(!udf_cell_read(&cell, values[i]) || !udf_cell_give(call, i, &cell)))
      return false;
  }
  return true;
}

// Makes `cells` the arguments of an open call, and binds them. Strings borrow from the cells.
UDF_MUST_USE udf_status udf_cells_bind(udf_context *cx, udf_call *call, const udf_cell *cells);

// Gives SQLite a result, which is NULL for null. `scratch` keeps its buffer.
UDF_MUST_USE udf_status udf_sqlite_result(udf_context *cx, sqlite3_context *out,
                                          const udf_type *type, const void *value,
                                          udf_string *scratch);

#endif
