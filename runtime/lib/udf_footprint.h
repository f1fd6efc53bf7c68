// udf_footprint.h: how much memory a value takes, for hosts that budget their aggregates' states.
#ifndef UDF_FOOTPRINT_H
#define UDF_FOOTPRINT_H
#include "udf.h"

// The bytes of the value and of every buffer that it owns, spare room included.
size_t udf_footprint(const udf_type *type, const void *value);

#endif
