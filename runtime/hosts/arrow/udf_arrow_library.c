// udf_arrow_library.c: the entry points that belong to the one module of a built library.
#include "udf_arrow_call.h"

// The build makes this another name for the module's table.
extern const udf_module udf_arrow_module;

static const udf_context defaults;

udf_arrow_call *udf_arrow_open(const char *function, const struct ArrowSchema *arguments,
                               udf_arrow_error *error) {
  return udf_arrow_open_in(&udf_arrow_module, &defaults, function, arguments, error);
}

int udf_arrow_stream(const char *function, struct ArrowArrayStream *input,
                     struct ArrowArrayStream *output, udf_arrow_error *error) {
  return udf_arrow_stream_in(&udf_arrow_module, &defaults, function, input, output, error);
}
