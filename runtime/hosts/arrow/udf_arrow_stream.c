// udf_arrow_stream.c: a function applied to a whole stream, on top of the steps for batches.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "udf_arrow_call.h"

typedef struct ArrowArray arrow_array;
typedef struct ArrowArrayStream arrow_stream;

typedef struct pipeline {
  arrow_stream input;
  udf_arrow_call *call;
  arrow_array batch;   // The latest from the input; released once that has ended.
  int64_t batch_start; // Its first row's place in the stream.
  bool is_unseen;      // It was read early, to open the call.
  bool input_ended;
  int code; // Of the error that ended the stream.
  udf_arrow_error error;
} pipeline;

static int input_error(arrow_stream *input, int code, udf_arrow_error *error) {
  if (!code) return 0;
  const char *message = input->get_last_error(input);
  error->row = -1;
  (void)snprintf(error->message, sizeof error->message, "the input stream failed: %s",
                 message ? message : "it gave no reason");
  return code;
}

static int read_batch(pipeline *p) {
  if (p->is_unseen) {
    p->is_unseen = false;
    p->input_ended = !p->batch.release;
    return 0;
  }
  if (p->batch.release) {
    p->batch_start += p->batch.length;
    p->batch.release(&p->batch);
  }
  int code = p->input.get_next(&p->input, &p->batch);
  if (code) p->batch.release = NULL;
  p->input_ended = !p->batch.release;
  return input_error(&p->input, code, &p->error);
}

static int next_of_scalar(pipeline *p, arrow_array *out) {
  int code = p->input_ended ? 0 : read_batch(p);
  return code || p->input_ended ? code : udf_arrow_apply(p->call, &p->batch, out, &p->error);
}

static int next_of_aggregate(pipeline *p, arrow_array *out) {
  while (!p->input_ended) {
    int code = read_batch(p);
    if (!code)
      code = p->input_ended ? udf_arrow_terminate(p->call, 1, out, &p->error)
                            : udf_arrow_iterate(p->call, &p->batch, NULL, &p->error);
    if (code) return code;
  }
  return 0;
}

static int next_of_table(pipeline *p, arrow_array *out) {
  for (;;) {
    int code = udf_arrow_fetch(p->call, out, &p->error);
    if (out->release) {
      int64_t *input_rows = (int64_t *)out->children[0]->buffers[1];
      for (int64_t i = 0; i < out->length; i++) input_rows[i] += p->batch_start;
    }
    if (code || out->release || p->input_ended) return code;
    code = read_batch(p);
    if (!code) code = udf_arrow_start(p->call, p->input_ended ? NULL : &p->batch, &p->error);
    if (code) return code;
  }
}

static int get_next(arrow_stream *stream, arrow_array *out) {
  pipeline *p = stream->private_data;
  out->release = NULL;
  if (p->code) return p->code;
  switch (p->call->function->kind) {
  case UDF_SCALAR: p->code = next_of_scalar(p, out); break;
  case UDF_AGGREGATE: p->code = next_of_aggregate(p, out); break;
  case UDF_TABLE: p->code = next_of_table(p, out); break;
  }
  if (p->code && p->error.row >= 0) {
    udf_arrow_error plain = p->error;
    (void)snprintf(p->error.message, sizeof p->error.message, "row %lld: %.990s",
                   (long long)p->batch_start + plain.row, plain.message);
  }
  return p->code;
}

static int get_schema(arrow_stream *stream, struct ArrowSchema *schema) {
  pipeline *p = stream->private_data;
  return udf_arrow_schema(p->call, schema, &p->error);
}

static const char *get_last_error(arrow_stream *stream) {
  return ((pipeline *)stream->private_data)->error.message;
}

static void release(arrow_stream *stream) {
  pipeline *p = stream->private_data;
  udf_arrow_close(p->call);
  if (p->batch.release) p->batch.release(&p->batch);
  p->input.release(&p->input);
  free(p);
  stream->release = NULL;
}

static bool names_a_type(udf_offered overloads) {
  for (size_t i = 0; i < overloads.count; i++)
    for (size_t j = 0; j < overloads.functions[i]->parameter_count; j++)
      if (overloads.functions[i]->parameters[j].names_type) return true;
  return false;
}

// Reads up to the first batch that has a row.
static int look_ahead(pipeline *p, udf_arrow_error *error) {
  int code = 0;
  do code = read_batch(p);
  while (!code && !p->input_ended && p->batch.length == 0);
  if (code) *error = p->error;
  p->is_unseen = true;
  p->input_ended = false; // As far as the steps that follow know.
  return code;
}

static int open_call(pipeline *p, const udf_module *module, const udf_context *settings,
                     const char *function, udf_arrow_error *error) {
  struct ArrowSchema schema;
  int code = input_error(&p->input, p->input.get_schema(&p->input, &schema), error);
  if (code) return code;
  if (names_a_type(udf_overloads_of(module, function))) code = look_ahead(p, error);
  if (!code) p->call = udf_arrow_open_for(&p->batch, module, settings, function, &schema, error);
  schema.release(&schema);
  return code || p->call ? code : EINVAL;
}

int udf_arrow_stream_in(const udf_module *module, const udf_context *settings, const char *function,
                        arrow_stream *input, arrow_stream *output, udf_arrow_error *error) {
  if (!input->release) {
    *error = (udf_arrow_error){-1, "the input stream has been released"};
    return EINVAL;
  }
  pipeline *p = calloc(1, sizeof *p);
  if (!p) {
    input->release(input);
    *error = (udf_arrow_error){-1, "out of memory"};
    return ENOMEM;
  }
  p->input = *input;
  input->release = NULL;
  *output = (arrow_stream){get_schema, get_next, get_last_error, release, p};
  int code = open_call(p, module, settings, function, error);
  if (code) release(output);
  return code;
}
