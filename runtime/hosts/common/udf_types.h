// udf_types.h: types that are made while a host plans a query. They are read-only once made, and
// last until their pool is dropped.
//
// Each function that makes one gives NULL with the error recorded, and passes on a NULL part.
#ifndef UDF_TYPES_H
#define UDF_TYPES_H
#include "udf.h"

enum { UDF_TYPE_DEPTH_LIMIT = 100 };

// It starts zeroed. Every call on one pool takes a context with the same allocator.
typedef struct udf_types {
  struct udf_types_block *blocks;
} udf_types;

// Comes after dropping the values that have these types, and the contexts that ran with them.
void udf_types_drop(udf_context *cx, udf_types *pool);

// Zeroed memory, and a terminated copy of some text, that last as long as the types.
UDF_MUST_USE void *udf_types_allocate(udf_context *cx, udf_types *pool, size_t size);
UDF_MUST_USE const char *udf_types_text(udf_context *cx, udf_types *pool, udf_str text);

// For any kind before UDF_ARRAY. The digits matter only to a decimal.
UDF_MUST_USE const udf_type *udf_types_scalar(udf_context *cx, udf_types *pool, udf_kind kind,
                                              int precision, int scale);

typedef struct udf_part {
  const char *name; // Copied. Only a struct's parts need one.
  const udf_type *type;
  bool nullable;
  bool spliced; // A struct whose fields stand here in its place, laid out as they are in it.
} udf_part;

// An array of one part, a map of two, or a struct of any number.
UDF_MUST_USE const udf_type *udf_types_container(udf_context *cx, udf_types *pool, udf_kind kind,
                                                 const udf_part *parts, size_t count);

// As SQL has them: anything inside may be null but a key.
UDF_MUST_USE const udf_type *udf_types_array(udf_context *cx, udf_types *pool,
                                             const udf_type *element);
UDF_MUST_USE const udf_type *udf_types_map(udf_context *cx, udf_types *pool, const udf_type *key,
                                           const udf_type *value);

// The same, from "map<string, struct<a: int, b decimal(20, 2)>>", or for a struct "a int, b date".
UDF_MUST_USE const udf_type *udf_types_parse(udf_context *cx, udf_types *pool, udf_str text);

// The position of a struct's field with this name, if need be ignoring ASCII case; or -1.
ptrdiff_t udf_field_named(const udf_type *type, const char *name);

#endif
