// udf_offered.h: the list, written by `udfc build`, of the names that an extension registers.
#ifndef UDF_OFFERED_H
#define UDF_OFFERED_H
#include "udf_module.h"

// One name and its overloads. A list of them ends with no name.
typedef struct udf_offered {
  const char *name;
  const udf_function *const *functions;
  size_t count;
} udf_offered;

#endif
