// udf_postgres_site.h: what one call in a query keeps from row to row, in its fn_extra.
#ifndef UDF_POSTGRES_SITE_H
#define UDF_POSTGRES_SITE_H
#include "udf_postgres_value.h"

// What a C function does with its SQL arguments and result.
typedef enum udf_role {
  UDF_ROLE_CALL,  // Takes the spec's arguments and gives its result or rows.
  UDF_ROLE_STEP,  // Takes a state, then the spec's arguments.
  UDF_ROLE_FINAL, // Gives the spec's result.
  UDF_ROLE_STATES // Deals only in states.
} udf_role;

typedef struct udf_site {
  udf_heap heap;
  udf_call call;
  udf_shape *shapes; // One for each SQL argument that is the spec's.
  bool has_rest;     // After the call's arguments comes a VARIADIC array.
  udf_shape result;

  bool scanning;         // A table function has rows to come.
  udf_heap *hashed_heap; // See udf_postgres_aggregate.c.
  MemoryContextCallback on_hashed_reset;
  void *spare_group;
  udf_string serialized;
} udf_site;

udf_site *udf_site_new(FunctionCallInfo fcinfo, const udf_function *function, udf_role role);

static inline udf_site *udf_site_of(FunctionCallInfo fcinfo, const udf_function *function,
                                    udf_role role) {
  udf_site *site = fcinfo->flinfo->fn_extra;
  return UDF_UNLIKELY(!site) ? udf_site_new(fcinfo, function, role) : site;
}

// Binds the call's arguments. Unless `copy`, they may borrow from the Datums.
void udf_site_bind(udf_site *site, const NullableDatum *arguments, bool copy);

// Returns `value` as the function's result, or null for NULL.
static inline Datum udf_site_return(udf_site *site, FunctionCallInfo fcinfo, const void *value) {
  fcinfo->isnull = !value;
  return value ? udf_datum_of(&site->heap, &site->result, value) : (Datum)0;
}

#endif
