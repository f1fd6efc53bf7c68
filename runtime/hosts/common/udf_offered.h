// udf_offered.h: a name that a host offers, and its overloads.
#ifndef UDF_OFFERED_H
#define UDF_OFFERED_H
#include "udf_module.h"

// `udfc build` writes a list of these for an extension to register, which ends with no name.
typedef struct udf_offered {
  const char *name;
  const udf_function *const *functions;
  size_t count;
} udf_offered;

#endif
