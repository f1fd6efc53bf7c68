// udf_spare.h: a function's local values keep their buffers in the context from one call to the
// next, so that a warm call neither allocates nor grows anything.
//
// The compiler gives each local one of the context's places. Locals that share a place, and those
// of a recursion, only find it taken more often, and then start empty or are dropped as usual.
#ifndef UDF_SPARE_H
#define UDF_SPARE_H
#include "udf_map.h"

// What is kept is bounded by the size of each buffer, and where buffers hold more by all that is
// held. With 0, a memory checker sees every release.
#ifndef UDF_SPARE_BYTES
#define UDF_SPARE_BYTES ((size_t)32 << 10)
#endif
#define UDF_SPARE_HELD_BYTES ((int64_t)8 << 20)

// Drops what is in the place, and keeps `value` there, or else drops it.
void udf_keep_or_drop(udf_context *cx, udf_spare *spare, const udf_type *type, void *value);

static inline bool udf_take_place(udf_spare *spare, const udf_type *type) {
  if (spare->type != type) return false;
  spare->type = NULL;
  return true;
}

static inline bool udf_array_is_worth_keeping(const udf_context *cx, const udf_type *type,
                                              const udf_array *array) {
  bool is_flat = type->fields[0].type->plain && type->fields[type->field_count - 1].type->plain;
  return array->capacity * type->stride <= UDF_SPARE_BYTES &&
         (is_flat || cx->memory_held <= UDF_SPARE_HELD_BYTES);
}

// These give an empty local a stale value, and take it back. Copies keep it in registers.

static inline void udf_string_reuse(udf_context *cx, int place, udf_string *string) {
  if (udf_take_place(&cx->spares[place], &udf_type_string))
    udf_string_assign(string, &cx->spares[place].value.string);
}

static inline void udf_string_retire(udf_context *cx, int place, udf_string *string) {
  udf_spare *spare = &cx->spares[place];
  if (!string->capacity) return;
  if (UDF_UNLIKELY(spare->type || string->capacity > UDF_SPARE_BYTES)) {
    udf_string copy;
    udf_string_assign(&copy, string);
    udf_keep_or_drop(cx, spare, &udf_type_string, &copy);
    return;
  }
  spare->type = &udf_type_string;
  udf_string_assign(&spare->value.string, string);
}

static inline void udf_array_reuse(udf_context *cx, int place, const udf_type *type,
                                   udf_array *array) {
  if (udf_take_place(&cx->spares[place], type))
    udf_array_assign(array, &cx->spares[place].value.array);
}

static inline void udf_array_retire(udf_context *cx, int place, const udf_type *type,
                                    udf_array *array) {
  udf_spare *spare = &cx->spares[place];
  if (!array->capacity) return;
  if (UDF_UNLIKELY(spare->type || !udf_array_is_worth_keeping(cx, type, array))) {
    udf_array copy;
    udf_array_assign(&copy, array);
    udf_keep_or_drop(cx, spare, type, &copy);
    return;
  }
  spare->type = type;
  udf_array_assign(&spare->value.array, array);
}

static inline void udf_map_reuse(udf_context *cx, int place, const udf_type *type, udf_map *map) {
  if (udf_take_place(&cx->spares[place], type)) *map = cx->spares[place].value.map;
}

static inline void udf_map_retire(udf_context *cx, int place, const udf_type *type, udf_map *map) {
  if (map->entries.capacity) udf_keep_or_drop(cx, &cx->spares[place], type, map);
}

void udf_spares_drop(udf_context *cx);

#endif
