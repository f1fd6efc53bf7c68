// library.c: a shared library that is loaded from bytes in memory.
#include "jit/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "system/files.h"

bool library_load(Library *library, const Text *image, Text *error) {
  // A debugger opens the path too, and its own "self" is another process.
  char folder[PATH_MAX];
  int descriptor = realpath("/proc/self/fd", folder) ? memory_file(image->bytes, image->size) : -1;
  if (descriptor < 0) {
    text_format(error, "cannot load compiled code through /proc/self/fd: %s", strerror(errno));
    return false;
  }
  // The loader knows a library by its path, so the descriptor stays taken while it is loaded.
  const char *path = arena_format(error->arena, "%s/%d", folder, descriptor);
  *library = (Library){dlopen(path, RTLD_NOW), descriptor};
  if (library->handle) return true;

  const char *reason = dlerror();
  const char *named = arena_format(error->arena, "%s: ", path);
  if (strncmp(reason, named, strlen(named)) == 0) reason += strlen(named);
  text_format(error, "cannot load compiled code: %s", reason);
  close(descriptor);
  return false;
}

void library_unload(Library *library) {
  if (!library->handle) return;
  dlclose(library->handle);
  close(library->descriptor);
  *library = (Library){0};
}
