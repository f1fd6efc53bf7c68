// udf_duckdb.c: registers each name, with a signature for each number of arguments that it takes.
#include "udf_duckdb.h"

#include <stdio.h>

#include "udf_duckdb_aggregate.h"
#include "udf_duckdb_scalar.h"

static bool takes_narrow_integer(const udf_function *function, size_t count) {
  for (size_t i = 0; i < count; i++) {
    udf_kind kind = udf_argument_type(function, i)->kind;
    if (kind >= UDF_TINYINT && kind <= UDF_INT) return true;
  }
  return false;
}

static bool takes_a_list(const udf_signature *model) {
  for (size_t i = 0; i < model->count + model->varargs; i++)
    if (!udf_argument_parameter(model->function, i)->constant) return true;
  return false;
}

// DuckDB never narrows, yet most of its integer columns are BIGINT. So a function with no overloads
// to confuse it with gets a second signature that takes those.
static bool add_signature(duck_set set, const char *name, const udf_signature *model,
                          bool aggregate, bool alone) {
  bool (*add)(duck_set, const char *, const udf_signature *) =
      aggregate ? udf_duckdb_add_aggregate : udf_duckdb_add_scalar;
  if (!add(set, name, model)) return false;
  udf_signature wide = *model;
  wide.widened = true;
  // With none of its variadic arguments, a call could otherwise suit both.
  if (!takes_narrow_integer(wide.function, wide.count)) wide.count += wide.varargs;
  return !alone || !takes_narrow_integer(wide.function, wide.count) || add(set, name, &wide);
}

static bool register_scalars(duck_connection connection, const char *name,
                             const udf_offered *offered) {
  duck_set set = udf_duck.create_scalar_function_set(name);
  bool ok = true, any = false;
  for (size_t i = 0; i < offered->count; i++) {
    const udf_function *function = offered->functions[i];
    size_t fixed = udf_fixed_count(function);
    udf_signature model = {.function = function, .over_lists = function->kind == UDF_AGGREGATE};
    for (model.count = udf_required_count(function); ok && model.count <= fixed; model.count++) {
      model.varargs = model.count == fixed && udf_is_variadic(function);
      if (model.over_lists && !takes_a_list(&model)) continue;
      ok = add_signature(set, name, &model, false, offered->count == 1);
      any = true;
    }
  }
  ok = ok && (!any || udf_duck.register_scalar_function_set(connection, set) == 0);
  udf_duck.destroy_scalar_function_set(&set);
  return ok;
}

static bool register_aggregates(duck_connection connection, const char *name,
                                const udf_offered *offered) {
  duck_set set = udf_duck.create_aggregate_function_set(name);
  bool ok = true;
  for (size_t i = 0; i < offered->count; i++) {
    udf_signature model = {.function = offered->functions[i]};
    size_t most = udf_listed_count(model.function);
    for (model.count = udf_required_count(model.function); ok && model.count <= most; model.count++)
      ok = add_signature(set, name, &model, true, offered->count == 1);
  }
  ok = ok && udf_duck.register_aggregate_function_set(connection, set) == 0;
  udf_duck.destroy_aggregate_function_set(&set);
  return ok;
}

static bool register_name(duck_connection connection, const udf_offered *offered) {
  const char *name = offered->name;
  if (offered->functions[0]->kind != UDF_AGGREGATE)
    return register_scalars(connection, name, offered);
  char hidden[2 * UDF_DUCKDB_NAME_LIMIT], over_lists[2 * UDF_DUCKDB_NAME_LIMIT];
  (void)snprintf(hidden, sizeof hidden, UDF_DUCKDB_AGGREGATE_PREFIX "%s", name);
  (void)snprintf(over_lists, sizeof over_lists, "%s" UDF_DUCKDB_LIST_SUFFIX, name);
  bool safe = strncmp(udf_duck.library_version(), "v1.", strlen("v1.")) != 0;
  return register_aggregates(connection, hidden, offered) &&
         register_scalars(connection, over_lists, offered) &&
         (!safe || register_aggregates(connection, name, offered));
}

bool udf_duckdb_load(duck_info info, const duck_access *access, const udf_offered *offered) {
  if (!udf_duckdb_load_api(info, access)) return false;
  duck_database *database = access->get_database(info);
  duck_connection connection = NULL;
  if (!database || udf_duck.connect(*database, &connection)) {
    access->set_error(info, "cannot connect to the database");
    return false;
  }
  while (offered->name && register_name(connection, offered)) offered++;
  udf_duck.disconnect(&connection);
  if (!offered->name) return true;

  char text[UDF_ERROR_TEXT_SIZE];
  (void)snprintf(text, sizeof text, "cannot register `%s`; is that name already in use?",
                 offered->name);
  access->set_error(info, text);
  return false;
}
