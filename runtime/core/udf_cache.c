#include "udf_cache.h"

#include "udf_hashing.h"
#include "udf_memory.h"
#include "udf_string.h"
#include "udf_value.h"

enum { BUCKET_BITS = 7, BUCKETS = 1 << BUCKET_BITS, PREPARED_LIMIT = 128, MEMO_LIMIT = 16 };

// One block holds the entry, then its object, then its text.
typedef struct entry {
  struct entry *next;
  const udf_preparer *preparer; // Either this,
  const udf_type *type;         // or this for a memo.
  udf_str text;
  size_t block_size;
  uint64_t object[];
} entry;

struct udf_cache {
  entry *buckets[BUCKETS];
};

static entry **bucket_for(udf_context *cx, uint64_t hash) {
  if (UDF_UNLIKELY(!cx->cache)) {
    cx->cache = udf_allocate(cx, sizeof *cx->cache);
    if (!cx->cache) return NULL;
    memset(cx->cache, 0, sizeof *cx->cache);
  }
  return &cx->cache->buckets[hash >> (64 - BUCKET_BITS)];
}

static entry *new_entry(udf_context *cx, size_t object_size, udf_str text) {
  size_t block_size = sizeof(entry) + object_size + text.size;
  entry *made = udf_allocate(cx, block_size);
  if (!made) return NULL;
  memset(made, 0, sizeof(entry) + object_size);
  char *copy = (char *)made->object + object_size;
  udf_copy_bytes(copy, text.data, text.size);
  made->text = udf_str_of(copy, text.size);
  made->block_size = block_size;
  return made;
}

static void drop_entry(udf_context *cx, entry *old) {
  if (old->type) udf_drop(cx, old->type, old->object);
  if (old->preparer && old->preparer->drop) old->preparer->drop(cx, old->object);
  udf_release(cx, old, old->block_size);
}

static size_t count_prepared(const udf_context *cx, const udf_preparer *preparer) {
  size_t count = 0;
  for (size_t i = 0; i < BUCKETS; i++)
    for (const entry *each = cx->cache->buckets[i]; each; each = each->next)
      count += each->preparer == preparer;
  return count;
}

// Drops the preparer's entries, or all entries for NULL.
static void drop_entries(udf_context *cx, const udf_preparer *preparer) {
  for (size_t i = 0; i < BUCKETS; i++) {
    for (entry **link = &cx->cache->buckets[i]; *link;) {
      entry *each = *link;
      if (preparer && each->preparer != preparer) {
        link = &each->next;
      } else {
        *link = each->next;
        drop_entry(cx, each);
      }
    }
  }
}

static void *link_entry(entry **bucket, entry *made) {
  made->next = *bucket;
  *bucket = made;
  return made->object;
}

void *udf_prepared(udf_context *cx, const udf_preparer *preparer, udf_str text) {
  entry **bucket = bucket_for(cx, udf_hash_bytes(text, 0));
  if (!bucket) return NULL;
  for (entry *each = *bucket; each; each = each->next)
    if (each->preparer == preparer && udf_str_equal(each->text, text)) return each->object;

  entry *made = new_entry(cx, preparer->size, text);
  if (!made) return NULL;
  made->preparer = preparer;
  if (preparer->prepare(cx, made->text, made->object)) {
    drop_entry(cx, made);
    return NULL;
  }
  if (count_prepared(cx, preparer) >= PREPARED_LIMIT) drop_entries(cx, preparer);
  return link_entry(bucket, made);
}

void *udf_memo(udf_context *cx, const udf_type *type) {
  entry **bucket = bucket_for(cx, udf_hash_word((uintptr_t)type, 0));
  if (!bucket) return NULL;
  for (entry *each = *bucket; each; each = each->next)
    if (each->type == type) return each->object;

  entry *made = new_entry(cx, type->size, udf_str_of(NULL, 0));
  if (!made) return NULL;
  made->type = type;
  return link_entry(bucket, made);
}

// Stricter than equality, which takes -0.0 for 0.0 and a map in any order.
static bool is_identical(const udf_type *type, const void *a, const void *b);

static bool same_record(const udf_type *type, const void *a, const void *b) {
  for (const udf_field *field = type->fields; field < type->fields + type->field_count; field++)
    if (!is_identical(field->type, udf_field_get(field, a), udf_field_get(field, b))) return false;
  return true;
}

static bool is_identical(const udf_type *type, const void *a, const void *b) {
  if (!a || !b) return a == b;
  if (type->kind < UDF_STRING) return memcmp(a, b, type->size) == 0;
  if (type->kind < UDF_ARRAY) return udf_equal(type, a, b);
  if (type->kind == UDF_STRUCT) return same_record(type, a, b);
  // A map starts with the array of its entries.
  if (type->kind == UDF_MAP &&
      (((const udf_map *)a)->removed_count || ((const udf_map *)b)->removed_count))
    return false;
  size_t size = ((const udf_array *)a)->size;
  if (size != ((const udf_array *)b)->size) return false;
  for (size_t i = 0; i < size; i++)
    if (!same_record(type, udf_array_record(type, a, i), udf_array_record(type, b, i)))
      return false;
  return true;
}

static bool has_keys(const udf_type *type, const void *memo, const void *const *keys) {
  for (size_t i = 0; i + 2 < type->field_count; i++)
    if (!is_identical(type->fields[i].type, udf_field_get(&type->fields[i], memo), keys[i]))
      return false;
  return true;
}

void *udf_memo_for(udf_context *cx, const udf_type *type, udf_array *memos,
                   const void *const *keys) {
  const udf_type *memo_type = type->fields[0].type;
  for (size_t i = 0; i < memos->size; i++)
    if (has_keys(memo_type, udf_array_record(type, memos, i), keys))
      return udf_array_record(type, memos, i);
  if (memos->size == MEMO_LIMIT) memos->size--;
  if (udf_array_reserve(cx, type, memos, memos->size + 1)) return NULL;
  void *memo = udf_array_record(type, memos, memos->size);
  udf_record_clear(memo_type, memo);
  for (size_t i = 0; i + 2 < memo_type->field_count; i++) {
    void *key = udf_field_put(&memo_type->fields[i], memo, keys[i] != NULL);
    if (keys[i] && udf_copy(cx, memo_type->fields[i].type, key, keys[i])) return NULL;
  }
  memos->size++;
  return memo;
}

void udf_context_drop(udf_context *cx) {
  if (cx->cache) drop_entries(cx, NULL);
  udf_release(cx, cx->cache, sizeof *cx->cache);
  cx->cache = NULL;
  udf_pool_drop(cx);
}
