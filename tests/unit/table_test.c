// table_test.c: rows that are written read back the same, wherever the tasks' boundaries fall.
// Tasks here are a few bytes long, so boundaries fall inside quotes, escapes and characters.
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "seeded.h"
#include "udf_quick_values.h"
#include "udf_run.h"
#include "udf_scalar_text.h"
#include "unit.h"

enum { WIDTH = 3, MOST_ROWS = 120, LONGEST_CELL = 64 };

typedef struct cell {
  char bytes[LONGEST_CELL];
  udf_str text; // `data` is NULL for null.
} cell;

static cell cells[MOST_ROWS][WIDTH];
static size_t row_count;
static char folder[] = "/tmp/udfc-table-XXXXXX";

static const udf_query_input inputs[WIDTH] = {
    {0, &udf_type_string}, {1, &udf_type_string}, {2, &udf_type_string}};
static const udf_query_output outputs[WIDTH] = {
    {"a", &udf_type_string, -1}, {"b", &udf_type_string, -1}, {"c", &udf_type_string, -1}};

// ---- Two queries, as the compiler would write them ----

static udf_status start(udf_context *cx, void *state) {
  (void)cx, (void)state;
  return UDF_OK;
}

static udf_status give_cells(udf_context *cx, void *state, udf_sink *sink, int64_t *part_count) {
  (void)state;
  *part_count = 0;
  for (size_t row = 0; row < row_count; row++) {
    const void *values[WIDTH];
    for (size_t i = 0; i < WIDTH; i++)
      values[i] = cells[row][i].text.data ? &cells[row][i].text : NULL;
    if (udf_sink_write(cx, sink, values)) return UDF_ERROR;
  }
  return UDF_OK;
}

static udf_status copy_rows(udf_context *cx, void *state, udf_batch *batch, udf_sink *sink,
                            bool *satisfied) {
  (void)state, (void)satisfied;
  for (; batch->row < batch->size; batch->row++) {
    const void *values[WIDTH];
    for (size_t i = 0; i < WIDTH; i++) {
      udf_column column = batch->columns[i];
      bool present = !column.present || column.present[batch->row];
      values[i] = present ? (const udf_str *)column.values + batch->row : NULL;
    }
    if (udf_sink_write(cx, sink, values)) return UDF_ERROR;
  }
  return UDF_OK;
}

static udf_query query_of(bool reads, int64_t limit) {
  return (udf_query){.mode = reads ? UDF_QUERY_STREAM : UDF_QUERY_SERIAL,
                     .limit = limit,
                     .input_count = reads ? WIDTH : 0,
                     .inputs = inputs,
                     .output_count = WIDTH,
                     .outputs = outputs,
                     .state = &udf_type_void,
                     .init = start,
                     .consume = reads ? copy_rows : NULL,
                     .finish = give_cells};
}

// ---- Running them ----

static const char *path_of(const char *name, char buffer[PATH_MAX]) {
  snprintf(buffer, PATH_MAX, "%s/%s", folder, name);
  return buffer;
}

// Gives the line of the error, or 0. With no `from`, the rows are the cells.
static int64_t convert(const char *from, const char *to, int64_t limit, udf_run_options options) {
  udf_context cx = {0};
  udf_table table = {0};
  udf_result result;
  udf_run_report report;
  char from_path[PATH_MAX], to_path[PATH_MAX];
  udf_table_options reading = {.format = UDF_FORMAT_UNKNOWN, .escape = '\\'};
  udf_result_options writing = {.format = udf_format_of_path(to), .escape = '\\'};
  udf_query query = query_of(from, limit);
  if (from) assert_false(udf_table_open(&cx, &table, path_of(from, from_path), &reading));
  assert_false(udf_result_open(&cx, &result, path_of(to, to_path), &writing));
  udf_outcome outcome = udf_run(&cx, from ? &table : NULL, &query, &result, &options, &report);
  if (outcome != UDF_RUN_DONE && report.place.line == 0) fail_msg("%s", cx.error.message);
  assert_false(udf_result_finish(&result));
  udf_result_close(&result);
  udf_table_close(&cx, &table);
  udf_context_drop(&cx);
  assert_int_equal(cx.memory_held, 0);
  return report.place.line;
}

static void write_cells(const char *to) {
  assert_int_equal(convert(NULL, to, -1, (udf_run_options){.threads = 1}), 0);
}

static const char *contents(const char *name, char *buffer, size_t size) {
  FILE *file = fopen(path_of(name, (char[PATH_MAX]){0}), "rb");
  assert_non_null(file);
  buffer[fread(buffer, 1, size - 1, file)] = '\0';
  assert_true(feof(file));
  fclose(file);
  return buffer;
}

static void assert_got_the_cells(void) {
  static char got[1 << 17], want[1 << 17];
  write_cells("want.jsonl");
  assert_string_equal(contents("got.jsonl", got, sizeof got),
                      contents("want.jsonl", want, sizeof want));
}

// PigStorage can hold neither the empty string nor the pieces at the end of this list.
static void make_cells(uint64_t *seed, bool for_pig) {
  static const char *const pieces[] = {"a",   "7",  " ",  ",",       "\"", "\"\"",
                                       "é",   "明", "😀",  ";",       "\\", "\1",
                                       "\\N", "\t", "\n", "a,b,c\n", "\r", "\r\n"};
  size_t choices = sizeof pieces / sizeof *pieces - (for_pig ? 5 : 0);
  row_count = 5 + seeded_below(seed, MOST_ROWS - 5);
  for (size_t i = 0; i < row_count * WIDTH; i++) {
    cell *made = &cells[i / WIDTH][i % WIDTH];
    char *end = made->bytes;
    for (size_t count = for_pig + seeded_below(seed, 8); count; count--)
      end = stpcpy(end, pieces[seeded_below(seed, choices)]);
    made->text =
        udf_str_of(seeded_below(seed, 8) ? made->bytes : NULL, (size_t)(end - made->bytes));
  }
}

static udf_run_options any_split(uint64_t *seed) {
  size_t threads = 1 + seeded_below(seed, 5);
  return (udf_run_options){.threads = threads, .task_size = 1 + seeded_below(seed, 300)};
}

static void what_is_written_reads_back(void **state) {
  (void)state;
  static const char *const names[] = {"t.csv", "t.tsv",    "t.jsonl",    "t.hive",
                                      "t.pig", "t.csv.gz", "t.jsonl.zst"};
  uint64_t seed = 1;
  for (size_t round = 0; round < 210; round++) {
    const char *name = names[round % (sizeof names / sizeof *names)];
    make_cells(&seed, udf_format_of_path(name) == UDF_FORMAT_PIG);
    write_cells(name);
    assert_int_equal(convert(name, "got.jsonl", -1, any_split(&seed)), 0);
    assert_got_the_cells();
  }
}

// Gives its line.
static int64_t append_ragged_row(const char *name) {
  static char text[1 << 17];
  int64_t line = 1;
  for (const char *at = contents(name, text, sizeof text); *at; at++) line += *at == '\n';
  FILE *file = fopen(path_of(name, (char[PATH_MAX]){0}), "ab");
  assert_non_null(file);
  fputs("one,two\nx,y,z\nalso,ragged\n", file);
  fclose(file);
  return line;
}

static void the_first_bad_row_is_the_error_unless_a_limit_comes_before_it(void **state) {
  (void)state;
  uint64_t seed = 2;
  for (size_t round = 0; round < 60; round++) {
    make_cells(&seed, false);
    write_cells("t.csv");
    int64_t line = append_ragged_row("t.csv");
    assert_int_equal(convert("t.csv", "got.jsonl", -1, any_split(&seed)), line);
    assert_got_the_cells();
    row_count = seeded_below(&seed, row_count + 1);
    assert_int_equal(convert("t.csv", "got.jsonl", (int64_t)row_count, any_split(&seed)), 0);
    assert_got_the_cells();
  }
}

static void quick_numbers_equal_the_librarys(void **state) {
  (void)state;
  static const udf_type money = {.kind = UDF_DECIMAL, .precision = 9, .scale = 3};
  uint64_t seed = 3;
  size_t taken = 0;
  for (int round = 0; round < 300000; round++) {
    char bytes[UDF_OVERREAD];
    for (size_t i = 0; i < sizeof bytes; i++)
      bytes[i] =
          "01234567890123456789012345678901234567890123456789...--e:/"[seeded_below(&seed, 58)];
    udf_str text = udf_str_of(bytes, 1 + seeded_below(&seed, 20));
    int64_t integers[2] = {0};
    double doubles[2] = {0};
    udf_decimal decimals[2] = {0};
    if (udf_quick_integer(text, false, integers)) assert_true(udf_parse_bigint(text, integers + 1));
    if (udf_quick_double(text, false, doubles)) assert_true(udf_parse_double(text, doubles + 1));
    if (udf_quick_decimal(text, false, &money, decimals))
      assert_true(udf_parse_scalar(&money, text, decimals + 1));
    assert_int_equal(integers[0], integers[1]);
    assert_memory_equal(doubles, doubles + 1, sizeof *doubles);
    assert_memory_equal(decimals, decimals + 1, sizeof *decimals);
    taken += integers[0] && doubles[0] != 0 && decimals[0].low;
  }
  assert_true(taken > 10000);
}

static void quick_timestamps_equal_the_librarys(void **state) {
  (void)state;
  uint64_t seed = 4;
  size_t taken = 0;
  for (int round = 0; round < 100000; round++) {
    char bytes[UDF_OVERREAD] = "2024-02-29 23:50:50Z";
    for (int changes = 0; changes < 2; changes++)
      bytes[seeded_below(&seed, 20)] = "0123456789-:/T ;\xb0"[seeded_below(&seed, 17)];
    udf_str text = udf_str_of(bytes, 19 + seeded_below(&seed, 2));
    int64_t quick, slow;
    if (!udf_quick_timestamp(text, &quick)) continue;
    assert_true(udf_parse_timestamp(text, &slow));
    assert_int_equal(quick, slow);
    taken++;
  }
  assert_true(taken > 1000);
}

static int make_folder(void **state) {
  (void)state;
  return !mkdtemp(folder);
}

static int remove_folder(void **state) {
  (void)state;
  glob_t files;
  if (glob(path_of("*", (char[PATH_MAX]){0}), 0, NULL, &files) == 0)
    for (size_t i = 0; i < files.gl_pathc; i++) unlink(files.gl_pathv[i]);
  globfree(&files);
  return rmdir(folder);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_is_written_reads_back),
      cmocka_unit_test(the_first_bad_row_is_the_error_unless_a_limit_comes_before_it),
      cmocka_unit_test(quick_timestamps_equal_the_librarys),
      cmocka_unit_test(quick_numbers_equal_the_librarys),
  };
  return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
