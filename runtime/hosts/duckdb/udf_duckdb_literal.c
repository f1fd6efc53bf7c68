// udf_duckdb_literal.c: [1, 2], {'name': 'x'} and {'key'='value'}, with every scalar inside quoted.
#include "udf_duckdb_literal.h"

#include <stdio.h>

#include "udf_records.h"
#include "udf_scalar_text.h"
#include "udf_string.h"

static udf_status put(udf_context *cx, udf_string *out, const char *text) {
  return udf_string_append(cx, out, udf_str_of(text, strlen(text)));
}

static udf_status put_escaped(udf_context *cx, udf_string *out, udf_str text) {
  if (udf_string_reserve(cx, out, 2 * text.size)) return UDF_ERROR;
  char *end = udf_string_end(out);
  for (size_t i = 0; i < text.size; i++) {
    if (text.data[i] == '\'' || text.data[i] == '\\') *end++ = '\\';
    *end++ = text.data[i];
  }
  out->text.size = (size_t)(end - out->text.data);
  return UDF_OK;
}

static udf_status put_bytes(udf_context *cx, udf_string *out, udf_str bytes, bool quoted) {
  for (size_t i = 0; i < bytes.size; i++) {
    char escape[sizeof "\\\\xff"];
    (void)snprintf(escape, sizeof escape, "\\\\x%02x", (uint8_t)bytes.data[i]);
    if (put(cx, out, escape + !quoted)) return UDF_ERROR;
  }
  return UDF_OK;
}

static udf_status put_scalar(udf_context *cx, udf_string *out, const udf_type *type,
                             const void *value, bool quoted) {
  if (type->kind == UDF_BINARY) return put_bytes(cx, out, *(const udf_str *)value, quoted);
  if (type->kind == UDF_STRING)
    return (quoted ? put_escaped : udf_string_append)(cx, out, *(const udf_str *)value);
  char text[UDF_SCALAR_TEXT_SIZE];
  size_t size = udf_format_scalar(type, value, text);
  bool has_plus = text[0] == '+'; // As a year after 9999 has.
  return udf_string_append(cx, out, udf_str_of(text + has_plus, size - has_plus));
}

static udf_status put_part(udf_context *cx, udf_string *out, const udf_type *type,
                           const void *value) {
  if (!value || type->kind == UDF_VOID) return put(cx, out, "NULL");
  if (type->kind >= UDF_ARRAY) return udf_duckdb_spell(cx, out, type, value);
  return put(cx, out, "'") || put_scalar(cx, out, type, value, true) ? UDF_ERROR
                                                                     : put(cx, out, "'");
}

// Its fields have no names, as in ROW(1, 2).
static bool is_tuple(const udf_type *type) { return type->field_count && !*type->fields[0].name; }

static udf_status put_field(udf_context *cx, udf_string *out, const udf_type *type, size_t index,
                            const void *value) {
  const udf_field *field = &type->fields[index];
  if (index && put(cx, out, type->kind == UDF_MAP ? "=" : ", ")) return UDF_ERROR;
  if (type->kind == UDF_STRUCT && !is_tuple(type) &&
      (put_part(cx, out, &udf_type_string, &(udf_str){field->name, strlen(field->name)}) ||
       put(cx, out, ": ")))
    return UDF_ERROR;
  return put_part(cx, out, field->type, value);
}

udf_status udf_duckdb_spell(udf_context *cx, udf_string *out, const udf_type *type,
                            const void *value) {
  if (type->kind < UDF_ARRAY) return put_scalar(cx, out, type, value, false);
  const char *brackets = type->kind == UDF_ARRAY ? "[]" : is_tuple(type) ? "()" : "{}";
  udf_records records = udf_records_of(type, value);
  size_t count = 0;
  if (udf_string_append(cx, out, udf_str_of(brackets, 1))) return UDF_ERROR;
  for (const void *record; (record = udf_records_next(&records));) {
    if (count++ && put(cx, out, ", ")) return UDF_ERROR;
    for (size_t i = 0; i < type->field_count; i++)
      if (put_field(cx, out, type, i, udf_field_get(&type->fields[i], record))) return UDF_ERROR;
  }
  return put(cx, out, brackets + 1);
}

udf_status udf_duckdb_spell_row(udf_context *cx, udf_string *out, const udf_type *type,
                                const void *const *columns) {
  if (put(cx, out, "{")) return UDF_ERROR;
  for (size_t i = 0; i < type->field_count; i++)
    if (put_field(cx, out, type, i, columns[i])) return UDF_ERROR;
  return put(cx, out, "}");
}
