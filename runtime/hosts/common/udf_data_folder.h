// udf_data_folder.h: a library's side files are in MODULE_data, in the folder that it was loaded
// from. No other file can be named.
#ifndef UDF_DATA_FOLDER_H
#define UDF_DATA_FOLDER_H
#include "udf_environment.h"
#include "udf_module.h"

#define UDF_DATA_FOLDER_SUFFIX "_data"

// The environment of a module in a library. `zone` may be NULL. NULL on an error.
UDF_MUST_USE udf_environment *udf_library_environment(udf_context *cx, const udf_module *module,
                                                      const char *zone);

#endif
