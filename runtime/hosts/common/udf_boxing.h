// udf_boxing.h: entry points that take and give a caller's own types, over an erased instance.
#ifndef UDF_BOXING_H
#define UDF_BOXING_H
#include "udf_module.h"
#include "udf_types.h"

// Whether the field stands for a caller's other fields.
static inline bool udf_is_spread(const udf_field *field) {
  return field->type->kind == UDF_ANY && strcmp(field->name, "...") == 0;
}

// A copy of `model`, which has the caller's types, with such entry points. They find what they need
// through the context's `function`. NULL if memory runs out.
UDF_MUST_USE const udf_function *udf_boxing_function(udf_context *cx, udf_types *pool,
                                                     const udf_function *erased,
                                                     const udf_function *model);

#endif
