#include "base/embedded.h"

#include <string.h>

const EmbeddedFile *embedded_find(const char *name) {
  for (size_t i = 0; i < embedded_file_count; i++)
    if (strcmp(embedded_files[i].name, name) == 0) return &embedded_files[i];
  return NULL;
}

bool embedded_is_library(const EmbeddedFile *file) {
  return strncmp(file->path, "spec/std/", strlen("spec/std/")) == 0;
}
