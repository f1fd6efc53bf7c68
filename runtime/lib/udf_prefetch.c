#include "udf_prefetch.h"

#include "udf_map.h"

// A map with fewer entries stays in the cache by itself.
enum { CACHED_ENTRIES = 8192, CACHE_LINE = 64 };

static size_t rows_ahead(size_t first, size_t end) {
  return end - first < UDF_PREFETCH_ROWS ? end - first : UDF_PREFETCH_ROWS;
}

static void prefetch_strings(const udf_type *type, const void *value) {
  if (!value || type->plain) return;
  if (type->kind == UDF_STRING || type->kind == UDF_BINARY) {
    udf_str text = *(const udf_str *)value;
    UDF_PREFETCH(text.data);
    if (text.size) UDF_PREFETCH(text.data + text.size - 1);
  }
  for (size_t i = 0; type->kind == UDF_STRUCT && i < type->field_count; i++)
    prefetch_strings(type->fields[i].type, udf_field_get(&type->fields[i], value));
}

// Each pass asks for what the next one reads: the index, the entries, and then their keys' text.
static void prefetch_entries(const udf_type *type, const udf_map *map, const uint32_t *tags,
                             size_t count) {
  const char *entries[UDF_PREFETCH_ROWS];
  for (size_t i = 0; i < count; i++) UDF_PREFETCH(&map->index[udf_probe_start(map, tags[i]).slot]);
  for (size_t i = 0; i < count; i++) {
    udf_probe probe = udf_probe_start(map, tags[i]);
    entries[i] = udf_probe_next(map, type->stride, &probe);
    if (!entries[i]) continue;
    UDF_PREFETCH(entries[i]);
    UDF_PREFETCH(entries[i] + type->stride - 1);
  }
  for (size_t i = 0; i < count && !type->fields[0].type->plain; i++)
    if (entries[i])
      prefetch_strings(type->fields[0].type, udf_field_get(&type->fields[0], entries[i]));
}

static const void *cell(const udf_type *type, const udf_column *column, size_t row) {
  size_t size = type->kind == UDF_STRING || type->kind == UDF_BINARY ? sizeof(udf_str) : type->size;
  return !column->present || column->present[row] ? (const char *)column->values + row * size
                                                  : NULL;
}

void udf_prefetch_groups(const udf_type *type, const udf_map *groups, const void *const *columns,
                         size_t count, size_t first, size_t end) {
  if (groups->entries.size < CACHED_ENTRIES) return;
  const udf_field *parts = count == 1 ? type->fields : type->fields[0].type->fields;
  uint32_t tags[UDF_PREFETCH_ROWS];
  size_t rows = rows_ahead(first, end);
  for (size_t i = 0; i < rows; i++) {
    uint64_t hash = groups->seed;
    for (size_t k = 0; k < count; k++)
      hash = udf_hash(parts[k].type, cell(parts[k].type, columns[k], first + i), hash);
    tags[i] = udf_map_tag(hash);
  }
  prefetch_entries(type, groups, tags, rows);
}

void udf_prefetch_merge(const udf_type *type, const udf_map *groups, const udf_map *later,
                        size_t first) {
  if (groups->entries.size < CACHED_ENTRIES) return;
  uint32_t tags[UDF_PREFETCH_ROWS];
  size_t rows = rows_ahead(first, later->entries.size);
  for (size_t i = 0; i < rows; i++) {
    const void *key =
        udf_field_get(&type->fields[0], udf_array_record(type, &later->entries, first + i));
    tags[i] = udf_map_tag(udf_hash(type->fields[0].type, key, groups->seed));
  }
  prefetch_entries(type, groups, tags, rows);
}

void udf_prefetch_rows(const udf_type *type, const char *const *rows, size_t first, size_t end) {
  end = first + rows_ahead(first, end);
  for (size_t i = first; i < end; i++) {
    for (size_t at = 0; at < type->size; at += CACHE_LINE) UDF_PREFETCH(rows[i] + at);
    UDF_PREFETCH(rows[i] + type->size - 1);
  }
  for (size_t i = first; i < end; i++) prefetch_strings(type, rows[i]);
}
