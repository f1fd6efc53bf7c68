// udf_duckdb_vector.c: the mapping between our types and DuckDB's, and between their layouts.
#include "udf_duckdb_vector.h"

#include <stdlib.h>

#include "udf_call.h"
#include "udf_decimal.h"
#include "udf_duckdb_type.h"
#include "udf_error.h"
#include "udf_map.h"
#include "udf_memory.h"

// ---- Types ----

static duck_type make_type(const udf_type *type);

static duck_type container_type(const udf_type *type, duck_type *parts, const char **names) {
  for (size_t i = 0; i < type->field_count; i++) {
    names[i] = type->fields[i].name;
    parts[i] = make_type(type->fields[i].type);
    if (!parts[i]) return NULL;
  }
  if (type->kind == UDF_ARRAY) return udf_duck.create_list_type(parts[0]);
  if (type->kind == UDF_MAP) return udf_duck.create_map_type(parts[0], parts[1]);
  return udf_duck.create_struct_type(parts, names, type->field_count);
}

static duck_type make_type(const udf_type *type) {
  static const int ids[] = {
      [UDF_BOOLEAN] = 1,    [UDF_TINYINT] = 2, [UDF_SMALLINT] = 3, [UDF_INT] = 4,
      [UDF_BIGINT] = 5,     [UDF_FLOAT] = 10,  [UDF_DOUBLE] = 11,  [UDF_DATE] = 13,
      [UDF_TIMESTAMP] = 12, [UDF_STRING] = 17, [UDF_BINARY] = 18,  [UDF_ANY] = 34};
  if (type->kind == UDF_DECIMAL)
    return udf_duck.create_decimal_type((uint8_t)type->precision, (uint8_t)type->scale);
  if (type->kind < UDF_ARRAY || type->kind == UDF_ANY)
    return udf_duck.create_logical_type(ids[type->kind]);

  duck_type *parts = calloc(type->field_count, sizeof *parts);
  const char **names = calloc(type->field_count, sizeof *names);
  duck_type made = parts && names ? container_type(type, parts, names) : NULL;
  for (size_t i = 0; parts && i < type->field_count; i++) udf_duck.destroy_logical_type(&parts[i]);
  free(parts);
  free(names);
  return made;
}

bool udf_duckdb_declare(duck_function function, void (*declare)(duck_function, duck_type),
                        const udf_type *type) {
  duck_type made = make_type(type);
  if (!made) return false;
  declare(function, made);
  udf_duck.destroy_logical_type(&made);
  return true;
}

const udf_type *udf_list_type_of(udf_list_type *list, const udf_type *element) {
  list->element = (udf_field){.name = "element", .type = element};
  list->type = (udf_type){.kind = UDF_ARRAY,
                          .name = "array",
                          .size = sizeof(udf_array),
                          .stride = element->size,
                          .field_count = 1,
                          .fields = &list->element};
  return &list->type;
}

const udf_type *udf_box_type_of(udf_list_type *box, const char *field, const udf_type *element) {
  box->element = (udf_field){.name = field, .type = element};
  box->type = (udf_type){.kind = UDF_STRUCT, .field_count = 1, .fields = &box->element};
  return &box->type;
}

// ---- Views ----

udf_status udf_view_open(udf_context *cx, udf_view *view, const udf_type *type) {
  *view = (udf_view){.type = type};
  if (type->kind < UDF_ARRAY) return UDF_OK;
  view->parts = udf_allocate(cx, type->field_count * sizeof *view);
  if (!view->parts) return UDF_ERROR;
  memset(view->parts, 0, type->field_count * sizeof *view);
  for (size_t i = 0; i < type->field_count; i++)
    if (udf_view_open(cx, &view->parts[i], type->fields[i].type)) return UDF_ERROR;
  return UDF_OK;
}

void udf_view_close(udf_context *cx, udf_view *view) {
  if (!view->parts) return;
  for (size_t i = 0; i < view->type->field_count; i++) udf_view_close(cx, &view->parts[i]);
  udf_release(cx, view->parts, view->type->field_count * sizeof *view);
  view->parts = NULL;
}

// A map is a list of structs, each of a key and a value.
static void attach_parts(udf_view *view) {
  udf_kind kind = view->type->kind;
  duck_vector inside = view->vector;
  if (kind != UDF_STRUCT)
    inside = (udf_duckdb_is_foreign(view->type) ? udf_duck.array_vector_get_child
                                                : udf_duck.list_vector_get_child)(inside);
  for (size_t i = 0; i < view->type->field_count; i++)
    udf_view_attach(&view->parts[i],
                    kind == UDF_ARRAY ? inside : udf_duck.struct_vector_get_child(inside, i));
}

void udf_view_attach(udf_view *view, duck_vector vector) {
  view->vector = vector;
  bool has_data =
      view->type->kind != UDF_STRUCT && !(view->parts && udf_duckdb_is_foreign(view->type));
  view->data = !has_data ? NULL : udf_duck.vector_get_data(vector);
  view->validity = udf_duck.vector_get_validity(vector);
  view->reserved = 0;
  if (view->parts) attach_parts(view);
}

duck_list udf_view_list(const udf_view *view, uint64_t row) {
  uint64_t length = (uint64_t)view->type->precision;
  return view->data ? ((const duck_list *)view->data)[row] : (duck_list){row * length, length};
}

// ---- Scalars ----

// A decimal is stored as the narrowest integer that holds its digits; this gives UDF_DECIMAL when
// that has 128 bits.
static udf_kind decimal_storage(const udf_type *type) {
  if (type->precision <= 4) return UDF_SMALLINT;
  if (type->precision <= 9) return UDF_INT;
  return type->precision <= 18 ? UDF_BIGINT : UDF_DECIMAL;
}

static udf_decimal read_decimal(const udf_view *view, uint64_t row) {
  switch (decimal_storage(view->type)) {
  case UDF_SMALLINT: return udf_decimal_of(((const int16_t *)view->data)[row]);
  case UDF_INT: return udf_decimal_of(((const int32_t *)view->data)[row]);
  case UDF_BIGINT: return udf_decimal_of(((const int64_t *)view->data)[row]);
  default: return ((const udf_decimal *)view->data)[row];
  }
}

static void write_decimal(udf_view *view, uint64_t row, udf_decimal value) {
  switch (decimal_storage(view->type)) {
  case UDF_SMALLINT: ((int16_t *)view->data)[row] = (int16_t)value.low; break;
  case UDF_INT: ((int32_t *)view->data)[row] = (int32_t)value.low; break;
  case UDF_BIGINT: ((int64_t *)view->data)[row] = (int64_t)value.low; break;
  default: ((udf_decimal *)view->data)[row] = value;
  }
}

// DuckDB keeps the ends of each range for 'infinity' and '-infinity'.
static bool is_infinite_time(udf_kind kind, const void *value) {
  if (kind == UDF_DATE)
    return *(const int32_t *)value == INT32_MAX || *(const int32_t *)value <= -INT32_MAX;
  return kind == UDF_TIMESTAMP &&
         (*(const int64_t *)value == INT64_MAX || *(const int64_t *)value <= -INT64_MAX);
}

static udf_status write_text(udf_context *cx, udf_view *view, uint64_t row, udf_str text) {
  if (text.size > UINT32_MAX) return udf_fail(cx, "the result is longer than DuckDB's 4 GB");
  if (text.size > DUCK_INLINE_SIZE) {
    udf_duck.vector_assign_string_element_len(view->vector, row, text.data, text.size);
    return UDF_OK;
  }
  duck_string *string = (duck_string *)view->data + row;
  *string = (duck_string){.inlined.size = (uint32_t)text.size};
  udf_copy_bytes(string->inlined.bytes, text.data, text.size);
  return UDF_OK;
}

// ---- Reading ----

static size_t stored_size(const udf_type *type) {
  if (type->kind >= UDF_ARRAY) return sizeof(duck_list);
  if (udf_duckdb_is_text(type)) return sizeof(duck_string);
  if (type->kind != UDF_DECIMAL) return type->size;
  switch (decimal_storage(type)) {
  case UDF_SMALLINT: return sizeof(int16_t);
  case UDF_INT: return sizeof(int32_t);
  case UDF_BIGINT: return sizeof(int64_t);
  default: return sizeof(udf_decimal);
  }
}

bool udf_view_is_uniform(const udf_view *view, size_t count) {
  for (size_t row = 1; view->validity && row < count; row++)
    if (udf_view_has(view, row) != udf_view_has(view, 0)) return false;
  if (!udf_view_has(view, 0)) return true;
  if (udf_duckdb_is_foreign(view->type)) return false;
  if (view->type->kind != UDF_STRUCT) {
    size_t size = stored_size(view->type);
    return memcmp(view->data, (const char *)view->data + size, (count - 1) * size) == 0;
  }
  for (size_t i = 0; i < view->type->field_count; i++)
    if (!udf_view_is_uniform(&view->parts[i], count)) return false;
  return true;
}

static udf_status read_field(udf_context *cx, const udf_view *view, size_t index, uint64_t row,
                             const udf_parameter *parameter, void *record) {
  const udf_field *field = &view->type->fields[index];
  bool present = udf_view_has(&view->parts[index], row);
  void *value = udf_field_put(field, record, present);
  if (present) return udf_view_read(cx, &view->parts[index], row, parameter, value);
  return field->flag_offset ? UDF_OK : udf_fail_null_inside(cx, parameter->name, parameter->type);
}

static udf_status read_array(udf_context *cx, const udf_view *view, duck_list list,
                             const udf_parameter *parameter, udf_array *array) {
  array->size = 0;
  if (udf_array_reserve(cx, view->type, array, list.size)) return UDF_ERROR;
  for (size_t i = 0; i < list.size; i++)
    if (read_field(cx, view, 0, list.offset + i, parameter, udf_array_record(view->type, array, i)))
      return UDF_ERROR;
  array->size = list.size;
  return UDF_OK;
}

static udf_status read_entry(udf_context *cx, const udf_view *view, uint64_t row,
                             const udf_parameter *parameter, udf_map *map, void *key) {
  if (!udf_view_has(&view->parts[0], row))
    return udf_fail_null_inside(cx, parameter->name, parameter->type);
  if (udf_view_read(cx, &view->parts[0], row, parameter, key)) return UDF_ERROR;
  void *entry = udf_map_add_distinct(cx, view->type, map, key);
  return entry ? read_field(cx, view, 1, row, parameter, entry) : UDF_ERROR;
}

static udf_status read_map(udf_context *cx, const udf_view *view, duck_list list,
                           const udf_parameter *parameter, udf_map *map) {
  void *key = udf_value_new(cx, view->parts[0].type);
  udf_status status = key ? UDF_OK : UDF_ERROR;
  udf_map_clear(map);
  for (size_t i = 0; i < list.size && status == UDF_OK; i++)
    status = read_entry(cx, view, list.offset + i, parameter, map, key);
  udf_value_free(cx, view->parts[0].type, key);
  return status;
}

udf_status udf_view_read(udf_context *cx, const udf_view *view, uint64_t row,
                         const udf_parameter *parameter, void *value) {
  const udf_type *type = view->type;
  if (!view->parts && udf_duckdb_is_foreign(type))
    return udf_duckdb_read_foreign(cx, type, view->data, row, value);
  switch (type->kind) {
  case UDF_DECIMAL: *(udf_decimal *)value = read_decimal(view, row); return UDF_OK;
  case UDF_STRING:
  case UDF_BINARY: return udf_string_set(cx, value, udf_view_text(view, row));
  case UDF_ARRAY: return read_array(cx, view, udf_view_list(view, row), parameter, value);
  case UDF_MAP: return read_map(cx, view, udf_view_list(view, row), parameter, value);
  case UDF_STRUCT:
    for (size_t i = 0; i < type->field_count; i++)
      if (read_field(cx, view, i, row, parameter, value)) return UDF_ERROR;
    return UDF_OK;
  default:
    udf_copy_bytes(value, (const char *)view->data + row * type->size, type->size);
    if (!is_infinite_time(type->kind, value)) return UDF_OK;
    return udf_fail(cx, "the argument for `%s` holds an infinite %s", parameter->name, type->name);
  }
}

// ---- Writing ----

// DuckDB expects a null struct's fields to be null too.
static void write_null(udf_view *view, uint64_t row) {
  if (!view->validity) {
    udf_duck.vector_ensure_validity_writable(view->vector);
    view->validity = udf_duck.vector_get_validity(view->vector);
  }
  view->validity[row / 64] &= ~((uint64_t)1 << (row % 64));
  if (view->type->kind == UDF_STRUCT)
    for (size_t i = 0; i < view->type->field_count; i++) write_null(&view->parts[i], row);
  else if (view->parts)
    ((duck_list *)view->data)[row] = (duck_list){0, 0};
}

void udf_view_set_present(udf_view *view, uint64_t row) {
  if (view->validity) view->validity[row / 64] |= (uint64_t)1 << (row % 64);
}

udf_status udf_view_extend(udf_context *cx, udf_view *list, uint64_t count, uint64_t *first) {
  *first = list->reserved ? list->size : udf_duck.list_vector_get_size(list->vector);
  uint64_t size = list->size = *first + count;
  if (size > list->reserved) {
    // DuckDB rounds up to a power of two in any case; doing so here saves asking again.
    uint64_t room = udf_block_size(size);
    if (udf_duck.list_vector_reserve(list->vector, room))
      return udf_fail_as(cx, UDF_ERROR_MEMORY, "out of memory");
    list->reserved = room;
    attach_parts(list);
  }
  udf_duck.list_vector_set_size(list->vector, size);
  return UDF_OK;
}

static udf_status write_record(udf_context *cx, udf_view *view, uint64_t row, const void *record) {
  for (size_t i = 0; i < view->type->field_count; i++)
    if (udf_view_write(cx, &view->parts[i], row, udf_field_get(&view->type->fields[i], record)))
      return UDF_ERROR;
  return UDF_OK;
}

// `map` is NULL when the records are an array's.
static udf_status write_list(udf_context *cx, udf_view *view, uint64_t row,
                             const udf_array *records, const udf_map *map) {
  duck_list list = {0, map ? udf_map_size(map) : records->size};
  if (udf_view_extend(cx, view, list.size, &list.offset)) return UDF_ERROR;
  ((duck_list *)view->data)[row] = list;
  for (size_t i = 0; i < records->size; i++) {
    if (map && !udf_map_is_live(map, i)) continue;
    if (write_record(cx, view, list.offset++, udf_array_record(view->type, records, i)))
      return UDF_ERROR;
  }
  return UDF_OK;
}

udf_status udf_view_write(udf_context *cx, udf_view *view, uint64_t row, const void *value) {
  const udf_type *type = view->type;
  if (!value) {
    write_null(view, row);
    return UDF_OK;
  }
  udf_view_set_present(view, row);
  switch (type->kind) {
  case UDF_DECIMAL: write_decimal(view, row, *(const udf_decimal *)value); return UDF_OK;
  case UDF_STRING:
  case UDF_BINARY: return write_text(cx, view, row, *(const udf_str *)value);
  case UDF_ARRAY: return write_list(cx, view, row, value, NULL);
  case UDF_MAP: return write_list(cx, view, row, &((const udf_map *)value)->entries, value);
  case UDF_STRUCT: return write_record(cx, view, row, value);
  default:
    if (is_infinite_time(type->kind, value))
      return udf_fail(cx, "the result holds a %s outside DuckDB's range", type->name);
    udf_copy_bytes((char *)view->data + row * type->size, value, type->size);
    return UDF_OK;
  }
}

// ---- A whole vector of text ----

// Handing DuckDB a long string costs more than most functions take to make one. So it gets those of
// up to this size as one string, and each row is then pointed at its part of DuckDB's copy.
enum { JOINED_SIZE_LIMIT = 1024 };

static bool is_joined(udf_str text) {
  return text.size > DUCK_INLINE_SIZE && text.size <= JOINED_SIZE_LIMIT;
}

udf_status udf_view_write_texts(udf_context *cx, udf_view *view, const udf_string *texts,
                                const bool *present, size_t count, udf_string *joined) {
  joined->text.size = 0;
  for (size_t row = 0; row < count; row++)
    if (present[row] && is_joined(texts[row].text) &&
        udf_string_append(cx, joined, texts[row].text))
      return UDF_ERROR;
  duck_string *strings = view->data;
  strings[0].outside.data = NULL;
  if (write_text(cx, view, 0, joined->text)) return UDF_ERROR;
  const char *part = strings[0].outside.data;
  if (joined->text.size && !part) return udf_fail(cx, "the result is not valid UTF-8");
  for (size_t row = 0; row < count; row++) {
    udf_str text = texts[row].text;
    if (!present[row]) continue;
    if (!is_joined(text)) {
      if (write_text(cx, view, row, text)) return UDF_ERROR;
      continue;
    }
    strings[row].outside.size = (uint32_t)text.size;
    memcpy(strings[row].outside.prefix, text.data, sizeof strings->outside.prefix);
    strings[row].outside.data = part;
    part += text.size;
  }
  return UDF_OK;
}
