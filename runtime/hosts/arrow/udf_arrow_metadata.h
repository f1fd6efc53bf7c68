// udf_arrow_metadata.h: the keys and values that a schema carries.
#ifndef UDF_ARROW_METADATA_H
#define UDF_ARROW_METADATA_H
#include "udf.h"
#include "udf_arrow_abi.h"

// The key's value, whose `data` is NULL if there is none.
udf_str udf_arrow_metadata(const struct ArrowSchema *schema, udf_str key);

// pandas exports a frame's index as columns, unless it is a plain range, and says which in the
// record batch's metadata. Those columns are no arguments.
bool udf_arrow_is_index(const struct ArrowSchema *batch, const struct ArrowSchema *column);

#endif
