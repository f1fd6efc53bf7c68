// udf_data_folder.c: asks the loader where this library is.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr.
#endif
#include "udf_data_folder.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static char home[PATH_MAX]; // Empty if it is unknown.

// At once, since the path may be relative and the host may change its folder.
__attribute__((constructor)) static void find_home(void) {
  Dl_info library;
  char path[PATH_MAX];
  if (!dladdr(home, &library) || snprintf(path, sizeof path, "%s", library.dli_fname) >= PATH_MAX ||
      !realpath(dirname(path), home))
    home[0] = '\0';
}

udf_environment *udf_library_environment(udf_context *cx, const udf_module *module,
                                         const char *zone) {
  char path[PATH_MAX];
  const char *folder = path;
  bool is_known = *home && snprintf(path, sizeof path, "%s/%s" UDF_DATA_FOLDER_SUFFIX, home,
                                    module->name) < PATH_MAX;
  return udf_environment_open(
      cx, &(udf_environment_settings){
              .owner = module, .time_zone = zone, .folders = &folder, .folder_count = is_known});
}
