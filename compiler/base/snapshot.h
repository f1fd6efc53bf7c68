// snapshot.h: files as they were first read, so that every compilation of a module sees the same.
#ifndef UDFC_SNAPSHOT_H
#define UDFC_SNAPSHOT_H
#include "base/table.h"

typedef struct KeptFile {
  const char *path;
  const char *identity; // The same for every path to one file.
  const char *text;
  size_t size;
} KeptFile;

// Start one as `Snapshot files = {.arena = arena};`.
typedef struct Snapshot {
  Arena *arena;
  LIST(KeptFile) all;
  Table by_path;
} Snapshot;

// Keeps copies, unless the path is there already.
void snapshot_add(Snapshot *snapshot, KeptFile file);

// These give NULL if there is none. The second also takes the last part of a path.
const KeptFile *snapshot_find(const Snapshot *snapshot, const char *path);
const KeptFile *snapshot_find_by_name(const Snapshot *snapshot, const char *name);

#endif
