// udf_names.c: a small hash index that folds ASCII case, as the language does for names.
#include "udf_names.h"

#include "udf_ascii.h"
#include "udf_hashing.h"
#include "udf_string.h"

static size_t first_slot(udf_str name) {
  uint64_t hash = 0;
  for (size_t i = 0; i < name.size; i++) hash = hash * 131 + (uint8_t)udf_ascii_lower(name.data[i]);
  return udf_hash_word(hash, name.size) >> 32;
}

static uint32_t *slot_at(const udf_names *names, size_t at) {
  return &names->slots[at & (names->slot_count - 1)];
}

static uint32_t *slot_for(const udf_names *names, udf_str name) {
  size_t at = first_slot(name);
  while (*slot_at(names, at)) at++;
  return slot_at(names, at);
}

size_t udf_names_find(const udf_names *names, udf_str name) {
  size_t found = UDF_NOT_FOUND;
  for (size_t at = first_slot(name); names->count && *slot_at(names, at); at++) {
    size_t position = *slot_at(names, at) - 1;
    if (udf_str_equal(names->items[position], name)) return position;
    if (position < found && udf_equal_ignoring_case(names->items[position], name)) found = position;
  }
  return found;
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
