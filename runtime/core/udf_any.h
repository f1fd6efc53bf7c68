// udf_any.h: values whose type is not known until a host binds the function.
#ifndef UDF_ANY_H
#define UDF_ANY_H
#include "udf.h"

#ifdef __cplusplus
extern "C" {
#endif

// Turns a value of kind UDF_ANY into the one that it holds, and leaves any other alone. A box that
// has never been filled gives null.
static inline void udf_unbox(const udf_type **type, const void **value) {
  if ((*type)->kind != UDF_ANY) return;
  const udf_any *box = (const udf_any *)*value;
  *type = box && box->type ? box->type : &udf_type_void;
  *value = box && box->type ? box->value : NULL;
}

// Whether a struct's field stands for the fields of the struct that it holds.
static inline bool udf_field_is_spliced(const udf_field *field) {
  return field->type->kind == UDF_ANY && field->name[0] == '.' && field->name[1] == '.' &&
         field->name[2] == '.' && !field->name[3];
}

// The type that a type of kind UDF_ANY stands for. NULL, with the error recorded, if only each of
// its values knows.
UDF_MUST_USE const udf_type *udf_bound_type(udf_context *cx, const udf_type *erased);

// Makes the box own a value of this type, which may be stale, and gives it. NULL if memory ran out.
UDF_MUST_USE void *udf_any_open(udf_context *cx, udf_any *box, const udf_type *type);

// The opposite of udf_unbox, for a value that is about to be written.
UDF_MUST_USE udf_status udf_box(udf_context *cx, const udf_type **type, void **value);

UDF_MUST_USE udf_status udf_any_copy(udf_context *cx, udf_any *to, const udf_any *from);
void udf_any_clear(udf_any *box);
void udf_any_drop(udf_context *cx, udf_any *box);

#ifdef __cplusplus
}
#endif
#endif
