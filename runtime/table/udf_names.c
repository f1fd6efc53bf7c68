// udf_names.c: a small hash index that folds ASCII case, as the language does for names.
#include "udf_names.h"

#include "udf_ascii.h"
#include "udf_hashing.h"

// The slot that holds the name, or the empty one where it belongs.
static uint32_t *slot_for(const udf_names *names, udf_str name) {
  uint64_t hash = 0;
  for (size_t i = 0; i < name.size; i++) hash = hash * 131 + (uint8_t)udf_ascii_lower(name.data[i]);
  for (size_t at = udf_hash_word(hash, name.size) >> 32;; at++) {
    uint32_t *slot = &names->slots[at & (names->slot_count - 1)];
    if (!*slot || udf_equal_ignoring_case(names->items[*slot - 1], name)) return slot;
  }
}

size_t udf_names_find(const udf_names *names, udf_str name) {
  uint32_t found = names->count ? *slot_for(names, name) : 0;
  return found ? found - 1 : UDF_NOT_FOUND;
}

static udf_status grow_index(udf_context *cx, udf_scratch *scratch, udf_names *names) {
  size_t slot_count = names->slot_count ? 2 * names->slot_count : 16;
  uint32_t *slots = udf_scratch_take(cx, scratch, slot_count * sizeof *slots);
  if (!slots) return UDF_ERROR;
  names->slots = slots;
  names->slot_count = slot_count;
  for (size_t i = 0; i < names->count; i++) *slot_for(names, names->items[i]) = (uint32_t)i + 1;
  return UDF_OK;
}

udf_status udf_names_add(udf_context *cx, udf_scratch *scratch, udf_names *names, udf_str name) {
  if (2 * names->count >= names->slot_count && grow_index(cx, scratch, names)) return UDF_ERROR;
  udf_str *items = udf_scratch_extend(cx, scratch, names->items, names->count, sizeof *items);
  char *copy = udf_scratch_copy(cx, scratch, name);
  if (!items || !copy) return UDF_ERROR;
  names->items = items;
  items[names->count] = udf_str_of(copy, name.size);
  *slot_for(names, name) = (uint32_t)++names->count;
  return UDF_OK;
}
