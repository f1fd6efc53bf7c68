// postgres_polymorphic.c: chooses the carrier.
#include "package/postgres_polymorphic.h"

#include "package/extension.h"
#include "udf_bind.h"
#include "udf_call.h"

static bool is_generic(const udf_type *pattern) { return udf_holds_kind(pattern, UDF_ANY); }

static const udf_type *element_of(const udf_type *pattern) {
  return pattern->kind == UDF_ARRAY ? pattern->fields[0].type : NULL;
}

static bool is_same(const udf_type *a, const udf_type *b) {
  return a && b && same_sql_type(a, b, false);
}

// A parameter that names a type takes an example of it.
static udf_type pattern_at(const udf_function *erased, size_t index) {
  int named = udf_argument_parameter(erased, index)->names_type;
  return named ? (udf_type){.kind = UDF_ANY, .precision = named - 1}
               : *udf_argument_type(erased, index);
}

static const char *carried(Polymorphism way, const udf_type *pattern) {
  if (way.is_numeric) return pattern->kind == UDF_ANY ? "numeric" : "numeric[]";
  if (is_same(pattern, way.carrier)) return "anycompatible";
  return is_same(element_of(pattern), way.carrier) ? "anycompatiblearray" : NULL;
}

// A struct's fields may be in another order than the caller's, so none is carried whole.
static bool can_carry(const udf_function *erased, size_t count, const udf_type *carrier,
                      bool alone) {
  if (!carrier || udf_holds_kind(carrier, UDF_STRUCT)) return false;
  bool is_given = false;
  for (size_t i = 0; i < count; i++) {
    udf_type pattern = pattern_at(erased, i);
    if (udf_takes_columns(udf_argument_parameter(erased, i)) || !is_generic(&pattern)) continue;
    bool carries = carried((Polymorphism){carrier, false}, &pattern);
    if (alone && !carries) return false;
    is_given |= carries;
  }
  return is_given;
}

Polymorphism polymorphism_of(const udf_function *erased, size_t count) {
  const udf_type *result = erased->result;
  for (size_t i = 0; erased->kind == UDF_TABLE && i < erased->result->field_count; i++)
    if (is_generic(erased->result->fields[i].type)) result = erased->result->fields[i].type;
  const udf_type *element = element_of(result);
  if (!is_generic(result)) return (Polymorphism){0};
  if (can_carry(erased, count, result, element != NULL)) return (Polymorphism){result, false};
  return (Polymorphism){can_carry(erased, count, element, false) ? element : NULL, false};
}

static bool is_flat(const udf_type *pattern) {
  const udf_type *element = element_of(pattern);
  return !is_generic(pattern) || (element ? element : pattern)->kind == UDF_ANY;
}

bool polymorphism_suits_numerics(const udf_function *erased, size_t count) {
  bool suits = erased->type_parameter_count == 1;
  for (size_t i = 0; suits && i < count; i++)
    suits = is_flat(udf_argument_type(erased, i)) &&
            !udf_takes_columns(udf_argument_parameter(erased, i));
  return suits;
}

const char *polymorphic_parameter(Polymorphism way, const udf_function *erased, size_t index) {
  udf_type pattern = pattern_at(erased, index);
  if (!is_generic(&pattern)) return NULL;
  const char *name =
      udf_takes_columns(udf_argument_parameter(erased, index)) ? NULL : carried(way, &pattern);
  return name ? name : "\"any\"";
}

const char *polymorphic_result(Polymorphism way, const udf_type *pattern) {
  if (!is_generic(pattern)) return NULL;
  const char *name = way.is_numeric && !is_flat(pattern) ? NULL : carried(way, pattern);
  const udf_type *element = element_of(pattern);
  if (name || pattern->kind == UDF_STRUCT) return name ? name : "record";
  return pattern->kind == UDF_MAP || (element && element->kind == UDF_STRUCT) ? "record[]" : NULL;
}
