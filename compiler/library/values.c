// values.c: converts values, in both directions. The bind step has only seen their types.
#include "library/values.h"

#include "udf_calendar.h"
#include "udf_error.h"
#include "udf_local_time.h"
#include "udf_map.h"
#include "udf_scalar_text.h"
#include "udf_string.h"

// ---- From the caller ----

typedef struct Storing {
  udf_context *cx;
  const udf_parameter *parameter;
} Storing;

static udf_status misfit(const Storing *s, const udf_type *type) {
  return udf_fail(s->cx, "a value in the argument for `%s` does not fit %s", s->parameter->name,
                  type->name);
}

// A number goes to or from a decimal as its shortest text.
static udf_status store_through_text(const Storing *s, const udf_type *type, void *stored,
                                     const udfc_value *value) {
  char digits[UDF_SCALAR_TEXT_SIZE];
  const udf_type *from = value->kind == UDFC_REAL ? &udf_type_double : &udf_type_bigint;
  udf_str text = value->kind == UDFC_DECIMAL
                     ? value_bytes(value)
                     : udf_str_of(digits, udf_format_scalar(from, &value->as, digits));
  return udf_parse_scalar(type, text, stored) ? UDF_OK : misfit(s, type);
}

static udf_status store_number(const Storing *s, const udf_type *type, void *stored,
                               const udfc_value *value) {
  bool is_integer = value->kind == UDFC_INTEGER;
  if (type->kind <= UDF_BIGINT) {
    if (!is_integer) return misfit(s, type);
    if (udf_store_integer(type->kind, value->as.integer, stored)) return UDF_OK;
    return udf_fail_out_of_range(s->cx, value->as.integer, type, s->parameter);
  }
  if (!is_integer && value->kind != UDFC_REAL && value->kind != UDFC_DECIMAL)
    return misfit(s, type);
  if (type->kind == UDF_DECIMAL || value->kind == UDFC_DECIMAL)
    return store_through_text(s, type, stored, value);
  double number = is_integer ? (double)value->as.integer : value->as.real;
  if (type->kind == UDF_FLOAT)
    *(float *)stored = (float)number;
  else
    *(double *)stored = number;
  return UDF_OK;
}

static udf_status store_time(const Storing *s, const udf_type *type, void *stored,
                             const udfc_value *value) {
  int64_t count = value->as.integer;
  bool fits = type->kind == UDF_DATE
                  ? value->kind == UDFC_DATE && udf_store_integer(UDF_INT, count, stored)
              : value->kind == UDFC_DATE
                  ? count == (int32_t)count &&
                        udf_start_of_day(s->cx->surroundings.zone, (int32_t)count, stored)
                  : value->kind == UDFC_TIMESTAMP && udf_store_integer(UDF_BIGINT, count, stored);
  return fits ? UDF_OK : misfit(s, type);
}

static udf_status check_bytes(const Storing *s, const udf_type *type, const udfc_value *value) {
  if (value->kind != UDFC_STRING && (value->kind != UDFC_BINARY || type->kind != UDF_BINARY))
    return misfit(s, type);
  return type->kind == UDF_STRING ? udf_require_utf8(s->cx, value_bytes(value), s->parameter)
                                  : UDF_OK;
}

static udf_status store(const Storing *s, const udf_type *type, void *stored,
                        const udfc_value *value);

// NULL is null too.
static udf_status store_field(const Storing *s, const udf_type *container, size_t index,
                              void *record, const udfc_value *value) {
  const udf_field *field = &container->fields[index];
  bool is_null = !value || value->kind == UDFC_NULL;
  if (is_null && !field->flag_offset)
    return udf_fail_null_inside(s->cx, s->parameter->name, s->parameter->type);
  void *stored = udf_field_put(field, record, !is_null);
  return is_null ? UDF_OK : store(s, field->type, stored, value);
}

static udf_status store_array(const Storing *s, const udf_type *type, udf_array *array,
                              const udfc_value *value) {
  array->size = 0;
  for (size_t i = 0; i < value->as.list.count; i++)
    if (udf_array_push(s->cx, type, array) ||
        store_field(s, type, 0, udf_array_record(type, array, i), &value->as.list.items[i]))
      return UDF_ERROR;
  return UDF_OK;
}

static udf_status store_entry(const Storing *s, const udf_type *type, udf_map *map, void *key,
                              const udfc_value *pair) {
  if (store(s, type->fields[0].type, key, &pair[0])) return UDF_ERROR;
  void *entry = udf_map_add_distinct(s->cx, type, map, key);
  return entry ? store_field(s, type, 1, entry, &pair[1]) : UDF_ERROR;
}

static udf_status store_map(const Storing *s, const udf_type *type, udf_map *map,
                            const udfc_value *value) {
  udf_map_clear(map);
  void *key = udf_value_new(s->cx, type->fields[0].type);
  udf_status status = key ? UDF_OK : UDF_ERROR;
  for (size_t i = 0; i + 1 < value->as.list.count && status == UDF_OK; i += 2)
    status = store_entry(s, type, map, key, &value->as.list.items[i]);
  udf_value_free(s->cx, type->fields[0].type, key);
  return status;
}

static udf_status store_struct(const Storing *s, const udf_type *type, void *record,
                               const udfc_value *value) {
  if (value->kind == UDFC_ARRAY && value->as.list.count != type->field_count)
    return misfit(s, type);
  for (size_t i = 0; i < type->field_count; i++) {
    const udfc_value *field = value_field(value, type->fields[i].name, i);
    if (!field)
      return udf_fail(s->cx, "the argument for `%s` has no field `%s`", s->parameter->name,
                      type->fields[i].name);
    if (store_field(s, type, i, record, field)) return UDF_ERROR;
  }
  return UDF_OK;
}

static udf_status store(const Storing *s, const udf_type *type, void *stored,
                        const udfc_value *value) {
  bool has_pairs = value->kind == UDFC_MAP || value->kind == UDFC_STRUCT;
  switch (type->kind) {
  case UDF_VOID:
  case UDF_ANY: break;
  case UDF_BOOLEAN:
    *(bool *)stored = value->kind == UDFC_BOOLEAN && value->as.integer;
    return value->kind == UDFC_BOOLEAN ? UDF_OK : misfit(s, type);
  case UDF_DATE:
  case UDF_TIMESTAMP: return store_time(s, type, stored, value);
  case UDF_STRING:
  case UDF_BINARY:
    return check_bytes(s, type, value) ? UDF_ERROR
                                       : udf_string_set(s->cx, stored, value_bytes(value));
  case UDF_ARRAY:
    return value->kind == UDFC_ARRAY ? store_array(s, type, stored, value) : misfit(s, type);
  case UDF_MAP: return has_pairs ? store_map(s, type, stored, value) : misfit(s, type);
  case UDF_STRUCT:
    if (has_pairs || value->kind == UDFC_ARRAY) return store_struct(s, type, stored, value);
    break;
  default: return store_number(s, type, stored, value);
  }
  return misfit(s, type);
}

udf_status store_value(udf_context *cx, const udf_parameter *parameter, const udf_type *type,
                       void *stored, const udfc_value *value) {
  return store(&(Storing){cx, parameter}, type, stored, value);
}

udf_status give_value(udf_context *cx, udf_call *call, size_t index, const udfc_value *value) {
  const udf_type *type = call->types[index];
  call->given[index] = NULL;
  if (value->kind == UDFC_NULL) return UDF_OK;
  Storing s = {cx, udf_argument_parameter(call->function, index)};
  call->given[index] = call->storage[index];
  if (type->kind != UDF_STRING && type->kind != UDF_BINARY)
    return store(&s, type, call->storage[index], value);
  ((udf_string *)call->storage[index])->text = value_bytes(value); // It never has a capacity.
  return check_bytes(&s, type, value);
}

// ---- To the caller ----

typedef struct Lending {
  udf_context *cx;
  udf_scratch *scratch;
  bool copies_text;
} Lending;

static udf_status set_bytes(const Lending *l, udfc_kind kind, udf_str bytes, bool copies,
                            udfc_value *value) {
  const char *data = copies ? udf_scratch_copy(l->cx, l->scratch, bytes) : bytes.data;
  *value = (udfc_value){kind, {.bytes = {data, bytes.size}}};
  return data || !copies ? UDF_OK : UDF_ERROR;
}

static udf_status load(const Lending *l, const udf_type *type, const void *stored,
                       udfc_value *value);

static udf_status load_record(const Lending *l, const udf_type *type, const void *record,
                              udfc_value **next) {
  for (const udf_field *field = type->fields; field < type->fields + type->field_count; field++) {
    if (type->kind == UDF_STRUCT) *(*next)++ = name_value(field->name);
    if (load(l, field->type, udf_field_get(field, record), (*next)++)) return UDF_ERROR;
  }
  return UDF_OK;
}

static udf_status load_container(const Lending *l, const udf_type *type, const void *stored,
                                 udfc_value *value) {
  const udf_map *map = type->kind == UDF_MAP ? stored : NULL;
  const udf_array *records = map ? &map->entries : stored;
  bool is_struct = type->kind == UDF_STRUCT;
  size_t count = is_struct ? 2 * type->field_count : map ? 2 * udf_map_size(map) : records->size;
  udfc_value *next = udf_scratch_take(l->cx, l->scratch, (count + 1) * sizeof *next);
  if (!next) return UDF_ERROR;
  udfc_kind kind = is_struct ? UDFC_STRUCT : map ? UDFC_MAP : UDFC_ARRAY;
  *value = (udfc_value){kind, {.list = {next, count}}};
  if (is_struct) return load_record(l, type, stored, &next);
  for (size_t i = 0; i < records->size; i++)
    if ((!map || udf_map_is_live(map, i)) &&
        load_record(l, type, udf_array_record(type, records, i), &next))
      return UDF_ERROR;
  return UDF_OK;
}

static udf_status set_integer(udfc_kind kind, int64_t integer, udfc_value *value) {
  *value = (udfc_value){kind, {.integer = integer}};
  return UDF_OK;
}

static udf_status set_real(double real, udfc_value *value) {
  *value = (udfc_value){UDFC_REAL, {.real = real}};
  return UDF_OK;
}

static udf_status load(const Lending *l, const udf_type *type, const void *stored,
                       udfc_value *value) {
  char digits[UDF_SCALAR_TEXT_SIZE];
  switch (stored ? type->kind : UDF_VOID) {
  case UDF_VOID: return set_integer(UDFC_NULL, 0, value);
  case UDF_BOOLEAN: return set_integer(UDFC_BOOLEAN, *(const bool *)stored, value);
  case UDF_TINYINT: return set_integer(UDFC_INTEGER, *(const int8_t *)stored, value);
  case UDF_SMALLINT: return set_integer(UDFC_INTEGER, *(const int16_t *)stored, value);
  case UDF_INT: return set_integer(UDFC_INTEGER, *(const int32_t *)stored, value);
  case UDF_BIGINT: return set_integer(UDFC_INTEGER, *(const int64_t *)stored, value);
  case UDF_DATE: return set_integer(UDFC_DATE, *(const int32_t *)stored, value);
  case UDF_TIMESTAMP: return set_integer(UDFC_TIMESTAMP, *(const int64_t *)stored, value);
  case UDF_FLOAT: return set_real(*(const float *)stored, value);
  case UDF_DOUBLE: return set_real(*(const double *)stored, value);
  case UDF_DECIMAL:
    return set_bytes(l, UDFC_DECIMAL, udf_str_of(digits, udf_format_scalar(type, stored, digits)),
                     true, value);
  case UDF_STRING:
    return set_bytes(l, UDFC_STRING, *(const udf_str *)stored, l->copies_text, value);
  case UDF_BINARY:
    return set_bytes(l, UDFC_BINARY, *(const udf_str *)stored, l->copies_text, value);
  default: return load_container(l, type, stored, value);
  }
}

udf_status lend_value(udf_context *cx, udf_scratch *scratch, const udf_type *type,
                      const void *stored, udfc_value *value) {
  return load(&(Lending){cx, scratch, false}, type, stored, value);
}

udf_status copy_value(udf_context *cx, udf_scratch *scratch, const udf_type *type,
                      const void *stored, udfc_value *value) {
  return load(&(Lending){cx, scratch, true}, type, stored, value);
}
