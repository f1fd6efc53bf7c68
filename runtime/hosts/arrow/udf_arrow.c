// udf_arrow.c: runs each kind of function over batches.
#include "udf_arrow_call.h"
#include "udf_arrow_write.h"
#include "udf_serialize.h"
#include "udf_string.h"

typedef struct ArrowArray arrow_array;

// Starts the record batch of results, with room for `rows`.
static udf_status start_output(udf_arrow_call *call, const udf_type *type, size_t rows,
                               arrow_array *output) {
  if (udf_arrow_array_make(&call->cx, output, type)) return UDF_ERROR;
  output->length = (int64_t)rows;
  return udf_arrow_reserve(&call->cx, output->children[0], rows);
}

// ---- Scalar functions ----

static udf_status call_chunk(udf_arrow_call *call, char *results, bool *present) {
  const udf_function *function = call->function;
  udf_batch *chunk = &call->chunk;
  if (udf_arrow_is_direct(call))
    return function->call_batch(&call->cx, call->states, chunk, results, present);
  for (; chunk->row < chunk->size; chunk->row++) {
    if (udf_arrow_bind_row(call) ||
        function->call(&call->cx, call->states, call->row.arguments,
                       results + chunk->row * function->result->size, &present[chunk->row]))
      return UDF_ERROR;
  }
  return UDF_OK;
}

static bool may_give_null(const udf_arrow_call *call) {
  for (size_t i = 0; i < call->row.count; i++)
    if (call->columns[i].present) return true;
  return call->function->result_nullable || !udf_arrow_is_direct(call);
}

// Fixed-width results go straight to the output, where a null must not leave old memory showing.
static char *room_for_results(udf_arrow_call *call, arrow_array *column) {
  char *end = udf_arrow_end(column);
  if (end && may_give_null(call)) memset(end, 0, call->chunk.size * call->function->result->size);
  return end ? end : call->results;
}

static udf_status apply(udf_arrow_call *call, const arrow_array *arguments, arrow_array *output) {
  if (udf_arrow_begin(call, UDF_SCALAR, arguments) ||
      start_output(call, &call->output, arguments ? (size_t)arguments->length : 0, output))
    return UDF_ERROR;
  arrow_array *column = output->children[0];
  while (udf_arrow_next_chunk(call) == UDF_OK) {
    if (!call->chunk.size) return UDF_OK;
    bool present[UDF_ARROW_CHUNK];
    char *results = room_for_results(call, column);
    if (call_chunk(call, results, present)) break;
    call->chunk.row = call->chunk.size;
    if (udf_arrow_append_all(&call->cx, column, results, present, call->chunk.size)) break;
  }
  return UDF_ERROR;
}

int udf_arrow_apply(udf_arrow_call *call, const arrow_array *arguments, arrow_array *results,
                    udf_arrow_error *error) {
  results->release = NULL;
  return udf_arrow_outcome(call, apply(call, arguments, results), results, error);
}

// ---- Aggregates ----

static void *state_of(const udf_arrow_call *call, size_t group) {
  return call->states + group * call->function->state->size;
}

static udf_status iterate_chunk(udf_arrow_call *call, const uint32_t *groups) {
  udf_batch *chunk = &call->chunk;
  uint32_t highest = 0;
  for (size_t row = 0; groups && row < chunk->size; row++)
    highest = groups[row] > highest ? groups[row] : highest;
  if (udf_arrow_need_states(call, (size_t)highest + 1)) return UDF_ERROR;

  void *states[UDF_ARROW_CHUNK];
  size_t step = groups ? 1 : 0;
  states[0] = call->states;
  for (size_t row = 0; groups && row < chunk->size; row++)
    states[row] = state_of(call, groups[row]);
  if (udf_arrow_is_direct(call))
    return call->function->iterate_batch(&call->cx, states, step, chunk);
  for (; chunk->row < chunk->size; chunk->row++) {
    if (udf_arrow_bind_row(call) ||
        call->function->iterate(&call->cx, states[chunk->row * step], call->row.arguments))
      return UDF_ERROR;
  }
  return UDF_OK;
}

static udf_status iterate(udf_arrow_call *call, const arrow_array *arguments,
                          const uint32_t *groups) {
  if (udf_arrow_begin(call, UDF_AGGREGATE, arguments)) return UDF_ERROR;
  while (udf_arrow_next_chunk(call) == UDF_OK) {
    if (!call->chunk.size) return UDF_OK;
    if (iterate_chunk(call, groups ? groups + call->chunk_start : NULL)) break;
  }
  return UDF_ERROR;
}

int udf_arrow_iterate(udf_arrow_call *call, const arrow_array *arguments, const uint32_t *groups,
                      udf_arrow_error *error) {
  return udf_arrow_outcome(call, iterate(call, arguments, groups), NULL, error);
}

static const udf_field state_field = {"state", &udf_type_binary, 0, 0};
static const udf_type states_type = {.kind = UDF_STRUCT, .field_count = 1, .fields = &state_field};

static udf_status start_groups(udf_arrow_call *call, const udf_type *type, size_t count,
                               arrow_array *output) {
  output->release = NULL;
  if (udf_arrow_begin(call, UDF_AGGREGATE, NULL) || udf_arrow_need_states(call, count))
    return UDF_ERROR;
  return start_output(call, type, count, output);
}

int udf_arrow_serialize(udf_arrow_call *call, uint32_t group_count, struct ArrowSchema *schema,
                        arrow_array *states, udf_arrow_error *error) {
  udf_context *cx = &call->cx;
  udf_string bytes = {0};
  bool failed = start_groups(call, &states_type, group_count, states);
  for (size_t group = 0; group < group_count && !failed; group++)
    failed = udf_serialize(cx, call->function->state, state_of(call, group), &bytes) ||
             udf_arrow_append(cx, states->children[0], &bytes);
  udf_string_drop(cx, &bytes);
  failed = failed || udf_arrow_schema_make(cx, schema, &states_type, "", false);
  return udf_arrow_outcome(call, failed ? UDF_ERROR : UDF_OK, states, error);
}

int udf_arrow_terminate(udf_arrow_call *call, uint32_t group_count, arrow_array *results,
                        udf_arrow_error *error) {
  bool failed = start_groups(call, &call->output, group_count, results);
  for (size_t group = 0; group < group_count && !failed; group++) {
    bool present = false;
    failed =
        call->function->terminate(&call->cx, state_of(call, group), call->row.result, &present) ||
        udf_arrow_append(&call->cx, results->children[0], present ? call->row.result : NULL);
  }
  return udf_arrow_outcome(call, failed ? UDF_ERROR : UDF_OK, results, error);
}

static udf_status merge_rows(udf_arrow_call *call, udf_arrow_reader *reader,
                             const arrow_array *states, const uint32_t *groups, void *other) {
  udf_context *cx = &call->cx;
  const udf_function *function = call->function;
  udf_batch *rows = &call->chunk; // So that an error names its row.
  for (rows->size = (size_t)states->length; rows->row < rows->size; rows->row++) {
    udf_column column;
    size_t unused = 0;
    if (udf_arrow_read(cx, reader, states, 0, (int64_t)rows->row, 1, &column, &unused))
      return UDF_ERROR;
    const udf_str *bytes = udf_arrow_cell(reader, &column, 0);
    size_t group = groups ? groups[rows->row] : 0;
    if (bytes && (udf_arrow_need_states(call, group + 1) ||
                  udf_deserialize(cx, function->state, *bytes, other) ||
                  udf_constants_check_merge(cx, function, state_of(call, group), other) ||
                  function->merge(cx, state_of(call, group), other)))
      return UDF_ERROR;
  }
  return UDF_OK;
}

static udf_status merge(udf_arrow_call *call, udf_arrow_reader *reader,
                        const struct ArrowSchema *schema, const arrow_array *states,
                        const uint32_t *groups) {
  static const udf_parameter parameter = {.name = "state", .type = &udf_type_binary};
  udf_context *cx = &call->cx;
  if (udf_arrow_begin(call, UDF_AGGREGATE, NULL)) return UDF_ERROR;
  udf_types pool = {0};
  bool fits = schema->release && udf_arrow_is_batch(states, 1) && schema->n_children == 1;
  const udf_type *given = fits ? udf_arrow_type_of(cx, &pool, schema->children[0]) : NULL;
  fits = given == parameter.type || given == &udf_type_void;
  udf_types_drop(cx, &pool);
  if (fits &&
      udf_arrow_reader_make(cx, reader, schema->children[0], given, parameter.type, &parameter))
    return UDF_ERROR;
  if (!fits ||
      !udf_arrow_has_shape(&reader->source, states->children[0], states->offset + states->length))
    return udf_fail(cx, "the states must be a record batch with one binary column");
  void *other = udf_value_new(cx, call->function->state);
  udf_status status = other ? merge_rows(call, reader, states, groups, other) : UDF_ERROR;
  udf_value_free(cx, call->function->state, other);
  return status;
}

int udf_arrow_merge(udf_arrow_call *call, const struct ArrowSchema *schema,
                    const arrow_array *states, const uint32_t *groups, udf_arrow_error *error) {
  udf_arrow_reader reader = {0};
  udf_status status = merge(call, &reader, schema, states, groups);
  udf_arrow_reader_drop(&call->cx, &reader);
  return udf_arrow_outcome(call, status, NULL, error);
}

// ---- Table functions ----

int udf_arrow_start(udf_arrow_call *call, const arrow_array *arguments, udf_arrow_error *error) {
  udf_status status = udf_arrow_begin(call, UDF_TABLE, arguments);
  call->generator = status == UDF_OK && !arguments ? call->function->finish : NULL;
  if (call->generator) call->generator->open(call->row.finish_frame, call->states, NULL);
  return udf_arrow_outcome(call, status, NULL, error);
}

// Leaves no generator at the end of the batch.
static udf_status open_next_row(udf_arrow_call *call) {
  if (call->chunk.row >= call->chunk.size && udf_arrow_next_chunk(call)) return UDF_ERROR;
  if (!call->chunk.size) return UDF_OK;
  if (udf_arrow_bind_row(call)) return UDF_ERROR;
  call->generator = call->function->rows;
  call->generator->open(call->row.frame, call->states, call->row.arguments);
  return UDF_OK;
}

static udf_status append_row(udf_arrow_call *call, arrow_array *output) {
  int64_t input_row = call->chunk_start + (int64_t)call->chunk.row;
  if (udf_arrow_append(&call->cx, output->children[0], call->batch ? &input_row : NULL))
    return UDF_ERROR;
  for (int64_t i = 1; i < output->n_children; i++)
    if (udf_arrow_append(&call->cx, output->children[i], call->row.row[i - 1])) return UDF_ERROR;
  output->length++;
  return UDF_OK;
}

static udf_status fetch(udf_arrow_call *call, arrow_array *output) {
  enum { MOST_ROWS = 16 * 1024 };
  if (call->function->kind != UDF_TABLE) return udf_arrow_begin(call, UDF_TABLE, NULL);
  if (start_output(call, &call->output, 0, output)) return UDF_ERROR;
  while (output->length < MOST_ROWS) {
    if (!call->generator && open_next_row(call)) return UDF_ERROR;
    if (!call->generator) break;
    bool has_row = false;
    void *frame = call->batch ? call->row.frame : call->row.finish_frame;
    if (call->generator->next(&call->cx, frame, call->row.row, &has_row) ||
        (has_row && append_row(call, output)))
      return UDF_ERROR;
    if (has_row) continue;
    call->generator = NULL;
    call->chunk.row++;
  }
  if (output->length == 0) output->release(output);
  if (!call->generator) call->batch = NULL; // The caller may now release it.
  return UDF_OK;
}

int udf_arrow_fetch(udf_arrow_call *call, arrow_array *rows, udf_arrow_error *error) {
  rows->release = NULL;
  return udf_arrow_outcome(call, fetch(call, rows), rows, error);
}
