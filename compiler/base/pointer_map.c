#include "base/pointer_map.h"

#include "udf_hashing.h"

typedef struct PointerEntry {
  const void *key;
  void *value;
} PointerEntry;

static PointerEntry *entry_for(const PointerMap *map, const void *key) {
  for (size_t slot = (size_t)(udf_hash_word((uintptr_t)key, 0) >> 32);; slot++) {
    PointerEntry *entry = &map->entries[slot & (map->capacity - 1)];
    if (!entry->key || entry->key == key) return entry;
  }
}

void *pointer_get(const PointerMap *map, const void *key) {
  return map->count ? entry_for(map, key)->value : NULL;
}

static void grow(Arena *arena, PointerMap *map) {
  PointerMap old = *map;
  map->capacity = old.capacity ? 4 * old.capacity : 16;
  map->entries = NEW_ARRAY(arena, PointerEntry, map->capacity);
  for (size_t i = 0; i < old.capacity; i++)
    if (old.entries[i].key) *entry_for(map, old.entries[i].key) = old.entries[i];
}

void pointer_set(Arena *arena, PointerMap *map, const void *key, void *value) {
  if (2 * map->count >= map->capacity) grow(arena, map);
  PointerEntry *entry = entry_for(map, key);
  map->count += !entry->key;
  *entry = (PointerEntry){key, value};
}

void *pointer_entry(Arena *arena, PointerMap *map, const void *key, size_t size) {
  void *value = pointer_get(map, key);
  if (value) return value;
  value = arena_allocate(arena, size);
  pointer_set(arena, map, key, value);
  return value;
}
