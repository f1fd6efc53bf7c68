// udf_extension.h: what `udfc build` defines for the adapter of a database.
#ifndef UDF_EXTENSION_H
#define UDF_EXTENSION_H
#include "udf_data_folder.h"

extern const udf_module *const udf_extension_module;
extern const bool udf_extension_reads_files; // Then its answers may change from query to query.

#endif
