// udf_arrow_pandas.h: pandas exports a frame's index as columns after the frame's own, unless it is
// a plain range, and says so in the schema's metadata. Those columns are no arguments.
#ifndef UDF_ARROW_PANDAS_H
#define UDF_ARROW_PANDAS_H
#include <stddef.h>

#include "udf_arrow_abi.h"

// How many of a record batch's last columns are such an index.
size_t udf_arrow_index_width(const struct ArrowSchema *batch);

#endif
