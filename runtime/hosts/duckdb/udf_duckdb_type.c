// udf_duckdb_type.c: walks DuckDB's logical types, and reads the scalars that it stores otherwise.
#include "udf_duckdb_type.h"

#include <stdio.h>

#include "udf_call.h"
#include "udf_error.h"
#include "udf_string.h"

enum {
  ID_DECIMAL = 19,
  ID_ENUM = 23,
  ID_LIST = 24,
  ID_STRUCT = 25,
  ID_MAP = 26,
  ID_UUID = 27,
  ID_TIMESTAMP_TZ = 31,
  ID_ARRAY = 33
};

typedef struct scalar {
  int id;
  udf_kind kind;
  size_t foreign_size; // Of one value in a vector; 0 if it is stored as ours is.
  int precision;
  int64_t multiple; // What turns a time into microseconds; negative to divide.
} scalar;

static const scalar scalars[] = {{1, .kind = UDF_BOOLEAN},
                                 {2, .kind = UDF_TINYINT},
                                 {3, .kind = UDF_SMALLINT},
                                 {4, .kind = UDF_INT},
                                 {5, .kind = UDF_BIGINT},
                                 {6, UDF_SMALLINT, .foreign_size = 1},
                                 {7, UDF_INT, .foreign_size = 2},
                                 {8, UDF_BIGINT, .foreign_size = 4},
                                 {9, UDF_DECIMAL, 8, .precision = 20},
                                 {10, .kind = UDF_FLOAT},
                                 {11, .kind = UDF_DOUBLE},
                                 {12, .kind = UDF_TIMESTAMP},
                                 {13, .kind = UDF_DATE},
                                 {16, UDF_DECIMAL, .precision = 38},
                                 {17, .kind = UDF_STRING},
                                 {18, .kind = UDF_BINARY},
                                 {20, UDF_TIMESTAMP, 8, .multiple = 1000000},
                                 {21, UDF_TIMESTAMP, 8, .multiple = 1000},
                                 {22, UDF_TIMESTAMP, 8, .multiple = -1000},
                                 {ID_UUID, UDF_STRING, .foreign_size = 16},
                                 {36, .kind = UDF_VOID}};

// The type's `stride` is the size of one value in a vector.
typedef struct foreign {
  udf_type type;
  int64_t multiple;
  const char **labels; // An enum's.
} foreign;

typedef struct maker {
  udf_context *cx;
  udf_types *pool;
  bool for_reading;
} maker;

// Frees the text.
static const char *keep_text(const maker *m, char *text) {
  const char *copy = udf_types_text(m->cx, m->pool, udf_str_of(text, text ? strlen(text) : 0));
  udf_duck.free(text);
  return copy;
}

static const scalar *scalar_with_id(int id) {
  for (size_t i = 0; i < sizeof scalars / sizeof *scalars; i++)
    if (scalars[i].id == id) return &scalars[i];
  return NULL;
}

static foreign *new_foreign(const maker *m, const udf_type *like, const scalar *stored) {
  foreign *made = like ? udf_types_allocate(m->cx, m->pool, sizeof *made) : NULL;
  if (!made) return NULL;
  *made = (foreign){*like, stored->multiple, NULL};
  made->type.stride = stored->foreign_size;
  return made;
}

static const udf_type *enum_type(const maker *m, duck_type type) {
  if (!m->for_reading) return &udf_type_string;
  uint32_t count = udf_duck.enum_dictionary_size(type);
  foreign *made =
      new_foreign(m, &udf_type_string, scalar_with_id(udf_duck.enum_internal_type(type)));
  if (!made || !(made->labels = udf_types_allocate(m->cx, m->pool, count * sizeof(char *))))
    return NULL;
  for (uint32_t i = 0; i < count; i++)
    if (!(made->labels[i] = keep_text(m, udf_duck.enum_dictionary_value(type, i)))) return NULL;
  return &made->type;
}

static const udf_type *scalar_type(const maker *m, int id) {
  const scalar *stored = scalar_with_id(id);
  if (!stored) {
    udf_fail(m->cx,
             id == ID_TIMESTAMP_TZ
                 ? "an argument holds a TIMESTAMPTZ, whose zone an extension cannot learn; cast it "
                   "to TIMESTAMP"
                 : "an argument holds a type that a spec does not have; cast it, as to VARCHAR");
    return NULL;
  }
  const udf_type *type = udf_types_scalar(m->cx, m->pool, stored->kind, stored->precision, 0);
  return m->for_reading && stored->foreign_size ? (const udf_type *)new_foreign(m, type, stored)
                                                : type;
}

static const udf_type *take_type(const maker *m, duck_type type);

static const udf_type *struct_type(const maker *m, duck_type type) {
  size_t count = udf_duck.struct_type_child_count(type);
  udf_part *parts = udf_types_allocate(m->cx, m->pool, count * sizeof *parts);
  for (size_t i = 0; parts && i < count; i++) {
    parts[i] = (udf_part){keep_text(m, udf_duck.struct_type_child_name(type, i)), .nullable = true};
    if (!parts[i].name || !(parts[i].type = take_type(m, udf_duck.struct_type_child_type(type, i))))
      return NULL;
  }
  return parts ? udf_types_container(m->cx, m->pool, UDF_STRUCT, parts, count) : NULL;
}

static const udf_type *type_for(const maker *m, duck_type type) {
  int id = udf_duck.get_type_id(type);
  const udf_type *made = NULL;
  switch (id) {
  case ID_DECIMAL:
    return udf_types_scalar(m->cx, m->pool, UDF_DECIMAL, udf_duck.decimal_width(type),
                            udf_duck.decimal_scale(type));
  case ID_ENUM: return enum_type(m, type);
  case ID_STRUCT: return struct_type(m, type);
  case ID_LIST:
    return udf_types_array(m->cx, m->pool, take_type(m, udf_duck.list_type_child_type(type)));
  case ID_ARRAY:
    made = udf_types_array(m->cx, m->pool, take_type(m, udf_duck.array_type_child_type(type)));
    if (made && m->for_reading)
      ((udf_type *)made)->precision = (int)udf_duck.array_type_array_size(type);
    return made;
  case ID_MAP:
    made = take_type(m, udf_duck.map_type_key_type(type));
    return made ? udf_types_map(m->cx, m->pool, made,
                                take_type(m, udf_duck.map_type_value_type(type)))
                : NULL;
  default: return scalar_type(m, id);
  }
}

// Frees DuckDB's.
static const udf_type *take_type(const maker *m, duck_type type) {
  const udf_type *made = type_for(m, type);
  udf_duck.destroy_logical_type(&type);
  return made;
}

const udf_type *udf_duckdb_type_of(udf_context *cx, udf_types *pool, duck_vector vector,
                                   bool for_reading) {
  return take_type(&(maker){cx, pool, for_reading}, udf_duck.vector_get_column_type(vector));
}

// ---- Reading ----

// DuckDB flips the top bit, so that they sort as their text does.
static udf_status read_uuid(udf_context *cx, const char *stored, udf_string *value) {
  unsigned long long low = udf_load_u64(stored),
                     high = udf_load_u64(stored + 8) ^ (uint64_t)1 << 63;
  char text[sizeof "12345678-1234-1234-1234-123456789012"];
  (void)snprintf(text, sizeof text, "%08llx-%04llx-%04llx-%04llx-%012llx", high >> 32,
                 high >> 16 & 0xffff, high & 0xffff, low >> 48, low & 0xffffffffffff);
  return udf_string_set(cx, value, udf_str_of(text, sizeof text - 1));
}

static udf_status read_time(udf_context *cx, int64_t count, int64_t multiple, int64_t *value) {
  int64_t limit = multiple > 0 ? INT64_MAX / multiple : INT64_MAX - 1;
  if (count > limit || count < -limit)
    return udf_fail(cx, "an argument holds an infinite or too distant timestamp");
  *value = multiple > 0 ? count * multiple : count / -multiple - (count % -multiple < 0);
  return UDF_OK;
}

udf_status udf_duckdb_read_foreign(udf_context *cx, const udf_type *type, const void *data,
                                   uint64_t row, void *value) {
  const foreign *details = (const foreign *)type;
  const char *stored = (const char *)data + row * type->stride;
  if (type->stride > sizeof(uint64_t)) return read_uuid(cx, stored, value);
  uint64_t number = 0;
  memcpy(&number, stored, type->stride);
  if (details->labels)
    return udf_string_set(cx, value,
                          udf_str_of(details->labels[number], strlen(details->labels[number])));
  if (details->multiple) return read_time(cx, (int64_t)number, details->multiple, value);
  if (type->kind == UDF_DECIMAL)
    *(udf_decimal *)value = udf_decimal_from_words(number, 0);
  else
    udf_store_integer(type->kind, (int64_t)number, value);
  return UDF_OK;
}
