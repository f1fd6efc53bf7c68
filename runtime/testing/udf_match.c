// udf_match.c: equality as `expect` means it.
#include "udf_match.h"

#include <math.h>

#include "udf_map.h"

// How far apart two finite numbers are that have this many significant digits.
typedef double measure(int digits, double actual, double expected);

static double distance_by(measure *gap, const udf_type *type, const void *actual,
                          const void *expected);

static double between_records(measure *gap, const udf_type *type, const void *actual,
                              const void *expected) {
  double most = 0;
  for (const udf_field *field = type->fields; field < type->fields + type->field_count; field++)
    most = fmax(most, distance_by(gap, field->type, udf_field_get(field, actual),
                                  udf_field_get(field, expected)));
  return most;
}

static double between_arrays(measure *gap, const udf_type *type, const udf_array *actual,
                             const udf_array *expected) {
  if (actual->size != expected->size) return INFINITY;
  double most = 0;
  for (size_t i = 0; i < actual->size; i++)
    most = fmax(most, between_records(gap, type, udf_array_record(type, actual, i),
                                      udf_array_record(type, expected, i)));
  return most;
}

static double between_maps(measure *gap, const udf_type *type, const udf_map *actual,
                           const udf_map *expected) {
  if (udf_map_size(actual) != udf_map_size(expected)) return INFINITY;
  double most = 0;
  for (size_t i = expected->first; i < expected->entries.size; i++) {
    if (!udf_map_is_live(expected, i)) continue;
    const void *wanted = udf_array_record(type, &expected->entries, i);
    const void *found = udf_map_find(type, actual, udf_field_get(&type->fields[0], wanted));
    if (!found) return INFINITY;
    most = fmax(most, between_records(gap, type, found, wanted));
  }
  return most;
}

static double between_numbers(measure *gap, int digits, double actual, double expected) {
  if (udf_double_equal(actual, expected)) return 0;
  return isfinite(actual) && isfinite(expected) ? gap(digits, actual, expected) : INFINITY;
}

static double distance_by(measure *gap, const udf_type *type, const void *actual,
                          const void *expected) {
  if (!actual || !expected) return actual || expected ? INFINITY : 0;
  switch (type->kind) {
  case UDF_ARRAY: return between_arrays(gap, type, actual, expected);
  case UDF_MAP: return between_maps(gap, type, actual, expected);
  case UDF_STRUCT: return between_records(gap, type, actual, expected);
  case UDF_FLOAT: return between_numbers(gap, 6, *(const float *)actual, *(const float *)expected);
  case UDF_DOUBLE:
    return between_numbers(gap, 9, *(const double *)actual, *(const double *)expected);
  default: return udf_equal(type, actual, expected) ? 0 : INFINITY;
  }
}

static double in_last_digits(int digits, double actual, double expected) {
  double exponent = expected == 0 ? -1 : floor(log10(fabs(expected)));
  return fabs(actual - expected) / pow(10, exponent + 1 - digits);
}

// A hair over half, so that a tie may be rounded either way.
bool udf_matches(const udf_type *type, const void *actual, const void *expected) {
  return distance_by(in_last_digits, type, actual, expected) <= 0.501;
}

static double difference(int digits, double a, double b) {
  (void)digits;
  return fabs(a - b);
}

double udf_distance(const udf_type *type, const void *a, const void *b) {
  return distance_by(difference, type, a, b);
}
