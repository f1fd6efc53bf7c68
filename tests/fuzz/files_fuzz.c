// Any bytes, read in any format and as any types, give rows or an error.
// An input is eight bytes of settings, and then the file.
#include <stdio.h>
#include <unistd.h>

#include "fuzz.h"
#include "system/files.h"
#include "udf_run.h"

enum { MOST_COLUMNS = 3, PATH_SIZE = 32 };

static udf_query_input inputs[MOST_COLUMNS];
static udf_query_output outputs[MOST_COLUMNS];
static size_t column_count;

static udf_status do_nothing(udf_context *cx, void *state) {
  (void)cx, (void)state;
  return UDF_OK;
}

static udf_status finish(udf_context *cx, void *state, udf_sink *sink, int64_t *part_count) {
  (void)sink;
  *part_count = 0;
  return do_nothing(cx, state);
}

static const void *cell(const udf_batch *batch, size_t column) {
  udf_column cells = batch->columns[column];
  const udf_type *type = inputs[column].type;
  if (cells.present && !cells.present[batch->row]) return NULL;
  if (type->kind != UDF_STRING && type->kind != UDF_BINARY)
    return (const char *)cells.values + batch->row * type->size;
  const udf_str *text = (const udf_str *)cells.values + batch->row;
  require(type->kind == UDF_BINARY || is_text(*text), "a string is UTF-8");
  return text;
}

static udf_status copy_rows(udf_context *cx, void *state, udf_batch *batch, udf_sink *sink,
                            bool *satisfied) {
  (void)state, (void)satisfied;
  for (; batch->row < batch->size; batch->row++) {
    const void *row[MOST_COLUMNS];
    for (size_t i = 0; i < column_count; i++) row[i] = cell(batch, i);
    if (udf_sink_write(cx, sink, row)) return UDF_ERROR;
  }
  return UDF_OK;
}

static udf_table_options take_reading(udf_str *input) {
  udf_table_options options = {.format = take_choice(input, UDF_FORMAT_TABLE)};
  size_t flags = take_choice(input, 256);
  options.header = flags % 4 % 3;
  options.escape = options.quote_escape = flags & 4 ? '\\' : 0;
  options.no_quotes = flags & 8;
  options.skip = flags & 16 ? 1 : 0;
  options.null_text = flags & 32 ? "NA" : NULL;
  if (flags & 64) options.notation = (udf_notation){true, '.', UDF_DATES_DMY, false};
  options.encoding = flags & 128 ? "windows-1252" : NULL;
  return options;
}

static void take_columns(udf_str *input) {
  static const udf_function *types;
  if (!types) types = load_module("tests/fuzz/files.udf")->functions[0];
  for (size_t i = 0; i < MOST_COLUMNS; i++) {
    const udf_parameter *column = &types->parameters[take_choice(input, types->parameter_count)];
    inputs[i] = (udf_query_input){i, column->type};
    outputs[i] = (udf_query_output){column->name, column->type, -1};
  }
}

static int file_holding(udf_str bytes, char path[PATH_SIZE]) {
  int file = memory_file(bytes.data, bytes.size);
  require(file >= 0, "there is a file");
  snprintf(path, PATH_SIZE, "/proc/self/fd/%d", file);
  return file;
}

static void run(udf_context *cx, udf_table *table, udf_file_format format, udf_run_options options,
                bool keeps_going) {
  column_count = table->names.count < MOST_COLUMNS ? table->names.count : MOST_COLUMNS;
  udf_query query = {.limit = -1,
                     .input_count = column_count,
                     .inputs = inputs,
                     .output_count = column_count,
                     .outputs = outputs,
                     .state = &udf_type_void,
                     .init = do_nothing,
                     .consume = copy_rows,
                     .finish = finish};
  udf_result_options writing = {.format = format == UDF_FORMAT_LINES ? UDF_FORMAT_TABLE : format};
  udf_result rows = {0};
  udf_result bad_rows = {0};
  udf_run_report report;
  // Both go to standard output, which the fuzzer closes.
  require(!udf_result_open(cx, &rows, NULL, &writing) &&
              !udf_result_open(cx, &bad_rows, NULL, &(udf_result_options){0}),
          cx->error.message);
  options.bad_rows = keeps_going ? &bad_rows : NULL;
  if (udf_run(cx, table, &query, &rows, &options, &report) == UDF_RUN_DONE)
    require(!udf_result_finish(&rows), cx->error.message);
  udf_result_close(&rows);
  udf_result_close(&bad_rows);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  udf_str input = udf_str_of((const char *)data, size);
  udf_table_options reading = take_reading(&input);
  take_columns(&input);
  udf_file_format output_format = take_choice(&input, UDF_FORMAT_TABLE);
  udf_run_options options = {.threads = 1, .task_size = 16 * take_choice(&input, 16)};
  bool keeps_going = take_choice(&input, 2);

  char path[PATH_SIZE];
  int file = file_holding(input, path);
  udf_context cx = {0};
  udf_table table = {0};
  if (!udf_table_open(&cx, &table, path, &reading) && table.names.count)
    run(&cx, &table, output_format, options, keeps_going);
  udf_table_close(&cx, &table);
  close_context(&cx);
  close(file);
  return 0;
}
