// udf_witness.h: the smallest split that shows an aggregate giving two answers for the same rows.
#ifndef UDF_WITNESS_H
#define UDF_WITNESS_H
#include "udf_blame.h"

// With no `aggregate`, none has been found.
typedef struct udf_witness {
  udf_allowances allowances;
  const udf_function *aggregate;
  size_t row_count;
  const char *fault; // What it does, for a message.
  udf_report report; // The rows and the split, each with its answer.
} udf_witness;

// If the aggregate is at fault for this split's answer, and it is the smallest such so far, makes
// it the witness. A long split first loses the rows that do not matter. What that took is added to
// the split's work. Fails only on a fatal error.
udf_status udf_witness_consider(udf_context *cx, udf_witness *witness, udf_split *split,
                                bool *is_at_fault);

// Makes a witness of a split that was stopped, though its rows end in one pass.
void udf_witness_endless(udf_witness *witness, const udf_split *split);

// Fails with the witness, after what `report` holds already.
udf_status udf_witness_fail(udf_context *cx, const udf_witness *witness, udf_report *report);

#endif
