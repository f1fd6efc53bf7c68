// table.h: a hash table from strings to pointers, in an arena.
#ifndef UDFC_TABLE_H
#define UDFC_TABLE_H
#include "base/arena.h"

// All zeros is an empty table.
typedef struct Table {
  struct TableEntry *entries;
  size_t count, capacity;
} Table;

// NULL for a key that is not there.
void *table_get(const Table *table, const char *key);

// Borrows `key`, and replaces any value that it had.
void table_set(Arena *arena, Table *table, const char *key, void *value);

#endif
