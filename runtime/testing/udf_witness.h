// udf_witness.h: the smallest split that shows an aggregate giving two answers for the same rows.
#ifndef UDF_WITNESS_H
#define UDF_WITNESS_H
#include "udf_split.h"

// All zeros means that none has been found.
typedef struct udf_witness {
  const udf_function *aggregate;
  size_t row_count;
  udf_report report; // The rows and the split, each with its answer.
} udf_witness;

// If this split's answer is not the plain one, and it is the smallest such so far, makes it the
// witness. A long split first loses the rows that do not matter. Fails only on a fatal error.
udf_status udf_witness_consider(udf_context *cx, udf_witness *witness, const udf_split *split);

#endif
