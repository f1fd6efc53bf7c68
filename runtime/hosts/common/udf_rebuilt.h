// udf_rebuilt.h: finds the code that a host meant to load.
//
// dlopen goes by name before it looks at the file. So while a process has an extension loaded,
// loading the same path after a rebuild gives it the old code again, whose entry point must then
// pass the call on.
#ifndef UDF_REBUILT_H
#define UDF_REBUILT_H

typedef void udf_entry_point(void);

// The function called `name` in the file that is now at this library's path, which is this
// library's own unless the file has been replaced. NULL if it cannot be loaded; see dlerror.
udf_entry_point *udf_newest_entry_point(const char *name, udf_entry_point *own);

#endif
