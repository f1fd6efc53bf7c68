// udf_match.h: equality as `expect` means it.
#ifndef UDF_MATCH_H
#define UDF_MATCH_H
#include "udf.h"

// As udf_equal, but at any depth doubles need agree only to nine significant digits, and floats to
// six. An expected zero has no such digits, and allows that many decimal places instead.
bool udf_matches(const udf_type *type, const void *actual, const void *expected);

// The largest difference between two doubles or floats in the same place, or infinity if the values
// differ in any other way.
double udf_distance(const udf_type *type, const void *a, const void *b);

#endif
