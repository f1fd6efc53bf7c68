// pointer_map.h: a hash table from pointers to pointers, in which a pass keeps what it has learnt
// about the parts of a tree.
#ifndef UDFC_POINTER_MAP_H
#define UDFC_POINTER_MAP_H
#include "base/arena.h"

// All zeros is an empty map.
typedef struct PointerMap {
  struct PointerEntry *entries;
  size_t count, capacity;
} PointerMap;

// NULL for a key that is not there, as NULL never is.
void *pointer_get(const PointerMap *map, const void *key);
void pointer_set(Arena *arena, PointerMap *map, const void *key, void *value);

// The value for `key`, which starts as `size` bytes of zeros.
__attribute__((returns_nonnull)) void *pointer_entry(Arena *arena, PointerMap *map, const void *key,
                                                     size_t size);
#define ENTRY_FOR(arena, map, key, type) ((type *)pointer_entry(arena, map, key, sizeof(type)))

#endif
