// udf_rebuilt.c: loads a library's path again, in a spelling that belongs to one file.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr.
#endif
#include "udf_rebuilt.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// Before the file's name goes "./" or "/" for each bit of its inode's number, neither of which
// changes where the path leads. No two files that are loaded share that number.
static int spell_for_inode(char spelling[PATH_MAX], const char *path, ino_t inode) {
  char bits[2 * CHAR_BIT * sizeof inode + 1] = "";
  for (char *end = bits; inode; inode >>= 1) end = stpcpy(end, inode & 1 ? "./" : "/");
  const char *name = strrchr(path, '/') + 1;
  return snprintf(spelling, PATH_MAX, "%.*s%s%s", (int)(name - path), path, bits, name);
}

udf_entry_point *udf_newest_entry_point(const char *name, udf_entry_point *own) {
  Dl_info library;
  struct stat file;
  char spelling[PATH_MAX];
  if (!dladdr((void *)own, &library) || !strchr(library.dli_fname, '/') ||
      stat(library.dli_fname, &file) != 0 ||
      spell_for_inode(spelling, library.dli_fname, file.st_ino) >= PATH_MAX)
    return own;
  void *handle = dlopen(spelling, RTLD_NOW | RTLD_LOCAL);
  if (!handle) return NULL;
  udf_entry_point *newest = (udf_entry_point *)dlsym(handle, name);
  // The host does not know of a newer library, so that one stays for good.
  if (newest == own) dlclose(handle);
  return newest;
}
