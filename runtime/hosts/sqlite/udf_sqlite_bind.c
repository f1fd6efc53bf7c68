// udf_sqlite_bind.c: counts through the choices, two bits for each open type.
#include "udf_sqlite_bind.h"

#include "udf_boxing.h"
#include "udf_call.h"
#include "udf_error.h"
#include "udf_string.h"

enum { OPEN_TYPE_LIMIT = 4 };

static const udf_type *const kinds[] = {&udf_type_bigint, &udf_type_double, &udf_type_string,
                                        &udf_type_binary};

static bool has_own_type(const udf_function *erased, size_t index) {
  const udf_type *pattern = udf_argument_type(erased, index);
  return udf_takes_columns(udf_argument_parameter(erased, index)) ||
         (pattern->kind == UDF_ANY && pattern->precision < 0);
}

static size_t open_type_count(const udf_function *erased, size_t count) {
  size_t open = erased->type_parameter_count;
  for (size_t i = 0; i < count; i++) open += has_own_type(erased, i);
  return open;
}

static bool has_spread(const udf_type *pattern) {
  for (size_t i = 0; i < pattern->field_count; i++)
    if (udf_is_spread(&pattern->fields[i]) || has_spread(pattern->fields[i].type)) return true;
  return false;
}

bool udf_sqlite_can_bind(const udf_function *erased, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (udf_argument_parameter(erased, i)->names_type || has_spread(udf_argument_type(erased, i)))
      return false;
  return udf_accepts_count(erased, count) && open_type_count(erased, count) <= OPEN_TYPE_LIMIT &&
         !(erased->kind == UDF_TABLE && has_spread(erased->result));
}

static const udf_type *chosen(unsigned choice, size_t open_type) {
  return kinds[choice >> 2 * open_type & 3];
}

static const udf_type *example_of(udf_context *cx, udf_types *pool, const udf_type *pattern,
                                  unsigned choice) {
  if (pattern->kind == UDF_ANY) return chosen(choice, (size_t)pattern->precision);
  if (!udf_holds_kind(pattern, UDF_ANY)) return pattern;
  udf_part *parts = udf_types_allocate(cx, pool, pattern->field_count * sizeof *parts);
  for (size_t i = 0; parts && i < pattern->field_count; i++)
    parts[i] = (udf_part){pattern->fields[i].name,
                          .type = example_of(cx, pool, pattern->fields[i].type, choice)};
  return parts ? udf_types_container(cx, pool, pattern->kind, parts, pattern->field_count) : NULL;
}

udf_status udf_sqlite_bind_all(udf_context *cx, udf_types *pool, const udf_function *erased,
                               size_t count, udf_string *functions) {
  udf_argument *arguments = udf_types_allocate(cx, pool, count * sizeof *arguments);
  if (!arguments) return UDF_ERROR;
  for (unsigned choice = 0; choice < 1U << 2 * open_type_count(erased, count); choice++) {
    size_t next_open = erased->type_parameter_count;
    for (size_t i = 0; i < count; i++) {
      arguments[i].type = has_own_type(erased, i)
                              ? chosen(choice, next_open++)
                              : example_of(cx, pool, udf_argument_type(erased, i), choice);
      if (!arguments[i].type) return UDF_ERROR;
    }
    const udf_function *bound =
        udf_bind(cx, pool, (udf_offered){erased->name, &erased, 1}, arguments, count);
    if (!bound ||
        udf_string_append(cx, functions, udf_str_of((const char *)&bound, sizeof(void *))))
      return UDF_ERROR;
  }
  return UDF_OK;
}
