// udf_duckdb_vector.h: values in DuckDB's vectors, read and written one row at a time.
#ifndef UDF_DUCKDB_VECTOR_H
#define UDF_DUCKDB_VECTOR_H
#include "udf_duckdb_api.h"
#include "udf_module.h"

// Gives `declare` DuckDB's type for one of ours. False if memory runs out.
bool udf_duckdb_declare(duck_function function, void (*declare)(duck_function, duck_type),
                        const udf_type *type);

// The type of an array of `element`, or of a struct with just that in it, for the lists and boxes
// that the adapter adds to a signature.
typedef struct udf_list_type {
  udf_type type;
  udf_field element;
} udf_list_type;

const udf_type *udf_list_type_of(udf_list_type *list, const udf_type *element);
const udf_type *udf_box_type_of(udf_list_type *box, const char *field, const udf_type *element);

// A vector and those inside it, with their pointers fetched once for a whole chunk.
typedef struct udf_view {
  const udf_type *type;
  duck_vector vector;
  void *data;
  uint64_t *validity;      // NULL while no row is null.
  uint64_t size, reserved; // The elements that a list being written has, and has room for.
  struct udf_view *parts;  // One for each field of the type.
} udf_view;

// After a failure the view must still be closed.
UDF_MUST_USE udf_status udf_view_open(udf_context *cx, udf_view *view, const udf_type *type);
void udf_view_close(udf_context *cx, udf_view *view);
void udf_view_attach(udf_view *view, duck_vector vector);

static inline bool udf_view_has(const udf_view *view, uint64_t row) {
  return !view->validity || (view->validity[row / 64] >> (row % 64) & 1);
}

static inline udf_str udf_view_text(const udf_view *view, uint64_t row) {
  const duck_string *string = (const duck_string *)view->data + row;
  uint32_t size = string->inlined.size;
  return udf_str_of(size <= DUCK_INLINE_SIZE ? string->inlined.bytes : string->outside.data, size);
}

// One row of a list, a map or an array.
duck_list udf_view_list(const udf_view *view, uint64_t row);

// Whether a vector of this type is an array of our own C values, all of them valid.
static inline bool udf_duckdb_is_direct(const udf_type *type) { return type->kind <= UDF_DOUBLE; }

static inline bool udf_duckdb_is_text(const udf_type *type) {
  return type->kind == UDF_STRING || type->kind == UDF_BINARY;
}

// Whether the first `count` rows are all stored alike, as those of a constant are.
bool udf_view_is_uniform(const udf_view *view, size_t count);

// Overwrites `value` with a row that is not null. `parameter` is for messages.
UDF_MUST_USE udf_status udf_view_read(udf_context *cx, const udf_view *view, uint64_t row,
                                      const udf_parameter *parameter, void *value);

// `value` is NULL for null.
UDF_MUST_USE udf_status udf_view_write(udf_context *cx, udf_view *view, uint64_t row,
                                       const void *value);

// Writes those of the first `count` rows that are present, in a vector of strings or binaries, but
// leaves the nulls to the caller. `joined` keeps its buffer.
UDF_MUST_USE udf_status udf_view_write_texts(udf_context *cx, udf_view *view,
                                             const udf_string *texts, const bool *present,
                                             size_t count, udf_string *joined);

// Adds `count` elements to the end of a list's child vector, and gives the row of the first.
UDF_MUST_USE udf_status udf_view_extend(udf_context *cx, udf_view *list, uint64_t count,
                                        uint64_t *first);

// Marks a row as there, for a struct or a list whose parts the caller writes.
void udf_view_set_present(udf_view *view, uint64_t row);

#endif
