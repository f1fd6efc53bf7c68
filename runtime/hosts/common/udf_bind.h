// udf_bind.h: the step, when a host plans a query, from the caller's types to a function.
//
//   udf_types pool = {0};
//   udf_argument arguments[] = {{udf_types_parse(cx, &pool, UDF_STR("array<date>"))}};
//   const udf_function *function = udf_bind(cx, &pool, udf_overloads_of(module, name), arguments,
//   1); udf_call_open(cx, &call, function, 1);
//
// The function that comes back has no type parameters. The host converts each argument to its
// udf_argument_type as it reads it.
#ifndef UDF_BIND_H
#define UDF_BIND_H
#include "udf_offered.h"
#include "udf_types.h"

typedef struct udf_argument {
  const udf_type *type; // It lasts as long as the pool. udf_type_void fits any parameter.
  const char *name;     // For a column that passes through; may be NULL.
  bool has_text;        // The argument is a string whose value the host knows already.
  udf_str text;
  const udf_type *example; // For `type T`, where the caller gives a value of that type instead.
} udf_argument;

// Ignores ASCII case. With no such function the count is 0, and udf_bind says so.
udf_offered udf_overloads_of(const udf_module *module, const char *name);

// The overload that fits best by the table in udf_fit.h, or of equals the first. It is read-only,
// and lasts as long as the pool. NULL, with an error that lists the signatures, if none fits.
UDF_MUST_USE const udf_function *udf_bind(udf_context *cx, udf_types *pool, udf_offered overloads,
                                          const udf_argument *arguments, size_t count);

// The same among the erased overloads alone, where the engine has passed over the others itself.
UDF_MUST_USE const udf_function *udf_bind_erased(udf_context *cx, udf_types *pool,
                                                 udf_offered overloads,
                                                 const udf_argument *arguments, size_t count);

// For an engine that cannot take a type from a string. Where a parameter names a type, its caller
// gives an example of one, such as a typed null. The bound function then takes that, and ignores
// it.
udf_argument udf_argument_by_example(udf_offered overloads, size_t index, const udf_type *type);

// Whether the type, or one inside it, is of this kind.
bool udf_holds_kind(const udf_type *type, udf_kind kind);

// The one rule for structs: which of the caller's fields goes to field `index` of `wanted`, or -1.
// Fields go by name if the caller has all of the names. Otherwise they go by position, unless the
// numbers differ or some name would land on another field.
ptrdiff_t udf_field_source(const udf_type *given, const udf_type *wanted, size_t index);

// What it costs to give a value of one type for another, as in udf_fit.h. Beyond what the checker
// allows, and as a last resort, a host may give a decimal for a float or for one with fewer places,
// a string for a binary, an array of pairs for a map, and a struct with fields to spare.
int udf_host_cost(const udf_type *given, const udf_type *wanted);

#endif
