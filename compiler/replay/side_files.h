// side_files.h: the side files that udfc's own answers needed, which the engine then needs too.
#ifndef UDFC_REPLAY_SIDE_FILES_H
#define UDFC_REPLAY_SIDE_FILES_H
#include "package/package.h"
#include "udf_environment.h"

typedef struct SideFile {
  const char *name;
  udf_str bytes;
} SideFile;

typedef struct SideFiles {
  Arena *arena;
  udf_environment *environment;
  udf_surroundings own; // The environment's.
  LIST(SideFile) read;
  size_t miss_count; // Of the reads that have failed.
} SideFiles;

bool side_files_open(SideFiles *files, Package *package);
void side_files_close(SideFiles *files);

// For a context whose reads are to be noted.
udf_surroundings side_files_surroundings(SideFiles *files);

// Copies those that were read into MODULE_data in the package's folder.
bool side_files_write(const SideFiles *files, Package *package);

#endif
