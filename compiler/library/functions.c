// functions.c: describes what a module offers.
#include "arrow/udf_arrow_write.h"
#include "library/module.h"
#include "library/results.h"
#include "udf_call.h"
#include "udf_memory.h"

static const udf_function *function_at(const udfc_module *module, size_t index) {
  return module_table(module)->functions[index];
}

size_t udfc_function_count(const udfc_module *module) {
  return module_table(module)->function_count;
}

udfc_function udfc_function_at(const udfc_module *module, size_t index) {
  static const udfc_function_kind kinds[] = {
      [UDF_SCALAR] = UDFC_UDF, [UDF_AGGREGATE] = UDFC_UDAF, [UDF_TABLE] = UDFC_UDTF};
  const udf_function *function = function_at(module, index);
  return (udfc_function){.kind = kinds[function->kind],
                         .name = function->name,
                         .signature = function->signature,
                         .documentation = function->documentation,
                         .parameter_count = function->parameter_count,
                         .is_deterministic = function->deterministic,
                         .keeps_state = udf_keeps_state(function)};
}

udfc_parameter udfc_parameter_at(const udfc_module *module, size_t function, size_t index) {
  const udf_parameter *parameter = &function_at(module, function)->parameters[index];
  return (udfc_parameter){parameter->name, parameter->type->name, parameter->constant,
                          parameter->variadic, parameter->default_value != NULL};
}

bool udfc_function_types(udfc_module *module, size_t index, struct ArrowArrayStream *types,
                         const udfc_error **error) {
  const udf_function *function = function_at(module, index);
  if (udf_is_erased(function))
    return fail_as(error, UDFC_ERROR_ARGUMENT, "the types of `%s` follow its caller's",
                   function->name);
  size_t count = function->parameter_count, size = (count + 1) * sizeof(udf_field);
  udf_context cx = {0};
  Results results = {0};
  udf_field *fields = udf_allocate(&cx, size);
  for (size_t i = 0; fields && i < count; i++)
    fields[i] = nullable_column(function->parameters[i].name, function->parameters[i].type);
  if (fields) fields[count] = nullable_column("", function->result);
  udf_type row = {.kind = UDF_STRUCT, .field_count = count + 1, .fields = fields};
  bool done = (fields && !udf_arrow_schema_make(&cx, &results.schema, &row, "", false) &&
               !results_export(&cx, &results, types)) ||
              module_fail(module, error, UDFC_ERROR_ARGUMENT, &cx, -1);
  results_drop(&results);
  udf_release(&cx, fields, size);
  udf_context_drop(&cx);
  return done;
}
