// run_query.c: opens the query's table, and compiles the query for the types of its columns.
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/report.h"
#include "cli/run_state.h"
#include "udf_clock.h"

enum { LARGER_SAMPLE = 32 * 1024 * 1024 };

ExitStatus run_report_error(const Run *run, udf_place place) {
  char buffer[UDF_ERROR_TEXT_SIZE];
  const char *message = udf_error_text(&run->cx, buffer);
  if (!place.path) return report_error("%s", message);
  if (!place.line) return report_error("%s: %s", place.path, message);
  return report_error("%s:%" PRId64 ": %s", place.path, place.line, message);
}

// ---- Parsing and opening ----

// A compilation keeps its errors, so each attempt after a failed one needs another.
static bool parse(const Run *run, Compilation **compilation, QuerySource *source) {
  *compilation = compilation_new(run->settings.compile);
  bool parsed = true;
  Strings specs = run->settings.specs;
  EACH (spec, specs) parsed &= compilation_add_file(*compilation, *spec);
  return parsed && compilation_set_query(*compilation, run->settings.query, source);
}

static ExitStatus check_source(const Run *run) {
  const Command *command = run->arguments->command;
  const char *input = run->settings.input_path;
  if (input && run->source.kind != QUERY_SOURCE_NAME)
    return report_usage(command, "--input is the file behind a bare table name, as in `FROM t`, "
                                 "and the query has none");
  if (!input && run->source.kind == QUERY_SOURCE_NAME && isatty(STDIN_FILENO))
    return report_usage(command,
                        "nothing stands behind the table `%s`; give --input FILE, pipe it in, or "
                        "quote a path, as in FROM '%s.csv'",
                        run->source.text, run->source.text);
  return EXIT_DONE;
}

// NULL for standard input. No shell has seen a path that is inside the query.
static const char *path_of_source(const Run *run) {
  const char *path =
      run->source.kind == QUERY_SOURCE_PATH ? run->source.text : run->settings.input_path;
  const char *home = getenv("HOME");
  if (!path || strcmp(path, "-") == 0) return NULL;
  bool from_home = home && strncmp(path, "~/", 2) == 0;
  return arena_format(run->arena, "%s%s", from_home ? home : "", path + from_home);
}

static udf_status open_table(Run *run) {
  udf_table_options options = run->settings.table;
  udf_scratch *scratch = &run->scratch;
  EACH (column, run->declared) {
    udf_str name = udf_str_of_c(column->name);
    if (udf_names_find(&options.declared, name) != UDF_NOT_FOUND)
      return udf_fail(&run->cx, "--schema names `%s` twice", column->name);
    if (udf_names_add(&run->cx, scratch, &options.declared, name)) return UDF_ERROR;
  }
  return udf_table_open(&run->cx, &run->table, path_of_source(run), &options);
}

ExitStatus run_prepare(Run *run) {
  const char *schema = run->settings.schema;
  if (!parse(run, &run->compilation, &run->source) ||
      (schema && !compilation_parse_schema(run->compilation, schema, &run->declared)))
    return report_diagnostics(run->compilation);
  run->stats.compiling = udf_clock() - run->stats.started;
  ExitStatus status = check_source(run);
  if (status != EXIT_DONE || run->source.kind == QUERY_SOURCE_NONE) return status;
  return open_table(run) ? run_report_error(run, run->table.place) : EXIT_DONE;
}

// ---- The columns' types ----

static const InputColumn *declaration_of(const Run *run, size_t column) {
  size_t position = udf_names_find(&run->table.options.declared, run->table.names.items[column]);
  return position == UDF_NOT_FOUND ? NULL : &run->declared.items[position];
}

static bool has_no_guess(const Run *run, size_t column) {
  return udf_guess_kind(&run->table.columns[column].guess) == UDF_VOID &&
         !declaration_of(run, column);
}

static const char *guessed_type(Run *run, size_t column) {
  udf_string type = {0};
  bool spelt = udf_guess_append_type(&run->cx, &type, &run->table.columns[column].guess) == UDF_OK;
  const char *copy = spelt ? arena_copy(run->arena, type.text.data, type.text.size) : "string";
  udf_string_drop(&run->cx, &type);
  return copy;
}

// `unseen` is the type for a column in which no value has been seen.
static InputColumns input_columns(Run *run, const char *unseen) {
  InputColumns columns = {0};
  for (size_t i = 0; i < run->table.names.count; i++) {
    const InputColumn *declared = declaration_of(run, i);
    const char *type = declared               ? declared->type
                       : has_no_guess(run, i) ? unseen
                                              : guessed_type(run, i);
    run->table.columns[i].declared_text = declared && strcasecmp(type, "string") == 0;
    PUSH(run->arena, columns, (InputColumn){run->table.names.items[i].data, type, declared});
  }
  return columns;
}

// ---- Guesses that may be to blame ----

static bool query_mentions(const Run *run, size_t column) {
  return strcasestr(run->settings.query, run->table.names.items[column].data);
}

static bool mentions_column_with_no_guess(const Run *run) {
  for (size_t i = 0; i < run->table.names.count; i++)
    if (has_no_guess(run, i) && query_mentions(run, i)) return true;
  return false;
}

// "sales.csv:7: column `price` holds '1,5'"
static const char *evidence_of_text(const Run *run, size_t position) {
  const udf_table_column *column = &run->table.columns[position];
  return arena_format(run->arena, "%s:%" PRId64 ": column `%s` holds '%s'",
                      column->example_place.path, column->example_place.line,
                      run->table.names.items[position].data, column->example);
}

static const char *remedy_for_text(const Run *run, const udf_table_column *column) {
  bool is_null = udf_is_null_word(udf_str_of_c(column->example));
  return is_null ? arena_format(run->arena, "--null '%s'", column->example) : column->option;
}

// Whether an option would make numbers or dates of all the column's text.
static bool only_looks_like_text(const udf_table_column *column) {
  return column->option &&
         (column->typed_count || !udf_is_null_word(udf_str_of_c(column->example)));
}

static void explain_guesses(const Run *run) {
  if (run->source.kind != QUERY_SOURCE_NONE && run->table.names.count == 0)
    report_note("the input is empty, so it has no columns; --schema can name some");
  for (size_t i = 0; i < run->table.names.count; i++) {
    const udf_table_column *column = &run->table.columns[i];
    if (!query_mentions(run, i) || declaration_of(run, i)) continue;
    if (only_looks_like_text(column))
      report_note("%s, so it was taken for text; give %s", evidence_of_text(run, i),
                  remedy_for_text(run, column));
    else if (column->text_count && column->typed_count)
      report_note("%s, so it was taken for text; --schema gives it another type",
                  evidence_of_text(run, i));
    else if (has_no_guess(run, i))
      report_note("column `%s` has no value to guess its type from; --schema gives it one",
                  run->table.names.items[i].data);
  }
}

// Codes with leading zeros are rightly text, however many of their neighbours look like numbers.
static bool may_be_meant_as_numbers(const udf_table_column *column) {
  if (!column->example || strchr("0+", column->example[0])) return false;
  return column->typed_count > column->text_count || udf_is_quantity(udf_str_of_c(column->example));
}

// As text, 9,5 would be more than 10,5 and 31/01/2023 later than 01/01/2024.
static ExitStatus refuse_doubtful_text(const Run *run) {
  for (size_t i = 0; i < run->query->input_count; i++) {
    const udf_query_input *input = &run->query->inputs[i];
    const udf_table_column *column = &run->table.columns[input->source];
    char name[UDF_SPELT_NAME_SIZE];
    if (input->guessed && only_looks_like_text(column))
      return report_error("%s; give %s, or --schema '%s string' if it is text",
                          evidence_of_text(run, input->source), remedy_for_text(run, column),
                          udf_table_spell_name(&run->table, input->source, name));
    if (input->guessed && may_be_meant_as_numbers(column) && run->stats.attempts == 0)
      report_note("%s, so all of it is compared as text; --schema gives it a type",
                  evidence_of_text(run, input->source));
  }
  return EXIT_DONE;
}

// ---- Compiling ----

// The first compilation stays, since it owns the schema.
static const GeneratedC *compile_afresh(Run *run, InputColumns columns) {
  if (run->second_compilation) compilation_free(run->second_compilation);
  return parse(run, &run->second_compilation, &(QuerySource){0})
             ? compile_query(run->second_compilation, columns)
             : NULL;
}

// A column's values, or in JSON its very name, may first appear below the sample. Where it has none
// at all, as in a file with only a header, sum(x) should still give null.
static const GeneratedC *compile_with_other_guesses(Run *run) {
  udf_table *table = &run->table;
  bool lacks_values = mentions_column_with_no_guess(run);
  const GeneratedC *code = NULL;
  if ((lacks_values || table->options.format == UDF_FORMAT_JSONL) && !table->sampled_all &&
      run->stats.attempts == 0 && udf_table_sample(&run->cx, table, LARGER_SAMPLE) == UDF_OK)
    code = compile_afresh(run, input_columns(run, "string"));
  if (code || !mentions_column_with_no_guess(run)) return code;
  code = compile_afresh(run, input_columns(run, "bigint"));
  return code ? code : compile_afresh(run, input_columns(run, "string")); // For its errors.
}

// Whether one more column would reach the output, as it does with SELECT *.
static bool selects_every_column(Run *run) {
  if (!strchr(run->settings.query, '*') || !run->table.names.count) return false;
  InputColumns columns = input_columns(run, "string");
  PUSH(run->arena, columns, (InputColumn){"any other key", "string", true});
  Compilation *trial;
  const GeneratedC *wider =
      parse(run, &trial, &(QuerySource){0}) ? compile_query(trial, columns) : NULL;
  bool selected = wider && strstr(wider->source, LAST(columns).name);
  compilation_free(trial);
  return selected;
}

// Given a string, sum(x) reads a double. If x has no guess, integers may yet come, and stay exact.
static bool presume_integers(Run *run) {
  bool presumed = false;
  for (size_t i = 0; i < run->query->input_count; i++) {
    const udf_query_input *input = &run->query->inputs[i];
    udf_table_column *column = &run->table.columns[input->source];
    if (input->type->kind != UDF_DOUBLE || !has_no_guess(run, input->source)) continue;
    udf_guess_add_text(&column->guess, &(udf_notation){0}, UDF_STR("0"));
    presumed = column->provisional = true;
  }
  return presumed;
}

static ExitStatus load(Run *run, const GeneratedC *code) {
  Text error = {.arena = run->arena};
  double started = udf_clock();
  run->jit = jit_new(code, "udf_compiled_query", run->settings.link);
  run->query = jit_load(run->jit, run->settings.tier, &error);
  run->stats.loading += udf_clock() - started;
  run->stats.began_optimised = jit_is_optimised(run->jit);
  if (!run->query) return report_error("%s", text_string(&error));
  return presume_integers(run) ? run_compile(run) : refuse_doubtful_text(run);
}

ExitStatus run_compile(Run *run) {
  double started = udf_clock();
  jit_free(run->jit);
  run->jit = NULL;
  InputColumns columns = input_columns(run, "string");
  const GeneratedC *code = run->second_compilation ? compile_afresh(run, columns)
                                                   : compile_query(run->compilation, columns);
  if (!code && run->table.file_count) code = compile_with_other_guesses(run);
  if (code && run->table.options.format == UDF_FORMAT_JSONL)
    run->table.needs_every_key = selects_every_column(run);
  run->stats.compiling += udf_clock() - started;
  if (code) return load(run, code);
  report_diagnostics(run->second_compilation ? run->second_compilation : run->compilation);
  explain_guesses(run);
  return EXIT_FAULT;
}
