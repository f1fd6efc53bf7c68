// The types of scalars, and the life of a value: clearing, copying, growing and dropping.
#include "udf_value.h"

#include "udf_any.h"
#include "udf_error.h"
#include "udf_map.h"
#include "udf_memory.h"

#define SCALAR(kind, name, c_type, plain)                                                          \
  { kind, name, sizeof(c_type), plain, 0, 0, 0, 0, NULL }

const udf_type udf_type_void = SCALAR(UDF_VOID, "void", bool, true);
const udf_type udf_type_boolean = SCALAR(UDF_BOOLEAN, "boolean", bool, true);
const udf_type udf_type_tinyint = SCALAR(UDF_TINYINT, "tinyint", int8_t, true);
const udf_type udf_type_smallint = SCALAR(UDF_SMALLINT, "smallint", int16_t, true);
const udf_type udf_type_int = SCALAR(UDF_INT, "int", int32_t, true);
const udf_type udf_type_bigint = SCALAR(UDF_BIGINT, "bigint", int64_t, true);
const udf_type udf_type_float = SCALAR(UDF_FLOAT, "float", float, true);
const udf_type udf_type_double = SCALAR(UDF_DOUBLE, "double", double, true);
const udf_type udf_type_date = SCALAR(UDF_DATE, "date", int32_t, true);
const udf_type udf_type_timestamp = SCALAR(UDF_TIMESTAMP, "timestamp", int64_t, true);
const udf_type udf_type_string = SCALAR(UDF_STRING, "string", udf_string, false);
const udf_type udf_type_binary = SCALAR(UDF_BINARY, "binary", udf_string, false);
const udf_type udf_type_borrowed_string = SCALAR(UDF_STRING, "string", udf_str, true);
const udf_type udf_type_borrowed_binary = SCALAR(UDF_BINARY, "binary", udf_str, true);

static bool records_are_plain(const udf_type *type) {
  for (size_t i = 0; i < type->field_count; i++)
    if (!type->fields[i].type->plain) return false;
  return true;
}

void udf_record_clear(const udf_type *type, void *record) {
  for (size_t i = 0; i < type->field_count; i++)
    udf_clear(type->fields[i].type, udf_field_put(&type->fields[i], record, false));
}

void udf_clear(const udf_type *type, void *value) {
  if (type->plain)
    memset(value, 0, type->size);
  else if (type->kind == UDF_STRUCT)
    udf_record_clear(type, value);
  else if (type->kind == UDF_ARRAY)
    ((udf_array *)value)->size = 0;
  else if (type->kind == UDF_MAP)
    udf_map_clear(value);
  else if (type->kind == UDF_ANY)
    udf_any_clear(value);
  else
    ((udf_string *)value)->text.size = 0;
}

udf_status udf_record_copy(udf_context *cx, const udf_type *type, void *to, const void *from) {
  for (size_t i = 0; i < type->field_count; i++) {
    const udf_field *field = &type->fields[i];
    const void *value = udf_field_get(field, from);
    void *storage = udf_field_put(field, to, value != NULL);
    if (value && udf_copy(cx, field->type, storage, value)) return UDF_ERROR;
  }
  return UDF_OK;
}

udf_status udf_array_extend(udf_context *cx, const udf_type *type, udf_array *to,
                            const udf_array *from) {
  if (from->size == 0) return UDF_OK;
  if (udf_array_reserve(cx, type, to, to->size + from->size)) return UDF_ERROR;
  if (records_are_plain(type)) {
    memcpy(udf_array_record(type, to, to->size), from->items, from->size * type->stride);
  } else {
    for (size_t i = 0; i < from->size; i++)
      if (udf_record_copy(cx, type, udf_array_record(type, to, to->size + i),
                          udf_array_record(type, from, i)))
        return UDF_ERROR;
  }
  to->size += from->size;
  return UDF_OK;
}

udf_status udf_copy(udf_context *cx, const udf_type *type, void *to, const void *from) {
  if (type->plain) {
    udf_copy_bytes(to, from, type->size);
    return UDF_OK;
  }
  switch (type->kind) {
  case UDF_STRUCT: return udf_record_copy(cx, type, to, from);
  case UDF_ARRAY: ((udf_array *)to)->size = 0; return udf_array_extend(cx, type, to, from);
  case UDF_MAP: return udf_map_copy(cx, type, to, from);
  case UDF_ANY: return udf_any_copy(cx, to, from);
  default: return udf_string_set(cx, to, *(const udf_str *)from);
  }
}

udf_status udf_array_reserve(udf_context *cx, const udf_type *type, udf_array *array,
                             size_t count) {
  if (count <= array->capacity) return UDF_OK;
  size_t stride = type->stride;
  if (count > INT32_MAX)
    return udf_fail_as(cx, UDF_ERROR_MEMORY,
                       "out of memory: the limit for one array or map is %ld elements",
                       (long)INT32_MAX);
  size_t bytes = udf_block_size(count * stride);
  char *items = udf_allocate(cx, bytes);
  if (!items) return UDF_ERROR;
  bool plain = records_are_plain(type);
  size_t kept = (plain || !array->capacity ? array->size : array->capacity) * stride;
  if (kept) memcpy(items, array->items, kept);
  if (!plain) memset(items + kept, 0, bytes - kept);
  if (array->capacity) udf_release(cx, array->items, array->capacity * stride);
  array->items = items;
  array->capacity = bytes / stride < INT32_MAX ? bytes / stride : INT32_MAX;
  return UDF_OK;
}

udf_status udf_array_take(udf_context *cx, const udf_type *type, udf_array *to, udf_array *from) {
  if (to->size == 0) {
    udf_swap(to, from, sizeof *to);
  } else if (from->size > 0) {
    if (udf_array_reserve(cx, type, to, to->size + from->size)) return UDF_ERROR;
    udf_swap(udf_array_record(type, to, to->size), from->items, from->size * type->stride);
    to->size += from->size;
    from->size = 0;
  }
  return UDF_OK;
}

static void drop_record(udf_context *cx, const udf_type *type, void *record) {
  for (size_t i = 0; i < type->field_count; i++)
    udf_drop(cx, type->fields[i].type, udf_field_put(&type->fields[i], record, false));
}

static void drop_records(udf_context *cx, const udf_type *type, udf_array *array) {
  if (!array->capacity) return;
  if (!records_are_plain(type))
    for (size_t i = 0; i < array->capacity; i++)
      drop_record(cx, type, udf_array_record(type, array, i));
  udf_release(cx, array->items, array->capacity * type->stride);
}

void udf_drop(udf_context *cx, const udf_type *type, void *value) {
  if (!type->plain && (type->kind == UDF_STRING || type->kind == UDF_BINARY)) {
    udf_string_drop(cx, value);
    return;
  }
  if (type->kind == UDF_STRUCT && !type->plain) drop_record(cx, type, value);
  if (type->kind == UDF_ANY) udf_any_drop(cx, value);
  if (type->kind == UDF_ARRAY) drop_records(cx, type, value);
  if (type->kind == UDF_MAP) {
    udf_map_drop_index(cx, value);
    drop_records(cx, type, &((udf_map *)value)->entries);
  }
  memset(value, 0, type->size);
}
