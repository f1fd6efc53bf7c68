// snapshot.c: a list of files, with an index by path.
#include "base/snapshot.h"

#include <string.h>

const KeptFile *snapshot_find(const Snapshot *snapshot, const char *path) {
  const size_t *position = table_get(&snapshot->by_path, path);
  return position ? &snapshot->all.items[*position] : NULL;
}

void snapshot_add(Snapshot *snapshot, KeptFile file) {
  if (snapshot_find(snapshot, file.path)) return;
  Arena *arena = snapshot->arena;
  size_t *position = NEW(arena, size_t);
  *position = snapshot->all.count;
  file.path = arena_copy(arena, file.path, strlen(file.path));
  file.identity = arena_copy(arena, file.identity, strlen(file.identity));
  file.text = arena_copy(arena, file.text, file.size);
  PUSH(arena, snapshot->all, file);
  table_set(arena, &snapshot->by_path, file.path, position);
}

// Of two files with one name, neither can be known to be meant.
const KeptFile *snapshot_find_by_name(const Snapshot *snapshot, const char *name) {
  const KeptFile *found = NULL;
  EACH (file, snapshot->all) {
    const char *slash = strrchr(file->path, '/');
    if (strcmp(file->path, name) != 0 && (!slash || strcmp(slash + 1, name) != 0)) continue;
    if (found && strcmp(found->identity, file->identity) != 0) return NULL;
    found = file;
  }
  return found;
}
