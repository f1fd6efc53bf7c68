// udf_duckdb.h: a module as a DuckDB extension. For a function `f` it registers:
//
//   udf    f              a vectorised scalar function
//   udtf   f              a scalar function that returns the rows as a list of structs
//   udaf   f              a parallel aggregate, from DuckDB 2 on
//          f_list         a scalar function that aggregates lists
//
// Each also has a twin, udfc_box_f, whose result is boxed in a struct of one field. The script that
// `udfc build` writes beside the extension defines macros over those, for what the C API lacks:
//
// - It has no table function that takes columns.
// - It cannot say that a function may fail. So DuckDB 1.4 and 1.5 run it on a column's whole
//   dictionary, with the values that a filter has removed, unless it is volatile or gives a struct.
//   A volatile call cannot be folded, tried, or used again by its alias.
// - DuckDB 1 gives null for any aggregate but `count` in a correlated subquery that has no rows. A
//   box is never null otherwise, so udfc_unbox_f can put the right answer there.
// - DuckDB 1 crashes when an aggregate gets ORDER BY or a whole-partition window, which a macro
//   refuses.
// - A result's type cannot follow an argument's. An erased function spells such a result as text,
//   which its macro casts.
#ifndef UDF_DUCKDB_H
#define UDF_DUCKDB_H
#include "udf_duckdb_api.h"
#include "udf_offered.h"

#define UDF_DUCKDB_OWN_PREFIX "udfc_"
#define UDF_DUCKDB_BOX_PREFIX UDF_DUCKDB_OWN_PREFIX "box_"
#define UDF_DUCKDB_UNBOX_PREFIX UDF_DUCKDB_OWN_PREFIX "unbox_"
#define UDF_DUCKDB_BOX_FIELD "value"
#define UDF_DUCKDB_LIST_SUFFIX "_list"
enum { UDF_DUCKDB_NAME_LIMIT = 200 };

typedef bool udf_duckdb_entry_point(duck_info info, const duck_access *access);

typedef struct udf_duckdb_extension {
  const udf_offered *offered;
  const char *entry_name;
  udf_duckdb_entry_point *entry;
  // A function of this name gives `stamp`, so that the script can tell which build is loaded.
  const char *stamp_name, *stamp;
} udf_duckdb_extension;

// The body of the extension's entry point.
bool udf_duckdb_load(duck_info info, const duck_access *access,
                     const udf_duckdb_extension *extension);

#endif
