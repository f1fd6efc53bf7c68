// results.h: record batches that are gathered, and then handed over as a stream.
#ifndef UDFC_RESULTS_H
#define UDFC_RESULTS_H
#include "arrow/udf_arrow_abi.h"
#include "udf.h"

// All zeros is empty. Its memory comes from malloc, since it outlives the context.
typedef struct Results {
  struct ArrowSchema schema;
  struct ArrowArray *batches;
  size_t count, capacity, next;
} Results;

// Takes the batch over, whatever the outcome.
UDF_MUST_USE udf_status results_add(udf_context *cx, Results *results, struct ArrowArray *batch);

// Leaves `results` empty if it succeeds.
UDF_MUST_USE udf_status results_export(udf_context *cx, Results *results,
                                       struct ArrowArrayStream *stream);
void results_drop(Results *results);

// For describing a record batch, where only whether a field has a flag matters.
static inline udf_field nullable_column(const char *name, const udf_type *type) {
  return (udf_field){name, type, 0, 1};
}

// Records the error of a stream that is being read, if `code` is one.
UDF_MUST_USE udf_status check_stream(udf_context *cx, struct ArrowArrayStream *stream, int code);

#endif
