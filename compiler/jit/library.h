// library.h: a shared library that is loaded from bytes in memory.
// So it loads where no folder allows execution, and no change to a file can reach it.
#ifndef UDFC_LIBRARY_H
#define UDFC_LIBRARY_H
#include <stdbool.h>

#include "base/text.h"

// All zeros is a library that is not loaded.
typedef struct Library {
  void *handle;
  int descriptor;
} Library;

bool library_load(Library *library, const Text *image, Text *error);
void library_unload(Library *library);

#endif
