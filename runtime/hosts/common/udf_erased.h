// udf_erased.h: an erased instance serves every type, through values that carry their own. This
// makes an ordinary function of one, for the types of one caller.
#ifndef UDF_ERASED_H
#define UDF_ERASED_H
#include "udf_bind.h"

// Works out the type parameters. `function` gets one with a parameter for each argument, or NULL if
// the arguments do not have the shapes or keep the bounds. Whether they convert is still to be
// seen.
UDF_MUST_USE udf_status udf_specialise(udf_context *cx, udf_types *pool, const udf_function *erased,
                                       const udf_argument *arguments, size_t count,
                                       const udf_function **function);

// What an argument costs that fits exactly. The less that its parameter says, the more.
int udf_generic_cost(const udf_function *function, size_t argument);

#endif
