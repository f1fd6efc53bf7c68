// embedded.h: the project's files that udfc carries inside itself, so that it runs from anywhere.
#ifndef UDFC_EMBEDDED_H
#define UDFC_EMBEDDED_H
#include <stdbool.h>
#include <stddef.h>

typedef struct EmbeddedFile {
  const char *path; // From the project's root, such as "spec/std/string.udf".
  const char *name; // The last part of the path.
  const char *text; // With a terminator after it.
  size_t size;
} EmbeddedFile;

// The library's specs and the runtime's sources, in order of path.
extern const EmbeddedFile embedded_files[];
extern const size_t embedded_file_count;

// The file with this name, or NULL. Names are unique across the runtime's folders.
const EmbeddedFile *embedded_find(const char *name);

// Whether it is one of spec/std's files.
bool embedded_is_library(const EmbeddedFile *file);

#endif
