// jar_archive.h: zip files in memory.
#ifndef UDFC_JAR_ARCHIVE_H
#define UDFC_JAR_ARCHIVE_H
#include <stdbool.h>

#include "base/text.h"

typedef struct ArchiveEntry {
  const char *path;
  Text contents;
} ArchiveEntry;

typedef LIST(ArchiveEntry) Archive;

// Both allocate in `error`'s arena.
bool archive_read(const char *bytes, size_t size, Archive *archive, Text *error);

// The same entries always give the same bytes.
bool archive_write(Archive archive, Text *image, Text *error);

#endif
