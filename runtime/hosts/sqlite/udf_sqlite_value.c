// udf_sqlite_value.c: checks and converts arguments, and hands over results.
#include "udf_sqlite_value.h"

#include "udf_ascii.h"
#include "udf_cast.h"
#include "udf_error.h"
#include "udf_json_read.h"
#include "udf_json_write.h"
#include "udf_scalar_text.h"

const char *udf_cell_kind_name(const udf_cell *cell) {
  static const char *const names[] = {[SQLITE_INTEGER] = "INTEGER",
                                      [SQLITE_FLOAT] = "REAL",
                                      [SQLITE_TEXT] = "TEXT",
                                      [SQLITE_BLOB] = "BLOB",
                                      [SQLITE_NULL] = "NULL"};
  return names[cell->kind];
}

bool udf_cell_kind_suits(const udf_cell *cell, const udf_type *type) {
  udf_kind kind = type->kind;
  switch (cell->kind) {
  case SQLITE_INTEGER: return kind >= UDF_BOOLEAN && kind <= UDF_DECIMAL;
  case SQLITE_FLOAT: return kind >= UDF_FLOAT && kind <= UDF_DECIMAL;
  case SQLITE_TEXT: return kind >= UDF_DECIMAL && kind != UDF_BINARY;
  case SQLITE_BLOB: return kind == UDF_BINARY;
  default: return true;
  }
}

// ---- The shape of JSON ----

static bool next_suits(udf_json_cursor *cursor, const udf_type *type);

// A map has one type for every member.
static const udf_type *member_type(const udf_type *type, const udf_json_token *key) {
  if (type->kind == UDF_MAP) return type->fields[1].type;
  for (size_t i = 0; i < type->field_count; i++) {
    const char *name = type->fields[i].name;
    if (udf_equal_ignoring_case(key->text, udf_str_of(name, strlen(name))))
      return type->fields[i].type;
  }
  return NULL;
}

static bool parts_suit(udf_json_cursor *cursor, const udf_type *type) {
  if (type->kind == UDF_ARRAY) {
    while (udf_json_next_element(cursor))
      if (!next_suits(cursor, type->fields[0].type)) return false;
    return true;
  }
  for (udf_json_token key; udf_json_next_member(cursor, &key);) {
    const udf_type *member = member_type(type, &key);
    if (!member || !next_suits(cursor, member)) return false;
  }
  return true;
}

static bool next_suits(udf_json_cursor *cursor, const udf_type *type) {
  udf_kind kind = type->kind;
  udf_json_kind found = udf_json_peek(cursor);
  if (kind >= UDF_ARRAY && found == (kind == UDF_ARRAY ? UDF_JSON_ARRAY : UDF_JSON_OBJECT))
    return udf_json_enter(cursor, found) && parts_suit(cursor, type);
  udf_json_token token;
  if (!udf_json_take(cursor, &token)) return false;
  switch (found) {
  case UDF_JSON_BOOLEAN: return kind == UDF_BOOLEAN;
  case UDF_JSON_NUMBER: return kind <= UDF_DECIMAL;
  case UDF_JSON_STRING: // NaN and the infinities are written in quotes.
    return (kind >= UDF_DECIMAL && kind < UDF_ARRAY) ||
           (kind == UDF_DOUBLE && token.text.size &&
            udf_ascii_is_letter(token.text.data[token.text.size - 1]));
  default: return found == UDF_JSON_NULL;
  }
}

bool udf_cell_shape_suits(const udf_cell *cell, const udf_type *type) {
  if (cell->kind != SQLITE_TEXT || type->kind < UDF_ARRAY) return true;
  if (udf_utf8_valid_size(cell->bytes) != cell->bytes.size) return false;
  udf_json_cursor cursor = udf_json_start(cell->bytes, UDF_JSON_NON_FINITE);
  return next_suits(&cursor, type);
}

// ---- Arguments ----

static udf_status name_parameter(udf_context *cx, const udf_parameter *parameter) {
  if (udf_error_is_fatal(cx)) return UDF_ERROR;
  return udf_fail(cx, "the argument for `%s`: %s", parameter->name, cx->error.message);
}

static udf_status from_integer(udf_context *cx, int64_t number, const udf_parameter *parameter,
                               const udf_type *type, void *value) {
  if (type->kind >= UDF_FLOAT)
    return udf_cast(cx, &udf_type_bigint, &number, type, value) ? name_parameter(cx, parameter)
                                                                : UDF_OK;
  if (type->kind == UDF_BOOLEAN ? (*(bool *)value = number) == number
                                : udf_store_integer(type->kind, number, value))
    return UDF_OK;
  return udf_fail_out_of_range(cx, number, type, parameter);
}

// A cast would take a Julian day for a year, and drop whatever follows a date.
static bool is_spelt_in_full(udf_str text, udf_kind kind) {
  size_t at = 0, dashes = 0;
  for (; at < text.size && (udf_ascii_is_digit(text.data[at]) || text.data[at] == '-' ||
                            (at == 0 && text.data[at] == '+'));
       at++)
    dashes += at > 0 && text.data[at] == '-';
  return kind == UDF_DECIMAL || (dashes == 2 && (kind == UDF_TIMESTAMP || at == text.size));
}

static udf_status from_text(udf_context *cx, udf_str text, const udf_parameter *parameter,
                            const udf_type *type, void *value) {
  if (udf_require_utf8(cx, text, parameter)) return UDF_ERROR;
  if (type->kind >= UDF_ARRAY)
    return udf_json_read(cx, text, type, value, NULL) ? name_parameter(cx, parameter) : UDF_OK;
  if (is_spelt_in_full(text, type->kind) && udf_parse_scalar(type, text, value)) return UDF_OK;
  return udf_fail(cx, "the argument for `%s` is '%.*s', which is no %s", parameter->name,
                  UDF_QUOTE(text), type->name);
}

static udf_status convert(udf_context *cx, const udf_cell *cell, const udf_parameter *parameter,
                          const udf_type *type, void *value) {
  if (!udf_cell_kind_suits(cell, type))
    return udf_fail(cx, "the argument for `%s` is %s, where %s is expected", parameter->name,
                    udf_cell_kind_name(cell), type->name);
  if (cell->kind == SQLITE_INTEGER) return from_integer(cx, cell->integer, parameter, type, value);
  if (cell->kind == SQLITE_TEXT) return from_text(cx, cell->bytes, parameter, type, value);
  return udf_cast(cx, &udf_type_double, &cell->real, type, value) ? name_parameter(cx, parameter)
                                                                  : UDF_OK;
}

udf_status udf_cells_bind(udf_context *cx, udf_call *call, const udf_cell *cells) {
  for (size_t i = 0; i < call->count; i++) {
    if (udf_cell_give(call, i, &cells[i])) continue;
    if (convert(cx, &cells[i], udf_argument_parameter(call->function, i), call->types[i],
                call->storage[i]))
      return UDF_ERROR;
    call->given[i] = call->storage[i];
  }
  return udf_call_bind(cx, call);
}

// ---- Results ----

// SQLite takes a null pointer for a null value, even with a size of 0.
static void result_text(sqlite3_context *out, udf_str text) {
  sqlite3_result_text64(out, text.size ? text.data : "", text.size, SQLITE_TRANSIENT, SQLITE_UTF8);
}

static void result_blob(sqlite3_context *out, udf_str bytes) {
  sqlite3_result_blob64(out, bytes.size ? bytes.data : "", bytes.size, SQLITE_TRANSIENT);
}

// Out of line, or every result would pay for its registers.
__attribute__((noinline)) static udf_status result_spelt(udf_context *cx, sqlite3_context *out,
                                                         const udf_type *type, const void *value,
                                                         udf_string *scratch) {
  bool nested = type->kind >= UDF_ARRAY;
  scratch->text.size = 0;
  if ((nested ? udf_json_append : udf_append_text)(cx, scratch, type, value)) return UDF_ERROR;
  result_text(out, scratch->text);
  if (nested) sqlite3_result_subtype(out, UDF_SQLITE_JSON_SUBTYPE);
  return UDF_OK;
}

udf_status udf_sqlite_result(udf_context *cx, sqlite3_context *out, const udf_type *type,
                             const void *value, udf_string *scratch) {
  switch (value ? type->kind : UDF_VOID) {
  case UDF_VOID: sqlite3_result_null(out); break;
  case UDF_BOOLEAN: sqlite3_result_int(out, *(const bool *)value); break;
  case UDF_TINYINT: sqlite3_result_int(out, *(const int8_t *)value); break;
  case UDF_SMALLINT: sqlite3_result_int(out, *(const int16_t *)value); break;
  case UDF_INT: sqlite3_result_int(out, *(const int32_t *)value); break;
  case UDF_BIGINT: sqlite3_result_int64(out, *(const int64_t *)value); break;
  case UDF_FLOAT: sqlite3_result_double(out, *(const float *)value); break;
  case UDF_DOUBLE: sqlite3_result_double(out, *(const double *)value); break;
  case UDF_STRING: result_text(out, *(const udf_str *)value); break;
  case UDF_BINARY: result_blob(out, *(const udf_str *)value); break;
  default: return result_spelt(cx, out, type, value, scratch);
  }
  return UDF_OK;
}
