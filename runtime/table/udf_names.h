// udf_names.h: a list of names, each found again in constant time whatever its case.
#ifndef UDF_NAMES_H
#define UDF_NAMES_H
#include "udf_scratch.h"

#define UDF_NOT_FOUND SIZE_MAX

// All zeros is empty.
typedef struct udf_names {
  udf_str *items; // Each has a terminator.
  size_t count;
  uint32_t *slots; // Open addressing: a position plus one.
  size_t slot_count;
} udf_names;

// The position of the name that is spelt so, else of the first in another case, else UDF_NOT_FOUND.
size_t udf_names_find(const udf_names *names, udf_str name);

// Copies a name that is not there yet, in this spelling, to the end of the list.
UDF_MUST_USE udf_status udf_names_add(udf_context *cx, udf_scratch *scratch, udf_names *names,
                                      udf_str name);

#endif
