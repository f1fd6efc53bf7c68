// udf_match.c: equality as `expect` means it.
#include "udf_match.h"

#include <math.h>

#include "udf_map.h"

static bool agree_to(int digits, double actual, double expected) {
  if (!isfinite(actual) || !isfinite(expected)) return false;
  double exponent = expected == 0 ? -1 : floor(log10(fabs(expected)));
  double last_digit = pow(10, exponent + 1 - digits);
  // A hair over half, so that a tie may be rounded either way.
  return fabs(actual - expected) <= 0.501 * last_digit;
}

static bool records_match(const udf_type *type, const void *actual, const void *expected) {
  for (size_t i = 0; i < type->field_count; i++) {
    const udf_field *field = &type->fields[i];
    if (!udf_matches(field->type, udf_field_get(field, actual), udf_field_get(field, expected)))
      return false;
  }
  return true;
}

static bool arrays_match(const udf_type *type, const udf_array *actual, const udf_array *expected) {
  if (actual->size != expected->size) return false;
  for (size_t i = 0; i < actual->size; i++)
    if (!records_match(type, udf_array_record(type, actual, i),
                       udf_array_record(type, expected, i)))
      return false;
  return true;
}

static bool maps_match(const udf_type *type, const udf_map *actual, const udf_map *expected) {
  if (udf_map_size(actual) != udf_map_size(expected)) return false;
  for (size_t i = expected->first; i < expected->entries.size; i++) {
    if (!udf_map_is_live(expected, i)) continue;
    const void *wanted = udf_array_record(type, &expected->entries, i);
    const void *found = udf_map_find(type, actual, udf_field_get(&type->fields[0], wanted));
    if (!found || !records_match(type, found, wanted)) return false;
  }
  return true;
}

bool udf_matches(const udf_type *type, const void *actual, const void *expected) {
  if (!actual || !expected) return !actual && !expected;
  switch (type->kind) {
  case UDF_ARRAY: return arrays_match(type, actual, expected);
  case UDF_MAP: return maps_match(type, actual, expected);
  case UDF_STRUCT: return records_match(type, actual, expected);
  case UDF_FLOAT:
    return udf_equal(type, actual, expected) ||
           agree_to(6, *(const float *)actual, *(const float *)expected);
  case UDF_DOUBLE:
    return udf_equal(type, actual, expected) ||
           agree_to(9, *(const double *)actual, *(const double *)expected);
  default: return udf_equal(type, actual, expected);
  }
}
