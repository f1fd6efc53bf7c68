// udf_ties.h: tells an aggregate that only has ties from one that follows the order of its rows.
#ifndef UDF_TIES_H
#define UDF_TIES_H
#include "udf_split.h"

// With ties, as in an argmax, many rows that give different answers alone give one answer together,
// whichever comes first. With `first` or a list, they never do. The group has at least one row,
// which supplies any const arguments.
UDF_MUST_USE udf_status udf_order_only_breaks_ties(udf_context *cx, udf_group group, bool *answer);

#endif
