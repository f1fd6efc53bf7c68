// udf_seeded.h: everyday values of any type, which are the same for the same seed.
#ifndef UDF_SEEDED_H
#define UDF_SEEDED_H
#include "udf.h"

typedef struct udf_seeded {
  uint64_t state;   // Starts as the seed.
  uint32_t spread;  // About how many values a scalar may take; at least 1. Few give many repeats.
  bool is_positive; // Numbers are above zero.
  // Lines of text that a scalar is now and then read from, as the words and bounds in a function.
  udf_str favourites;
} udf_seeded;

// A number from 0 up to `limit`, which is not 0.
size_t udf_seeded_below(uint64_t *state, size_t limit);

// Replaces a valid value. Containers have up to four records, and nulls wherever they may.
UDF_MUST_USE udf_status udf_seeded_value(udf_context *cx, udf_seeded *seeded, const udf_type *type,
                                         void *value);

// The same for a field of a record, which is now and then null if it may be.
UDF_MUST_USE udf_status udf_seeded_field(udf_context *cx, udf_seeded *seeded,
                                         const udf_field *field, void *record);

#endif
