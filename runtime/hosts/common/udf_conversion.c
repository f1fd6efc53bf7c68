// udf_conversion.c: a cast, but that fields go by the bind step's rule and a stray null names its
// place.
#include "udf_conversion.h"

#include "udf_bind.h"
#include "udf_call.h"
#include "udf_error.h"
#include "udf_records.h"
#include "udf_scalar_cast.h"
#include "udf_string.h"

static udf_status convert_field(udf_context *cx, const udf_type *given, const void *from,
                                const udf_type *wanted, size_t index, void *to,
                                const udf_parameter *parameter) {
  const udf_field *source = &given->fields[udf_field_source(given, wanted, index)];
  const udf_field *target = &wanted->fields[index];
  const void *value = from ? udf_field_get(source, from) : NULL;
  void *storage = udf_field_put(target, to, value != NULL);
  if (value) return udf_convert_argument(cx, source->type, value, target->type, storage, parameter);
  return target->flag_offset ? UDF_OK : udf_fail_null_inside(cx, parameter->name, parameter->type);
}

static udf_status convert_array(udf_context *cx, const udf_type *given, const udf_array *from,
                                const udf_type *wanted, udf_array *to,
                                const udf_parameter *parameter) {
  to->size = 0;
  if (udf_array_reserve(cx, wanted, to, from->size)) return UDF_ERROR;
  for (size_t i = 0; i < from->size; i++)
    if (convert_field(cx, given, udf_array_record(given, from, i), wanted, 0,
                      udf_array_record(wanted, to, i), parameter))
      return UDF_ERROR;
  to->size = from->size;
  return UDF_OK;
}

// From a map, or from an array of pairs. A key is at the start of its record.
static udf_status convert_map(udf_context *cx, const udf_type *given, const void *from,
                              const udf_type *wanted, udf_map *to, const udf_parameter *parameter) {
  const udf_type *pairs = given->kind == UDF_MAP ? given : given->fields[0].type;
  void *key = udf_value_new(cx, wanted->fields[0].type);
  bool failed = !key;
  udf_map_clear(to);
  udf_records records = udf_records_of(given, from);
  for (const void *record; !failed && (record = udf_records_next(&records));) {
    const void *pair = pairs == given ? record : udf_field_get(given->fields, record);
    void *entry = NULL;
    failed = convert_field(cx, pairs, pair, wanted, 0, key, parameter) ||
             !(entry = udf_map_add_distinct(cx, wanted, to, key)) ||
             convert_field(cx, pairs, pair, wanted, 1, entry, parameter);
  }
  udf_value_free(cx, wanted->fields[0].type, key);
  return failed ? UDF_ERROR : UDF_OK;
}

udf_status udf_convert_argument(udf_context *cx, const udf_type *given, const void *from,
                                const udf_type *wanted, void *to, const udf_parameter *parameter) {
  switch (wanted->kind) {
  case UDF_STRING:
  case UDF_BINARY: return udf_string_set(cx, to, *(const udf_str *)from);
  case UDF_ARRAY: return convert_array(cx, given, from, wanted, to, parameter);
  case UDF_MAP: return convert_map(cx, given, from, wanted, to, parameter);
  case UDF_STRUCT:
    for (size_t i = 0; i < wanted->field_count; i++)
      if (convert_field(cx, given, from, wanted, i, to, parameter)) return UDF_ERROR;
    return UDF_OK;
  default:
    if (given->kind == wanted->kind && given->kind != UDF_DECIMAL)
      return udf_copy(cx, wanted, to, from);
    return udf_cast_scalar(cx, given, from, wanted, to);
  }
}
