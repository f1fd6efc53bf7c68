// udf_arrow_call.h: what a call holds, and the steps that its three kinds share.
#ifndef UDF_ARROW_CALL_H
#define UDF_ARROW_CALL_H
#include "udf_arrow.h"
#include "udf_arrow_read.h"
#include "udf_call.h"
#include "udf_environment.h"

struct udf_arrow_call {
  udf_context cx;
  udf_types types;
  udf_environment *environment;
  const char *zone; // That of the first argument with instants, or NULL if there is none.
  const udf_function *function;
  udf_call row; // For going row by row, when arguments are left out or packed.

  udf_arrow_reader *readers; // These three have an item for each argument.
  udf_column *columns;
  size_t *positions; // Among the batch's columns, of which a pandas index is none.
  size_t batch_width;
  udf_type output; // A struct of the results' columns.
  udf_field *output_fields;

  // The chunk of the batch that is in `columns`.
  const struct ArrowArray *batch;
  int64_t chunk_start;
  udf_batch chunk;
  size_t chunk_count;

  char *states; // Side by side: one for each group, or the one that is kept between rows.
  size_t state_count, state_capacity;

  char *results;                  // A udf's, for a chunk.
  const udf_generator *generator; // A udtf's, while it has rows to give.
};

// udf_arrow_open and udf_arrow_stream for any module. The call's context gets the limits, the
// cancelling and any surroundings that `settings` has; with none, those of a library.
udf_arrow_call *udf_arrow_open_in(const udf_module *module, const udf_context *settings,
                                  const char *function, const struct ArrowSchema *arguments,
                                  udf_arrow_error *error);
int udf_arrow_stream_in(const udf_module *module, const udf_context *settings, const char *function,
                        struct ArrowArrayStream *input, struct ArrowArrayStream *output,
                        udf_arrow_error *error);

// Opens a call knowing its first batch, which may be NULL, and so any string that names a type.
udf_arrow_call *udf_arrow_open_for(const struct ArrowArray *first, const udf_module *module,
                                   const udf_context *settings, const char *function,
                                   const struct ArrowSchema *arguments, udf_arrow_error *error);

// Checks the function's kind and the batch, which may be NULL, and puts the call before the first
// chunk.
udf_status udf_arrow_begin(udf_arrow_call *call, udf_function_kind kind,
                           const struct ArrowArray *batch);

// Reads the next chunk, whose size is 0 at the end.
udf_status udf_arrow_next_chunk(udf_arrow_call *call);

// Whether the chunk's columns are the parameters, as the entry points for batches need.
bool udf_arrow_is_direct(const udf_arrow_call *call);

// Sets call->row.arguments to the chunk's current row.
udf_status udf_arrow_bind_row(udf_arrow_call *call);

// Starts states until there are `count`.
udf_status udf_arrow_need_states(udf_arrow_call *call, size_t count);

// Turns a status into a result for the caller. After an error it releases `output`, if any.
int udf_arrow_outcome(udf_arrow_call *call, udf_status status, struct ArrowArray *output,
                      udf_arrow_error *error);

// Whether it is a record batch with this many columns.
bool udf_arrow_is_batch(const struct ArrowArray *batch, size_t columns);

#endif
