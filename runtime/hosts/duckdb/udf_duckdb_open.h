// udf_duckdb_open.h: how a name's erased overloads appear in DuckDB, which `udfc build` must know
// too. For each number of arguments they share one open signature, with ANY among its parameters.
#ifndef UDF_DUCKDB_OPEN_H
#define UDF_DUCKDB_OPEN_H
#include "udf_offered.h"

// The first of them that takes this many arguments, or NULL if there is no open signature for that.
const udf_function *udf_open_overload(udf_offered overloads, size_t count);

// The most arguments that any of them takes.
size_t udf_open_limit(udf_offered overloads);

// The type that all of them have for an argument, or else one of the kind UDF_ANY.
const udf_type *udf_open_argument(udf_offered overloads, size_t count, size_t index);

// Whether their result's type follows the arguments', and so is spelt as text for a macro to cast.
bool udf_open_is_spelt(udf_offered overloads);

#endif
