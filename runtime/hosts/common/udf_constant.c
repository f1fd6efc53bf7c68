// udf_constant.c: compares `const` arguments with a kept copy, or with those in a state.
#include "udf_constant.h"

#include "udf_call.h"
#include "udf_value.h"

static size_t constant_count(const udf_function *function) {
  size_t count = 0;
  for (size_t i = 0; i < function->parameter_count; i++) count += function->parameters[i].constant;
  return count;
}

bool udf_takes_constants(const udf_function *function) { return constant_count(function) > 0; }

static udf_status require_equal(udf_context *cx, const udf_parameter *parameter,
                                const udf_type *type, const void *first, const void *later) {
  if (udf_equal(type, first, later)) return UDF_OK;
  return udf_fail(cx, "`%s` is const, so its argument must be the same on every row",
                  parameter->name);
}

udf_status udf_constant_check(udf_context *cx, udf_constant *constant,
                              const udf_parameter *parameter, const udf_type *type,
                              const void *value) {
  if (constant->type == type) return require_equal(cx, parameter, type, constant->value, value);
  udf_constant_drop(cx, constant);
  void *copy = value ? udf_value_new(cx, type) : NULL;
  if (value && (!copy || udf_copy(cx, type, copy, value))) {
    udf_value_free(cx, type, copy);
    return UDF_ERROR;
  }
  *constant = (udf_constant){type, copy};
  return UDF_OK;
}

void udf_constant_drop(udf_context *cx, udf_constant *constant) {
  udf_value_free(cx, constant->type, constant->value);
  *constant = (udf_constant){0};
}

// A state's fields end with one for each `const` parameter, and a flag that says they are set.
// Gives the first of those, or NULL if there is nothing in them.
static const udf_field *kept_constants(const udf_function *function, const void *state) {
  size_t count = constant_count(function);
  if (count == 0) return NULL;
  const udf_field *flag = &function->state->fields[function->state->field_count - 1];
  return *(const bool *)udf_field_get(flag, state) ? flag - count : NULL;
}

udf_status udf_constants_check_row(udf_context *cx, const udf_function *function, const void *state,
                                   const void *const *arguments) {
  const udf_field *kept = kept_constants(function, state);
  for (size_t i = 0; kept && i < function->parameter_count; i++) {
    const udf_parameter *parameter = &function->parameters[i];
    if (!parameter->constant) continue;
    // One that holds an erased value is laid out differently from its argument.
    if (kept->type == parameter->type &&
        require_equal(cx, parameter, kept->type, udf_field_get(kept, state), arguments[i]))
      return UDF_ERROR;
    kept++;
  }
  return UDF_OK;
}

udf_status udf_constants_check_merge(udf_context *cx, const udf_function *function,
                                     const void *state, const void *other) {
  const udf_field *kept = kept_constants(function, other) ? kept_constants(function, state) : NULL;
  for (size_t i = 0; kept && i < function->parameter_count; i++) {
    const udf_parameter *parameter = &function->parameters[i];
    if (!parameter->constant) continue;
    if (require_equal(cx, parameter, kept->type, udf_field_get(kept, state),
                      udf_field_get(kept, other)))
      return UDF_ERROR;
    kept++;
  }
  return UDF_OK;
}
