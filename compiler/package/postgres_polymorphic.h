// postgres_polymorphic.h: SQL's types for the patterns of an erased function.
//
// One pattern, the carrier, takes a type from the arguments to the result, as `anycompatible`.
// Other parameters take "any", and other results are records that have no name.
#ifndef UDFC_POSTGRES_POLYMORPHIC_H
#define UDFC_POSTGRES_POLYMORPHIC_H
#include "udf_module.h"

typedef struct Polymorphism {
  const udf_type *carrier; // Or NULL.
  // PostgreSQL would rather make a numeric a double than take it as any type, so where there is a
  // compiled overload for doubles, numerics get a declaration too.
  bool is_numeric;
} Polymorphism;

// For a call with this many arguments.
Polymorphism polymorphism_of(const udf_function *erased, size_t count);
bool polymorphism_suits_numerics(const udf_function *erased, size_t count);

// Each gives NULL for a pattern with no type parameter in it, and the second also for one that
// PostgreSQL cannot return.
const char *polymorphic_parameter(Polymorphism way, const udf_function *erased, size_t index);
const char *polymorphic_result(Polymorphism way, const udf_type *pattern);

#endif
