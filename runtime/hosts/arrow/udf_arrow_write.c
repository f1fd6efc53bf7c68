// udf_arrow_write.c: builds Arrow arrays and schemas.
#include "udf_arrow_write.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "udf_bitmap.h"
#include "udf_error.h"
#include "udf_records.h"

typedef struct ArrowArray arrow_array;
typedef struct ArrowSchema arrow_schema;

static udf_status out_of_memory(udf_context *cx) {
  (void)udf_fail_as(cx, UDF_ERROR_MEMORY, "out of memory");
  return UDF_ERROR;
}

// A map's one child is a struct of its key and value. This stands for that struct's type.
static udf_type entry_type(const udf_type *map) {
  udf_type entry = *map;
  entry.kind = UDF_STRUCT;
  return entry;
}

static size_t child_count(const udf_type *type) {
  if (type->kind < UDF_ARRAY) return 0;
  return type->kind == UDF_STRUCT ? type->field_count : 1;
}

// ---- Schemas ----

// One block holds this, the pointers to the children, and the name.
typedef struct schema_memory {
  char format[24];
  arrow_schema children[];
} schema_memory;

static void release_schema(arrow_schema *schema) {
  for (int64_t i = 0; i < schema->n_children; i++)
    if (schema->children[i]->release) schema->children[i]->release(schema->children[i]);
  free(schema->private_data);
  schema->release = NULL;
}

static udf_status make_child_schema(udf_context *cx, arrow_schema *child, const udf_type *type,
                                    size_t index, const char *zone) {
  if (type->kind == UDF_MAP) {
    const udf_field *given = type->fields;
    const udf_field fields[] = {{"key", given[0].type, 0, 0},
                                {"value", given[1].type, 0, given[1].flag_offset}};
    udf_type entry = entry_type(type);
    entry.fields = fields;
    entry.field_count = sizeof fields / sizeof *fields;
    return udf_arrow_schema_in_zone(cx, child, &entry, "entries", false, zone);
  }
  const udf_field *field = &type->fields[index];
  return udf_arrow_schema_in_zone(cx, child, field->type,
                                  type->kind == UDF_ARRAY ? "item" : field->name,
                                  field->flag_offset != 0, zone);
}

udf_status udf_arrow_schema_in_zone(udf_context *cx, arrow_schema *schema, const udf_type *type,
                                    const char *name, bool nullable, const char *zone) {
  static const char *const formats[] = {"n", "b",   "c",    "s", "i", "l",  "f",  "g",
                                        "",  "tdD", "tsu:", "u", "z", "+l", "+m", "+s"};
  size_t count = child_count(type);
  size_t name_size = strlen(name) + 1;
  bool is_instant = zone && type->kind == UDF_TIMESTAMP;
  size_t format_size = is_instant ? sizeof "tsu:" + strlen(zone) : 0;
  schema_memory *memory = calloc(1, sizeof *memory + count * (sizeof *schema + sizeof(void *)) +
                                        name_size + format_size);
  if (!memory) return out_of_memory(cx);
  arrow_schema **children = (void *)(memory->children + count);
  (void)snprintf(memory->format, sizeof memory->format, "d:%d,%d", type->precision, type->scale);
  *schema = (arrow_schema){
      .format = type->kind == UDF_DECIMAL ? memory->format : formats[type->kind],
      .name = memcpy(children + count, name, name_size),
      .flags = nullable || type->kind == UDF_VOID ? ARROW_FLAG_NULLABLE : 0,
      .children = children,
      .release = release_schema,
      .private_data = memory,
  };
  if (is_instant) {
    char *format = (char *)(children + count) + name_size;
    (void)snprintf(format, format_size, "tsu:%s", zone);
    schema->format = format;
  }
  for (size_t i = 0; i < count; i++) {
    children[schema->n_children++] = &memory->children[i];
    if (make_child_schema(cx, children[i], type, i, zone) == UDF_OK) continue;
    release_schema(schema);
    return UDF_ERROR;
  }
  return UDF_OK;
}

udf_status udf_arrow_schema_make(udf_context *cx, arrow_schema *schema, const udf_type *type,
                                 const char *name, bool nullable) {
  return udf_arrow_schema_in_zone(cx, schema, type, name, nullable, NULL);
}

// ---- Arrays ----

enum { VALIDITY, VALUES, BYTES };

// One block holds this and the pointers to the children.
typedef struct builder {
  udf_type type;
  void *buffers[3]; // There is no validity until the first null. Offsets count as values.
  size_t row_capacity, byte_capacity;
  arrow_array children[];
} builder;

static builder *builder_of(const arrow_array *array) { return array->private_data; }

static bool is_fixed_width(udf_kind kind) { return kind >= UDF_TINYINT && kind <= UDF_TIMESTAMP; }
static bool is_text(udf_kind kind) { return kind == UDF_STRING || kind == UDF_BINARY; }

static void release_array(arrow_array *array) {
  for (int64_t i = 0; i < array->n_children; i++)
    if (array->children[i]->release) array->children[i]->release(array->children[i]);
  for (int i = VALIDITY; i <= BYTES; i++) free(builder_of(array)->buffers[i]);
  free(array->private_data);
  array->release = NULL;
}

// Filling a large new buffer costs more in page faults than in anything else.
static void prefer_huge_pages(char *block, size_t size) {
  enum { PAGE = 4096, LARGE = 4 << 20 };
  size_t before = (uintptr_t)block % PAGE;
  if (size >= LARGE) (void)madvise(block - before, size + before, MADV_HUGEPAGE);
}

static udf_status resize(udf_context *cx, builder *b, int buffer, size_t size) {
  void *moved = realloc(b->buffers[buffer], size);
  if (!moved) return out_of_memory(cx);
  b->buffers[buffer] = moved;
  prefer_huge_pages(moved, size);
  return UDF_OK;
}

static size_t bitmap_size(size_t rows) { return rows / 8 + 1; }

// Validity bits are set ahead of their rows, so that only a null costs anything.
static udf_status resize_validity(udf_context *cx, builder *b, size_t old_size, size_t rows) {
  if (resize(cx, b, VALIDITY, bitmap_size(rows))) return UDF_ERROR;
  memset((char *)b->buffers[VALIDITY] + old_size, 0xff, bitmap_size(rows) - old_size);
  return UDF_OK;
}

udf_status udf_arrow_reserve(udf_context *cx, arrow_array *array, size_t rows) {
  builder *b = builder_of(array);
  if (rows <= b->row_capacity) return UDF_OK;
  if (rows < 2 * b->row_capacity) rows = 2 * b->row_capacity;
  size_t width = is_fixed_width(b->type.kind) ? b->type.size : sizeof(int32_t);
  if (rows >= SIZE_MAX / width) return out_of_memory(cx);
  size_t size = b->type.kind == UDF_BOOLEAN ? bitmap_size(rows) : (rows + 1) * width;
  if ((array->n_buffers > VALUES && resize(cx, b, VALUES, size)) ||
      (b->buffers[VALIDITY] && resize_validity(cx, b, bitmap_size(b->row_capacity), rows)))
    return UDF_ERROR;
  b->row_capacity = rows;
  return UDF_OK;
}

static udf_status reserve_bytes(udf_context *cx, builder *b, size_t size) {
  if (size <= b->byte_capacity) return UDF_OK;
  if (resize(cx, b, BYTES, 2 * size)) return UDF_ERROR;
  b->byte_capacity = 2 * size;
  return UDF_OK;
}

static udf_status fill_array(udf_context *cx, arrow_array *array) {
  builder *b = builder_of(array);
  if (udf_arrow_reserve(cx, array, 1) || (is_text(b->type.kind) && reserve_bytes(cx, b, 1)))
    return UDF_ERROR;
  if (b->type.kind >= UDF_STRING && b->buffers[VALUES]) *(int32_t *)b->buffers[VALUES] = 0;
  udf_type entry = entry_type(&b->type);
  for (size_t i = 0; i < child_count(&b->type); i++) {
    array->children[array->n_children++] = &b->children[i];
    const udf_type *type = b->type.kind == UDF_MAP ? &entry : b->type.fields[i].type;
    if (udf_arrow_array_make(cx, &b->children[i], type)) return UDF_ERROR;
  }
  return UDF_OK;
}

udf_status udf_arrow_array_make(udf_context *cx, arrow_array *array, const udf_type *type) {
  size_t count = child_count(type);
  builder *b = calloc(1, sizeof *b + count * (sizeof *array + sizeof(void *)));
  if (!b) return out_of_memory(cx);
  b->type = *type;
  *array = (arrow_array){
      .n_buffers = type->kind == UDF_VOID     ? 0
                   : type->kind == UDF_STRUCT ? 1
                                              : 2 + is_text(type->kind),
      .buffers = (const void **)b->buffers,
      .children = (void *)(b->children + count),
      .release = release_array,
      .private_data = b,
  };
  if (fill_array(cx, array) == UDF_OK) return UDF_OK;
  release_array(array);
  return UDF_ERROR;
}

// ---- Values ----

static udf_status need_validity(udf_context *cx, builder *b) {
  return b->buffers[VALIDITY] ? UDF_OK : resize_validity(cx, b, 0, b->row_capacity);
}

static udf_status mark_null(udf_context *cx, arrow_array *array, size_t row) {
  builder *b = builder_of(array);
  if (need_validity(cx, b)) return UDF_ERROR;
  ((uint8_t *)b->buffers[VALIDITY])[row / 8] &= (uint8_t) ~(1U << row % 8);
  array->null_count++;
  return UDF_OK;
}

static udf_status require_offset(udf_context *cx, size_t offset) {
  if (offset <= INT32_MAX) return UDF_OK;
  return udf_fail(cx, "a column of one batch's results passes 2^31 bytes or elements; give "
                      "smaller batches");
}

static udf_status put_text(udf_context *cx, builder *b, size_t row, const udf_str *text) {
  int32_t *offsets = b->buffers[VALUES];
  size_t size = text ? text->size : 0;
  size_t end = (size_t)offsets[row] + size;
  if (require_offset(cx, end) || reserve_bytes(cx, b, end)) return UDF_ERROR;
  if (text) udf_copy_bytes((char *)b->buffers[BYTES] + offsets[row], text->data, size);
  offsets[row + 1] = (int32_t)end;
  return UDF_OK;
}

static udf_status append(udf_context *cx, arrow_array *array, const void *value, bool nullable);

// Under a null struct, a field that is never null gets its type's zero.
static udf_status put_record(udf_context *cx, builder *b, const void *record) {
  for (size_t i = 0; i < b->type.field_count; i++) {
    const udf_field *field = &b->type.fields[i];
    const void *value = record ? udf_field_get(field, record) : NULL;
    if (append(cx, &b->children[i], value, field->flag_offset != 0)) return UDF_ERROR;
  }
  return UDF_OK;
}

static udf_status put_list(udf_context *cx, builder *b, size_t row, const void *list) {
  udf_records records = list ? udf_records_of(&b->type, list) : (udf_records){0};
  for (const void *record; (record = udf_records_next(&records));) {
    if (b->type.kind == UDF_MAP ? append(cx, b->children, record, false)
                                : put_record(cx, b, record))
      return UDF_ERROR;
  }
  ((int32_t *)b->buffers[VALUES])[row + 1] = (int32_t)b->children->length;
  return require_offset(cx, (size_t)b->children->length);
}

static void put_bit(uint8_t *bits, size_t row, bool value) {
  bits[row / 8] = (uint8_t)((row % 8 ? bits[row / 8] : 0) | value << row % 8);
}

static void put_fixed(builder *b, size_t row, const void *value) {
  char *to = (char *)b->buffers[VALUES] + row * b->type.size;
  if (value)
    udf_copy_bytes(to, value, b->type.size);
  else
    memset(to, 0, b->type.size);
}

static udf_status append(udf_context *cx, arrow_array *array, const void *value, bool nullable) {
  builder *b = builder_of(array);
  size_t row = (size_t)array->length;
  if (row == b->row_capacity && udf_arrow_reserve(cx, array, row + 1)) return UDF_ERROR;
  array->length++;
  if (((!value && nullable) || b->type.kind == UDF_VOID) && mark_null(cx, array, row))
    return UDF_ERROR;
  switch (b->type.kind) {
  case UDF_VOID: return UDF_OK;
  case UDF_BOOLEAN: put_bit(b->buffers[VALUES], row, value && *(const bool *)value); return UDF_OK;
  case UDF_STRING:
  case UDF_BINARY: return put_text(cx, b, row, value);
  case UDF_ARRAY:
  case UDF_MAP: return put_list(cx, b, row, value);
  case UDF_STRUCT: return put_record(cx, b, value);
  default: put_fixed(b, row, value); return UDF_OK;
  }
}

udf_status udf_arrow_append(udf_context *cx, arrow_array *array, const void *value) {
  return append(cx, array, value, true);
}

void *udf_arrow_end(arrow_array *array) {
  builder *b = builder_of(array);
  if (!is_fixed_width(b->type.kind)) return NULL;
  return (char *)b->buffers[VALUES] + (size_t)array->length * b->type.size;
}

static udf_status keep_in_place(udf_context *cx, arrow_array *array, const bool *present,
                                size_t count) {
  size_t first = (size_t)array->length;
  array->length += (int64_t)count;
  if (!memchr(present, false, count)) return UDF_OK;
  builder *b = builder_of(array);
  if (need_validity(cx, b)) return UDF_ERROR;
  size_t whole_bytes = first % 8 ? 0 : count / 8;
  uint8_t *bits = (uint8_t *)b->buffers[VALIDITY] + first / 8;
  array->null_count += (int64_t)udf_flags_to_bits(present, whole_bytes, bits);
  for (size_t i = 8 * whole_bytes; i < count; i++)
    if (!present[i] && mark_null(cx, array, first + i)) return UDF_ERROR;
  return UDF_OK;
}

static udf_status append_texts(udf_context *cx, arrow_array *array, const udf_string *texts,
                               const bool *present, size_t count) {
  builder *b = builder_of(array);
  size_t first = (size_t)array->length;
  int32_t *offsets = (int32_t *)b->buffers[VALUES] + first;
  size_t end = (size_t)offsets[0];
  size_t needed = end;
  for (size_t i = 0; i < count; i++) needed += present[i] ? texts[i].text.size : 0;
  if (require_offset(cx, needed) || reserve_bytes(cx, b, needed)) return UDF_ERROR;
  char *bytes = b->buffers[BYTES];
  for (size_t i = 0; i < count; i++) {
    udf_str text = present[i] ? texts[i].text : udf_str_of(NULL, 0);
    if (!present[i] && mark_null(cx, array, first + i)) return UDF_ERROR;
    udf_copy_bytes(bytes + end, text.data, text.size);
    end += text.size;
    offsets[i + 1] = (int32_t)end;
  }
  array->length += (int64_t)count;
  return UDF_OK;
}

udf_status udf_arrow_append_all(udf_context *cx, arrow_array *array, const void *values,
                                const bool *present, size_t count) {
  const udf_type *type = &builder_of(array)->type;
  if (values == udf_arrow_end(array)) return keep_in_place(cx, array, present, count);
  if (udf_arrow_reserve(cx, array, (size_t)array->length + count)) return UDF_ERROR;
  if (is_text(type->kind)) return append_texts(cx, array, values, present, count);
  for (size_t i = 0; i < count; i++)
    if (append(cx, array, present[i] ? (const char *)values + i * type->size : NULL, true))
      return UDF_ERROR;
  return UDF_OK;
}
