// udf_duckdb_api.c: picks the functions that the adapter uses out of DuckDB's array.
#include "udf_duckdb_api.h"

udf_duckdb_api udf_duck;

bool udf_duckdb_load_api(duck_info info, const duck_access *access) {
  void (*const *functions)(void) = access->get_api(info, UDF_DUCKDB_API_VERSION);
  if (!functions) return false;
#define PICK(place, result, name, parameters) .name = (result(*) parameters)functions[place],
  udf_duckdb_api api = {UDF_DUCKDB_FUNCTIONS(PICK)};
  // A second database in the process finds it filled, and perhaps in use.
  if (memcmp(&udf_duck, &api, sizeof api) != 0) udf_duck = api;
  return true;
}
