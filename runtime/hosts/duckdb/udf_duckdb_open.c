// udf_duckdb_open.c: what erased overloads have in common.
#include "udf_duckdb_open.h"

#include "udf_bind.h"
#include "udf_call.h"
#include "udf_fit.h"

static bool is_candidate(const udf_function *function, size_t count) {
  return udf_is_erased(function) && udf_accepts_count(function, count);
}

const udf_type *udf_open_argument(udf_offered overloads, size_t count, size_t index) {
  static const udf_type any = {.kind = UDF_ANY, .name = "any"};
  const udf_type *shared = NULL;
  for (size_t i = 0; i < overloads.count; i++) {
    const udf_function *function = overloads.functions[i];
    if (!is_candidate(function, count)) continue;
    const udf_type *type = udf_argument_type(function, index);
    if ((shared && type != shared) || udf_holds_kind(type, UDF_ANY) ||
        udf_argument_parameter(function, index)->names_type)
      return &any;
    shared = type;
  }
  return !shared || udf_is_integer_kind(shared->kind) ? &udf_type_bigint : shared;
}

const udf_function *udf_open_overload(udf_offered overloads, size_t count) {
  bool is_needed = count > 0;
  for (size_t i = 0; i < overloads.count; i++)
    is_needed &=
        udf_is_erased(overloads.functions[i]) || !udf_accepts_count(overloads.functions[i], count);
  for (size_t i = 0; i < count; i++)
    is_needed |= udf_open_argument(overloads, count, i)->kind == UDF_ANY;
  for (size_t i = 0; is_needed && i < overloads.count; i++)
    if (is_candidate(overloads.functions[i], count)) return overloads.functions[i];
  return NULL;
}

size_t udf_open_limit(udf_offered overloads) {
  size_t most = 0;
  for (size_t i = 0; i < overloads.count; i++)
    if (udf_is_erased(overloads.functions[i]) && udf_listed_count(overloads.functions[i]) > most)
      most = udf_listed_count(overloads.functions[i]);
  return most;
}

bool udf_open_is_spelt(udf_offered overloads) {
  const udf_type *shared = NULL;
  for (size_t i = 0; i < overloads.count; i++) {
    const udf_type *result = overloads.functions[i]->result;
    if (!udf_is_erased(overloads.functions[i])) continue;
    if ((shared && result != shared) || udf_holds_kind(result, UDF_ANY)) return true;
    shared = result;
  }
  return false;
}
