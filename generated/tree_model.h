// tree_model.h: written by udfc from tree_model.udf. Do not edit.
//
// Contexts  Each thread needs a udf_context of its own. Zero it first, and in the end give it
//           to udf_context_drop. After UDF_ERROR, udf_error_text says what went wrong and where.
// Arguments They are borrowed for the length of the call. Strings must be valid UTF-8. A value
//           that may be null has a `has_` flag, and is ignored when that is false.
// Results   They are yours. Zero each before its first use; it then keeps its buffers, so later
//           calls need not allocate. Free a string with udf_string_drop, and another result with
//           udf_drop and its udf_type. A result must not overlap an argument.
// Arrays    `items` points at `size` elements, or at records where an element may be null. To
//           lend your own, leave `capacity` 0; a udf_string inside borrows in the same way.
//
// Compile the .c files in this folder, and link with -lm.
#ifndef UDFC_MODULE_tree_model
#define UDFC_MODULE_tree_model
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "tree_model.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// Describes array<double>, for udf_drop and its like.
extern const udf_type tree_model_array_double_type;

// udf score(cached model: string, features: array<double>) -> double
// The sum of the leaves that the features reach. The model is a JSON array of arrays of nodes.
udf_status tree_model_score(udf_context *cx, udf_str model, const udf_array *features,
                            double *result);

// Describes all of the above, for code that can host any module.
extern const udf_module tree_model_module;

#ifdef __cplusplus
}
#endif
#endif
