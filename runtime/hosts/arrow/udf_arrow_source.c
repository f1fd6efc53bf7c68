// udf_arrow_source.c: matches Arrow schemas with the language's types.
#include "udf_arrow_source.h"

#include <stdlib.h>

#include "udf_ascii.h"
#include "udf_call.h"
#include "udf_memory.h"
#include "udf_string.h"

enum { NO_FIT = -1, WIDENING = 1, CHANGE_OF_KIND = 10, NARROWING = 100 };

static const struct {
  const char *code; // One that ends in a colon is followed by parameters.
  udf_arrow_format format;
} formats[] = {
    {"n", {.layout = UDF_ARROW_NULL, .kind = UDF_VOID}},
    {"b", {.layout = UDF_ARROW_BITS, .kind = UDF_BOOLEAN}},
    {"c", {UDF_ARROW_SIGNED, UDF_TINYINT, .width = 1}},
    {"s", {UDF_ARROW_SIGNED, UDF_SMALLINT, .width = 2}},
    {"i", {UDF_ARROW_SIGNED, UDF_INT, .width = 4}},
    {"l", {UDF_ARROW_SIGNED, UDF_BIGINT, .width = 8}},
    {"C", {UDF_ARROW_UNSIGNED, UDF_SMALLINT, .width = 1}},
    {"S", {UDF_ARROW_UNSIGNED, UDF_INT, .width = 2}},
    {"I", {UDF_ARROW_UNSIGNED, UDF_BIGINT, .width = 4}},
    {"L", {UDF_ARROW_UNSIGNED, UDF_BIGINT, .width = 8}},
    {"f", {UDF_ARROW_FLOATING, UDF_FLOAT, .width = 4}},
    {"g", {UDF_ARROW_FLOATING, UDF_DOUBLE, .width = 8}},
    {"d:", {UDF_ARROW_DECIMAL, UDF_DECIMAL, .width = 16}},
    {"tdD", {UDF_ARROW_SIGNED, UDF_DATE, .width = 4}},
    {"tdm", {UDF_ARROW_SIGNED, UDF_DATE, .width = 8, .multiple = -86400000}},
    {"tss:", {UDF_ARROW_SIGNED, UDF_TIMESTAMP, .width = 8, .multiple = 1000000}},
    {"tsm:", {UDF_ARROW_SIGNED, UDF_TIMESTAMP, .width = 8, .multiple = 1000}},
    {"tsu:", {UDF_ARROW_SIGNED, UDF_TIMESTAMP, .width = 8}},
    {"tsn:", {UDF_ARROW_SIGNED, UDF_TIMESTAMP, .width = 8, .multiple = -1000}},
    {"u", {UDF_ARROW_BYTES, UDF_STRING, .width = 4}},
    {"U", {UDF_ARROW_BYTES, UDF_STRING, .width = 8}},
    {"vu", {UDF_ARROW_BYTE_VIEWS, UDF_STRING, .width = 16}},
    {"z", {UDF_ARROW_BYTES, UDF_BINARY, .width = 4}},
    {"Z", {UDF_ARROW_BYTES, UDF_BINARY, .width = 8}},
    {"vz", {UDF_ARROW_BYTE_VIEWS, UDF_BINARY, .width = 16}},
    {"w:", {.layout = UDF_ARROW_FIXED_BYTES, .kind = UDF_BINARY}},
    {"+l", {UDF_ARROW_LIST, UDF_ARRAY, .width = 4}},
    {"+L", {UDF_ARROW_LIST, UDF_ARRAY, .width = 8}},
    {"+vl", {UDF_ARROW_LIST_VIEWS, UDF_ARRAY, .width = 4}},
    {"+vL", {UDF_ARROW_LIST_VIEWS, UDF_ARRAY, .width = 8}},
    {"+w:", {.layout = UDF_ARROW_FIXED_LIST, .kind = UDF_ARRAY}},
    {"+m", {UDF_ARROW_LIST, UDF_MAP, .width = 4}},
    {"+s", {.layout = UDF_ARROW_STRUCT, .kind = UDF_STRUCT}},
};

// "PRECISION,SCALE" and perhaps ",BITS".
static udf_arrow_format with_decimal_parameters(udf_arrow_format format, const char *text) {
  char *end = NULL;
  long precision = strtol(text, &end, 10);
  long scale = *end == ',' ? strtol(end + 1, &end, 10) : -1;
  long bits = *end == ',' ? strtol(end + 1, &end, 10) : 128;
  if (precision < 1 || precision > 38 || scale < 0 || scale > precision ||
      (bits != 32 && bits != 64 && bits != 128))
    return (udf_arrow_format){0};
  format.precision = (int)precision;
  format.scale = (int)scale;
  format.width = (size_t)bits / 8;
  return format;
}

static udf_arrow_format format_of(const struct ArrowSchema *schema) {
  for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
    const char *code = formats[i].code;
    size_t size = strlen(code);
    if (strncmp(schema->format, code, code[size - 1] == ':' ? size : size + 1) != 0) continue;
    udf_arrow_format format = formats[i].format;
    const char *parameters = schema->format + size;
    if (format.layout == UDF_ARROW_DECIMAL) return with_decimal_parameters(format, parameters);
    if (format.layout == UDF_ARROW_FIXED_BYTES || format.layout == UDF_ARROW_FIXED_LIST)
      format.width = strtoul(parameters, NULL, 10);
    return format;
  }
  return (udf_arrow_format){0};
}

static bool is_integer(udf_kind kind) { return kind >= UDF_TINYINT && kind <= UDF_BIGINT; }

static int scalar_distance(udf_arrow_format from, const udf_type *type) {
  udf_kind to = type->kind;
  if (from.kind == UDF_DECIMAL && to == UDF_DECIMAL) {
    if (type->scale < from.scale || type->precision - type->scale < from.precision - from.scale)
      return NARROWING;
    return type->precision == from.precision ? 0 : WIDENING;
  }
  if (from.kind == to) return 0;
  if (is_integer(from.kind) && is_integer(to))
    return to > from.kind ? (int)(to - from.kind) : NARROWING + (int)(from.kind - to);
  if (to == UDF_DOUBLE && from.kind == UDF_FLOAT) return WIDENING;
  if (to == UDF_DOUBLE && (is_integer(from.kind) || from.kind == UDF_DECIMAL))
    return CHANGE_OF_KIND;
  if ((to == UDF_FLOAT || to == UDF_DECIMAL) && is_integer(from.kind)) return CHANGE_OF_KIND + 1;
  if (to == UDF_TIMESTAMP && from.kind == UDF_DATE) return WIDENING;
  return to == UDF_BINARY && from.kind == UDF_STRING ? CHANGE_OF_KIND : NO_FIT;
}

static int64_t child_named(const struct ArrowSchema *schema, const char *name) {
  for (int64_t i = 0; i < schema->n_children; i++) {
    const char *found = schema->children[i]->name;
    if (found &&
        udf_equal_ignoring_case(udf_str_of(found, strlen(found)), udf_str_of(name, strlen(name))))
      return i;
  }
  return -1;
}

// The child of `record` that holds a field, or -1. A struct's fields go by name; if the names have
// nothing in common, by position.
static int64_t position_of(const struct ArrowSchema *record, const udf_type *type, size_t field) {
  for (size_t i = 0; type->kind == UDF_STRUCT && i < type->field_count; i++)
    if (child_named(record, type->fields[i].name) >= 0)
      return child_named(record, type->fields[field].name);
  return record->n_children == (int64_t)type->field_count ? (int64_t)field : -1;
}

// The schema whose children are the fields of the type's records, or NULL. A list of pairs serves
// as a map, which is how engines with no such type give one.
static const struct ArrowSchema *record_of(const struct ArrowSchema *schema, const udf_type *type) {
  udf_kind kind = format_of(schema).kind;
  if (type->kind != UDF_MAP) return kind == type->kind ? schema : NULL;
  if ((kind != UDF_MAP && kind != UDF_ARRAY) || schema->n_children != 1) return NULL;
  return format_of(schema->children[0]).kind == UDF_STRUCT ? schema->children[0] : NULL;
}

int udf_arrow_distance(const struct ArrowSchema *schema, const udf_type *type) {
  udf_arrow_format format = format_of(schema);
  if (schema->dictionary)
    return is_integer(format.kind) ? udf_arrow_distance(schema->dictionary, type) : NO_FIT;
  if (format.layout == UDF_ARROW_UNKNOWN) return NO_FIT;
  if (format.layout == UDF_ARROW_NULL) return 0;
  if (type->kind < UDF_ARRAY) return scalar_distance(format, type);

  const struct ArrowSchema *record = record_of(schema, type);
  if (!record) return NO_FIT;
  int total = format.kind == type->kind ? 0 : CHANGE_OF_KIND;
  for (size_t i = 0; i < type->field_count; i++) {
    int64_t position = position_of(record, type, i);
    if (position < 0) return NO_FIT;
    int distance = udf_arrow_distance(record->children[position], type->fields[i].type);
    if (distance < 0) return NO_FIT;
    total += distance;
  }
  return total;
}

static udf_status add_parts(udf_context *cx, udf_arrow_source *source, size_t count) {
  source->parts = udf_allocate(cx, count * sizeof *source);
  if (!source->parts) return UDF_ERROR;
  memset(source->parts, 0, count * sizeof *source);
  source->part_count = count;
  return UDF_OK;
}

udf_status udf_arrow_source_make(udf_context *cx, udf_arrow_source *source,
                                 const struct ArrowSchema *schema, const udf_type *type) {
  *source = (udf_arrow_source){format_of(schema), type, .dictionary = schema->dictionary != NULL};
  if (schema->dictionary)
    return add_parts(cx, source, 1)
               ? UDF_ERROR
               : udf_arrow_source_make(cx, source->parts, schema->dictionary, type);
  const struct ArrowSchema *record = type->kind < UDF_ARRAY ? NULL : record_of(schema, type);
  if (!record) return UDF_OK;

  if (add_parts(cx, source, type->field_count)) return UDF_ERROR;
  for (size_t i = 0; i < type->field_count; i++) {
    int64_t position = position_of(record, type, i);
    if (udf_arrow_source_make(cx, &source->parts[i], record->children[position],
                              type->fields[i].type))
      return UDF_ERROR;
    source->parts[i].position = position;
  }
  if (type->kind != UDF_MAP) return UDF_OK;
  source->key = udf_value_new(cx, type->fields[0].type);
  return source->key ? UDF_OK : UDF_ERROR;
}

void udf_arrow_source_drop(udf_context *cx, udf_arrow_source *source) {
  for (size_t i = 0; i < source->part_count; i++) udf_arrow_source_drop(cx, &source->parts[i]);
  udf_release(cx, source->parts, source->part_count * sizeof *source);
  if (source->key) udf_value_free(cx, source->type->fields[0].type, source->key);
  *source = (udf_arrow_source){0};
}

static int64_t buffers_needed(udf_arrow_layout layout) {
  switch (layout) {
  case UDF_ARROW_NULL: return 0;
  case UDF_ARROW_FIXED_LIST:
  case UDF_ARROW_STRUCT: return 1;
  case UDF_ARROW_BYTES:
  case UDF_ARROW_BYTE_VIEWS:
  case UDF_ARROW_LIST_VIEWS: return 3;
  default: return 2;
  }
}

bool udf_arrow_has_shape(const udf_arrow_source *source, const struct ArrowArray *array,
                         int64_t length) {
  if (!array || array->offset < 0 || array->length < length ||
      array->n_buffers < buffers_needed(source->format.layout))
    return false;
  if (source->dictionary) return udf_arrow_has_shape(source->parts, array->dictionary, 0);
  if (source->key) {
    if (array->n_children != 1) return false;
    array = array->children[0];
  }
  bool side_by_side = source->type->kind != UDF_ARRAY;
  for (const udf_arrow_source *part = source->parts;
       part && part < source->parts + source->part_count; part++) {
    if (part->position >= array->n_children ||
        !udf_arrow_has_shape(part, array->children[part->position],
                             side_by_side ? array->offset + array->length : 0))
      return false;
  }
  return true;
}

static udf_status append(udf_context *cx, udf_string *out, const char *text) {
  return udf_string_append(cx, out, udf_str_of(text, strlen(text)));
}

udf_status udf_arrow_describe(udf_context *cx, udf_string *out, const struct ArrowSchema *schema) {
  static const char *const names[] = {
      "null",    "boolean", "tinyint",   "smallint", "int",    "bigint", "float", "double",
      "decimal", "date",    "timestamp", "string",   "binary", "array",  "map",   "struct"};
  if (schema->dictionary) return udf_arrow_describe(cx, out, schema->dictionary);
  udf_arrow_format format = format_of(schema);
  if (format.layout == UDF_ARROW_UNKNOWN)
    return append(cx, out, "Arrow's format ") ? UDF_ERROR : append(cx, out, schema->format);
  if (append(cx, out, names[format.kind])) return UDF_ERROR;
  if (format.kind == UDF_MAP && schema->n_children == 1) schema = schema->children[0];
  for (int64_t i = 0; i < schema->n_children; i++) {
    const struct ArrowSchema *child = schema->children[i];
    bool named = format.kind == UDF_STRUCT && child->name;
    if (append(cx, out, i ? ", " : "<") ||
        (named && (append(cx, out, child->name) || append(cx, out, ": "))) ||
        udf_arrow_describe(cx, out, child))
      return UDF_ERROR;
  }
  return append(cx, out, schema->n_children ? ">" : "");
}
