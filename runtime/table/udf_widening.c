// udf_widening.c: changes a guess that a later value has proved too narrow.
#include "udf_widening.h"

#include "udf_error.h"
#include "udf_string.h"

bool udf_table_may_widen(const udf_table *table, const udf_query_input *input) {
  const udf_table_column *column = &table->columns[input->source];
  udf_kind kind = udf_guess_kind(&column->guess);
  bool is_widest = kind == UDF_STRING ||
                   (!column->provisional && (kind == UDF_BOOLEAN || kind == UDF_TIMESTAMP));
  return input->guessed && !table->sampled_all && !is_widest;
}

bool udf_table_has_open_guess(const udf_table *table, const udf_query *query) {
  for (size_t i = 0; i < query->input_count; i++)
    if (udf_table_may_widen(table, &query->inputs[i])) return true;
  return table->needs_every_key && !table->sampled_all;
}

bool udf_table_is_all_files(const udf_table *table) {
  for (size_t i = 0; i < table->file_count; i++)
    if (!table->files[i].source.regular) return false;
  return true;
}

udf_kind udf_table_stands_for(const udf_table *table, const udf_query_output *output) {
  if (output->verbatim_source < 0) return UDF_VOID;
  const udf_table_column *column = &table->columns[output->verbatim_source];
  if (column->declared_text) return UDF_VOID;
  udf_kind kind = udf_guess_kind(&column->guess);
  if (kind == UDF_MAP) return UDF_STRUCT;
  // JSON values of several kinds, or none yet, pass through as well if none of them is a string.
  bool is_json = table->options.format == UDF_FORMAT_JSONL && !column->has_json_strings;
  return is_json && kind == UDF_STRING ? UDF_STRUCT : kind;
}

static udf_status add_to_guess(udf_context *cx, udf_table *table, udf_table_column *column,
                               udf_str value) {
  udf_kind kind = udf_guess_kind(&column->guess);
  column->provisional |= kind == UDF_VOID;
  if (table->options.format != UDF_FORMAT_JSONL) {
    udf_guess_add_text(&column->guess, &table->options.notation, value);
  } else if (kind != UDF_VOID && kind < UDF_ARRAY) {
    udf_notation notation = {.date_order = table->options.notation.date_order};
    udf_guess_add_text(&column->guess, &notation, value);
  } else {
    return udf_guess_add_json(cx, &table->scratch, &column->guess, &table->options.notation, value);
  }
  return UDF_OK;
}

// Where there is one late key there may be many, and sampling everything finds them in one pass.
static udf_status add_key(udf_context *cx, udf_table *table, udf_str key, bool can_start_over) {
  size_t column;
  if (udf_table_add_column(cx, table, key, &column)) return UDF_ERROR;
  if (can_start_over)
    return udf_table_is_all_files(table) && udf_table_sample(cx, table, SIZE_MAX) ? UDF_ERROR
                                                                                  : UDF_OK;
  (void)udf_fail(cx,
                 "the key `%.*s` first appears here, and a pipe cannot start over this late; give "
                 "--schema '%s string'",
                 UDF_QUOTE(key),
                 udf_table_spell_name(table, column, (char[UDF_SPELT_NAME_SIZE]){0}));
  return UDF_ERROR;
}

udf_status udf_table_widen(udf_context *cx, udf_table *table, size_t position, udf_str value,
                           udf_place place, bool can_start_over) {
  (void)place;
  if (position == UDF_NOT_FOUND) return add_key(cx, table, value, can_start_over);
  udf_table_column *column = &table->columns[position];
  udf_string before = {0}, after = {0};
  udf_status status = UDF_ERROR;
  if (udf_guess_append_type(cx, &before, &column->guess) == UDF_OK &&
      add_to_guess(cx, table, column, value) == UDF_OK &&
      udf_guess_append_type(cx, &after, &column->guess) == UDF_OK &&
      !udf_str_equal(before.text, after.text)) {
    const char *name = table->names.items[position].data;
    if (can_start_over)
      status = UDF_OK;
    else
      (void)udf_fail(cx,
                     "column `%s` holds '%.*s', but its first rows made it %.*s, and a pipe "
                     "cannot start over this late; give --schema '%s %.*s'",
                     name, UDF_QUOTE(value), UDF_QUOTE(before.text),
                     udf_table_spell_name(table, position, (char[UDF_SPELT_NAME_SIZE]){0}),
                     UDF_QUOTE(after.text));
  }
  udf_string_drop(cx, &before);
  udf_string_drop(cx, &after);
  return status;
}
