// udf_blame.h: whether an aggregate is at fault when a split changes its answer.
// It is not if rounding explains the change, or if the rows have a tie.
#ifndef UDF_BLAME_H
#define UDF_BLAME_H
#include "udf_split.h"

// What lasts from one group to the next. It starts as all zeros, but for `rows_are_generated`.
typedef struct udf_allowances {
  bool rows_are_generated;        // So nobody has promised that parts of them do not overflow.
  const udf_function *last_asked; // Whether its order only breaks ties, and the answer.
  bool has_ties;
} udf_allowances;

typedef struct udf_comparison {
  udf_context *cx;
  udf_allowances *allowances;
  udf_split plain_split, other_split;
  udf_trial plain, merged, other;
  bool follows_order; // The fault shows in one pass too: in `other`, which has another order.
  size_t work;
  bool stopped; // By a fatal error, which the context has.
} udf_comparison;

// Close it even if it has stopped.
void udf_comparison_open(udf_context *cx, udf_comparison *comparison, udf_group group,
                         udf_allowances *allowances);
void udf_comparison_close(udf_comparison *comparison);

// Runs a split of the group into `merged`, and the same rows in one pass into `plain`.
bool udf_comparison_finds_fault(udf_comparison *comparison, udf_split *split);

#endif
