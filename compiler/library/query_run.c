// query_run.c: feeds a stream's rows to one state of a query, and gathers its rows as batches.
#include "arrow/udf_arrow_read.h"
#include "arrow/udf_arrow_write.h"
#include "library/query.h"
#include "udf_call.h"
#include "udf_error.h"
#include "udf_print.h"
#include "udf_query.h"
#include "udf_scratch.h"

enum { BATCH_ROWS = 64 * 1024 };

typedef struct Feeding {
  udf_sink sink;
  QueryRun *run;
  const udf_query *query; // As first loaded.
  udf_scratch scratch;
  void *state;
  bool satisfied;

  udf_arrow_reader *readers;
  udf_column *columns;
  int64_t rows_before;

  udf_type row_type;
  struct ArrowArray batch; // Released until it has a row.
  int64_t rows_left;       // Under a LIMIT that is ours to apply; else negative.
  Results results;
} Feeding;

static const udf_query *best_query(const Feeding *f) { return f->run->compiled->tiers.best; }

// ---- The result ----

static udf_status end_batch(Feeding *f) {
  return f->batch.release ? results_add(&f->run->cx, &f->results, &f->batch) : UDF_OK;
}

static udf_status write_row(udf_context *cx, udf_sink *sink, const void *const *row) {
  Feeding *f = (Feeding *)sink;
  if (!f->batch.release && udf_arrow_array_make(cx, &f->batch, &f->row_type)) return UDF_ERROR;
  for (int64_t i = 0; i < f->batch.n_children; i++)
    if (udf_arrow_append(cx, f->batch.children[i], row[i])) return UDF_ERROR;
  if (++f->batch.length == BATCH_ROWS && end_batch(f)) return UDF_ERROR;
  if (f->rows_left < 0 || --f->rows_left) return UDF_OK;
  f->satisfied = true;
  return udf_fail_as(cx, UDF_ERROR_CANCELLED, "cancelled");
}

static udf_status describe_result(Feeding *f) {
  udf_context *cx = &f->run->cx;
  size_t count = f->query->output_count;
  udf_field *fields = udf_scratch_take(cx, &f->scratch, count * sizeof *fields);
  if (!fields) return UDF_ERROR;
  for (size_t i = 0; i < count; i++)
    fields[i] = nullable_column(f->query->outputs[i].name, f->query->outputs[i].type);
  f->row_type = (udf_type){.kind = UDF_STRUCT, .field_count = count, .fields = fields};
  return udf_arrow_schema_make(cx, &f->results.schema, &f->row_type, "", false);
}

// ---- The input ----

static udf_status open_readers(Feeding *f) {
  udf_context *cx = &f->run->cx;
  size_t count = f->query->input_count;
  udf_parameter *names = udf_scratch_take(cx, &f->scratch, (count + 1) * sizeof *names);
  f->columns = udf_scratch_take(cx, &f->scratch, (count + 1) * sizeof *f->columns);
  f->readers = udf_scratch_take(cx, &f->scratch, (count + 1) * sizeof *f->readers);
  if (!names || !f->columns || !f->readers) return UDF_ERROR;
  for (size_t i = 0; i < count; i++) {
    const udf_query_input *input = &f->query->inputs[i];
    const struct ArrowSchema *column = f->run->schema.children[input->source];
    names[i] = (udf_parameter){.name = column->name ? column->name : "", .type = input->type};
    const udf_type *given = udf_arrow_type_of(cx, &f->run->types, column);
    if (!given) return UDF_ERROR;
    if (udf_arrow_reader_make(cx, &f->readers[i], column, given, input->type, &names[i]))
      return udf_error_is_fatal(cx)
                 ? UDF_ERROR
                 : udf_fail(cx, "column `%s`: %s", names[i].name, cx->error.message);
  }
  return UDF_OK;
}

static bool has_schema(const Feeding *f, const struct ArrowArray *batch) {
  bool fits = batch->n_children == f->run->schema.n_children;
  for (size_t i = 0; fits && i < f->query->input_count; i++)
    fits = udf_arrow_has_shape(&f->readers[i].source, batch->children[f->query->inputs[i].source],
                               batch->offset + batch->length);
  return fits;
}

static udf_status consume_batch(Feeding *f, const struct ArrowArray *batch) {
  udf_context *cx = &f->run->cx;
  if (!has_schema(f, batch)) return udf_fail(cx, "a batch does not have the stream's schema");
  for (int64_t start = 0; start < batch->length && !f->satisfied; start += UDF_ARROW_CHUNK) {
    int64_t left = batch->length - start;
    udf_batch chunk = {f->columns, left < UDF_ARROW_CHUNK ? (size_t)left : UDF_ARROW_CHUNK, 0};
    udf_status status = udf_poll_now(cx);
    for (size_t i = 0; i < f->query->input_count && status == UDF_OK; i++)
      status = udf_arrow_read(cx, &f->readers[i], batch, f->query->inputs[i].source, start,
                              chunk.size, &f->columns[i], &chunk.row);
    if (status == UDF_OK) {
      chunk.row = 0;
      status = best_query(f)->consume(cx, f->state, &chunk, &f->sink, &f->satisfied);
    }
    if (status == UDF_OK || f->satisfied) continue;
    f->run->row = f->rows_before + start + (int64_t)chunk.row;
    return UDF_ERROR;
  }
  f->rows_before += batch->length;
  return UDF_OK;
}

static udf_status consume_input(Feeding *f) {
  struct ArrowArrayStream *input = f->run->input;
  udf_status status = open_readers(f);
  for (struct ArrowArray batch; status == UDF_OK && !f->satisfied;) {
    if (check_stream(&f->run->cx, input, input->get_next(input, &batch))) return UDF_ERROR;
    if (!batch.release) break;
    status = consume_batch(f, &batch);
    batch.release(&batch);
  }
  return status;
}

// ---- The whole ----

static udf_status finish(Feeding *f) {
  udf_context *cx = &f->run->cx;
  int64_t part_count = 0;
  if (best_query(f)->finish(cx, f->state, &f->sink, &part_count)) return UDF_ERROR;
  for (int64_t part = 0; part < part_count; part++)
    if (udf_poll_now(cx) || best_query(f)->finish_part(cx, f->state, &f->sink, part))
      return UDF_ERROR;
  return UDF_OK;
}

static udf_status feed(Feeding *f) {
  udf_context *cx = &f->run->cx;
  const udf_query *query = f->query;
  bool streams = query->mode == UDF_QUERY_STREAM && query->consume;
  f->rows_left = streams ? query->limit : -1;
  f->satisfied = f->rows_left == 0;
  if (!f->run->watch.module->options.allows_print && udf_print_mute(cx)) return UDF_ERROR;
  f->state = udf_value_new(cx, query->state);
  if (!f->state || describe_result(f) || query->init(cx, f->state) ||
      (query->consume && consume_input(f)) || (!streams && finish(f)))
    return UDF_ERROR;
  return end_batch(f);
}

udf_status query_run(QueryRun *run, struct ArrowArrayStream *results) {
  udf_context *cx = &run->cx;
  Feeding f = {.sink.write = write_row, .run = run, .query = run->compiled->tiers.first};
  run->row = -1;
  run->watch.tiers = &run->compiled->tiers;
  watch_start(&run->watch);
  udf_status status = feed(&f) ? UDF_ERROR : results_export(cx, &f.results, results);
  watch_look(&run->watch);
  for (size_t i = 0; f.readers && i < f.query->input_count; i++)
    udf_arrow_reader_drop(cx, &f.readers[i]);
  if (f.batch.release) f.batch.release(&f.batch);
  results_drop(&f.results);
  udf_value_free(cx, f.query->state, f.state);
  udf_scratch_drop(cx, &f.scratch);
  return status;
}
