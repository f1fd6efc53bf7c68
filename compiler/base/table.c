#include "base/table.h"

#include "udf_hashing.h"

typedef struct TableEntry {
  const char *key;
  void *value;
} TableEntry;

static TableEntry *entry_for(const Table *table, const char *key) {
  size_t slot = (size_t)(udf_hash_bytes(udf_str_of(key, strlen(key)), 0) >> 32);
  for (;; slot++) {
    TableEntry *entry = &table->entries[slot & (table->capacity - 1)];
    if (!entry->key || strcmp(entry->key, key) == 0) return entry;
  }
}

void *table_get(const Table *table, const char *key) {
  return table->count ? entry_for(table, key)->value : NULL;
}

static void grow(Arena *arena, Table *table) {
  Table old = *table;
  table->capacity = old.capacity ? 4 * old.capacity : 8;
  table->entries = NEW_ARRAY(arena, TableEntry, table->capacity);
  for (size_t i = 0; i < old.capacity; i++)
    if (old.entries[i].key) *entry_for(table, old.entries[i].key) = old.entries[i];
}

void table_set(Arena *arena, Table *table, const char *key, void *value) {
  if (2 * table->count >= table->capacity) grow(arena, table);
  TableEntry *entry = entry_for(table, key);
  table->count += !entry->key;
  *entry = (TableEntry){key, value};
}
