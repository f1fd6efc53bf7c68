// values.h: between a caller's udfc_values, which carry their kinds, and the runtime's typed ones.
#ifndef UDFC_VALUES_H
#define UDFC_VALUES_H
#include "library/udfc.h"
#include "udf_bind.h"
#include "udf_call.h"
#include "udf_scratch.h"

static inline udf_str value_bytes(const udfc_value *value) {
  return udf_str_of(value->as.bytes.data, value->as.bytes.size);
}

static inline udfc_value name_value(const char *name) {
  return (udfc_value){UDFC_STRING, {.bytes = {name, strlen(name)}}};
}

// ---- value_types.c ----

// The type of argument `index` of `count`, or of a list column's values. As a literal does in a
// spec, it adapts to the parameters in that place. NULL on an error.
UDF_MUST_USE const udf_type *argument_type(udf_context *cx, udf_types *types, udf_offered overloads,
                                           size_t count, size_t index, const udfc_value *value);

// The value that stands for a struct's field, or NULL.
const udfc_value *value_field(const udfc_value *record, const char *name, size_t position);

// ---- values.c ----

// Replaces a valid value of `type`. The given one is not null.
UDF_MUST_USE udf_status store_value(udf_context *cx, const udf_parameter *parameter,
                                    const udf_type *type, void *stored, const udfc_value *value);

// Sets one of a call's `given`, which may borrow from the value.
UDF_MUST_USE udf_status give_value(udf_context *cx, udf_call *call, size_t index,
                                   const udfc_value *value);

// `stored` may be NULL for null. What the first makes may borrow its text from there.
UDF_MUST_USE udf_status lend_value(udf_context *cx, udf_scratch *scratch, const udf_type *type,
                                   const void *stored, udfc_value *value);
UDF_MUST_USE udf_status copy_value(udf_context *cx, udf_scratch *scratch, const udf_type *type,
                                   const void *stored, udfc_value *value);

#endif
