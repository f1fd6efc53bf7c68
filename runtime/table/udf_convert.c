// udf_convert.c: from a column's cells to its values, with a fault for each that does not fit.
#include <stdio.h>

#include "udf_base64.h"
#include "udf_error.h"
#include "udf_hive_text.h"
#include "udf_json_read.h"
#include "udf_pig_text.h"
#include "udf_quick_values.h"
#include "udf_reader.h"
#include "udf_utf8.h"

static const char *name_of(const udf_reader *reader, const udf_reader_column *column) {
  return reader->table->names.items[column->input->source].data;
}

static udf_status reject(udf_reader *reader, udf_reader_column *column, size_t row, bool widens) {
  column->cells.present[row] = false;
  return udf_reader_fault(
      reader, row, (udf_fault){NULL, widens, column->input->source, column->cells.texts[row]});
}

// Puts the column's name before the error that a parser has left.
static udf_status reject_as_failed(udf_reader *reader, udf_reader_column *column, size_t row,
                                   bool widens) {
  if (udf_error_is_fatal(reader->cx)) return UDF_ERROR;
  (void)udf_fail(reader->cx, "column `%s`: %s", name_of(reader, column), reader->cx->error.message);
  return reject(reader, column, row, widens);
}

static udf_status reject_bytes(udf_reader *reader, udf_reader_column *column, size_t row) {
  udf_str text = column->cells.texts[row];
  size_t valid = udf_utf8_valid_size(text);
  if (valid == text.size || !column->cells.present[row]) return UDF_OK;
  (void)udf_fail(reader->cx,
                 "column `%s` is not valid UTF-8 (byte 0x%02x); name the file's encoding, as in "
                 "--encoding windows-1252",
                 name_of(reader, column), (uint8_t)text.data[valid]);
  return reject(reader, column, row, false);
}

static udf_status check_utf8(udf_reader *reader, udf_reader_column *column) {
  bool valid = reader->is_utf8 && reader->file->listed.partition_count == 0;
  // The first few cells stand for all.
  size_t sampled = column->cells.count < 8 ? column->cells.count : 8;
  for (size_t row = 0; row < sampled; row++)
    reader->text_size += column->cells.texts[row].size * column->cells.count / sampled;
  if (!valid && udf_cells_are_utf8(reader->cx, column->cells, &reader->spare, &valid))
    return UDF_ERROR;
  for (size_t row = 0; row < column->cells.count && !valid; row++)
    if (reject_bytes(reader, column, row)) return UDF_ERROR;
  return UDF_OK;
}

// ---- Scalars ----

enum { ADVICE_SIZE = 384 };

static void advise(const udf_reader *reader, const udf_reader_column *column, udf_str text,
                   char advice[ADVICE_SIZE]) {
  udf_kind kind = column->input->type->kind;
  bool is_time = kind == UDF_DATE || kind == UDF_TIMESTAMP;
  const char *option = is_time ? udf_date_option(text) : udf_number_option(text);
  char name[UDF_SPELT_NAME_SIZE];
  advice[0] = '\0';
  if (option)
    (void)snprintf(advice, ADVICE_SIZE, "; give %s", option);
  else if (udf_is_null_word(text))
    (void)snprintf(advice, ADVICE_SIZE, "; give --null '%.*s' if it stands for null",
                   UDF_QUOTE(text));
  else if (is_time && !column->input->guessed)
    (void)snprintf(advice, ADVICE_SIZE, "; for another layout, read it as a string and use to_%s",
                   column->input->type->name);
  size_t size = strlen(advice);
  if (column->input->guessed)
    (void)snprintf(advice + size, ADVICE_SIZE - size, "%s --schema '%s string' to read it as text",
                   size ? ", or" : "; give",
                   udf_table_spell_name(reader->table, column->input->source, name));
}

static udf_status reject_scalar(udf_reader *reader, udf_reader_column *column, size_t row,
                                bool widens) {
  udf_str text = column->cells.texts[row];
  if (udf_utf8_valid_size(text) < text.size) return reject_bytes(reader, column, row);
  char advice[ADVICE_SIZE];
  advise(reader, column, text, advice);
  (void)udf_fail(
      reader->cx, "column `%s` holds '%.*s', %s %s%s", name_of(reader, column), UDF_QUOTE(text),
      column->input->guessed ? "but its first rows were all of type" : "which is not a valid",
      column->input->type->name, advice);
  return reject(reader, column, row, widens);
}

// Programs that keep integers in doubles write 12 as 12.0.
static udf_str without_zero_fraction(udf_str text) {
  bool has_it = text.size > 2 && udf_str_equal(udf_str_from(text, text.size - 2), UDF_STR(".0"));
  return has_it ? udf_str_of(text.data, text.size - 2) : text;
}

// JSON's own numbers are always in the plain notation.
static udf_notation notation_of(const udf_reader *reader) {
  udf_notation notation = reader->table->options.notation;
  return reader->jsonl ? (udf_notation){.date_order = notation.date_order} : notation;
}

static udf_status convert_scalar(udf_reader *reader, udf_reader_column *column, size_t row) {
  const udf_type *type = column->input->type;
  udf_notation notation = notation_of(reader);
  udf_str text = column->cells.texts[row];
  if (udf_trim_blanks(text).size == 0 && !reader->jsonl) {
    column->cells.present[row] = false;
    return UDF_OK;
  }
  if (column->input->guessed) {
    const udf_table_column *known = &reader->table->columns[column->input->source];
    udf_guess wider = known->guess;
    udf_guess_add_text(&wider, &notation, text);
    if (!udf_guess_same_scalar(&wider, &known->guess))
      return reject_scalar(reader, column, row,
                           known->provisional || udf_guess_kind(&wider) != UDF_STRING);
  }
  if (type->kind >= UDF_TINYINT && type->kind <= UDF_BIGINT) text = without_zero_fraction(text);
  if (udf_notation_parse(&notation, type, text, (char *)column->values + row * type->size))
    return UDF_OK;
  return reject_scalar(reader, column, row, false);
}

// Inlined for each kind, which makes the choice of reader vanish.
UDF_INLINED udf_status convert_scalars(udf_reader *reader, udf_reader_column *column, udf_kind kind,
                                       bool strict) {
  const udf_type *type = column->input->type;
  const udf_cells cells = column->cells;
  void *values = column->values;
  for (size_t row = 0; row < cells.count; row++)
    if (cells.present[row] &&
        UDF_UNLIKELY(!udf_quick_value(type, kind, cells.texts[row], strict, values, row)) &&
        convert_scalar(reader, column, row))
      return UDF_ERROR;
  return UDF_OK;
}

// UDF_VOID if the quick readers would misread the column.
static udf_kind quick_kind(const udf_reader *reader, const udf_query_input *input) {
  udf_kind kind = input->type->kind;
  bool has_point = kind == UDF_DOUBLE || kind == UDF_DECIMAL;
  return has_point && notation_of(reader).decimal_comma ? UDF_VOID : kind;
}

static udf_status convert_any_scalars(udf_reader *reader, udf_reader_column *column) {
  bool strict = column->input->guessed;
  udf_kind kind = quick_kind(reader, column->input);
  switch (kind) {
  case UDF_INT: return convert_scalars(reader, column, UDF_INT, strict);
  case UDF_BIGINT: return convert_scalars(reader, column, UDF_BIGINT, strict);
  case UDF_DOUBLE: return convert_scalars(reader, column, UDF_DOUBLE, strict);
  default: return convert_scalars(reader, column, kind, strict);
  }
}

// ---- Scalars straight from the block ----

UDF_INLINED bool read_fields(const udf_reader *reader, udf_reader_column *column, size_t field,
                             udf_kind kind, bool strict, bool ends_line) {
  const char *bytes = reader->block->bytes.text.data;
  const uint32_t *ends = reader->block->scan.ends + field, *rows = reader->rows;
  void *values = column->values;
  for (size_t row = 0, count = reader->size; row < count; row++) {
    const uint32_t *end = ends + rows[row];
    uint32_t start = end[-1] + 1;
    udf_str text = udf_str_of(bytes + start, *end - start);
    if (ends_line && text.size) text.size -= bytes[*end - 1] == '\r';
    if (UDF_UNLIKELY(!udf_quick_value(column->input->type, kind, text, strict, values, row))) {
      if (text.size && !udf_str_equal(text, reader->table->null_text)) return false;
      column->cells.present[row] = false;
    }
  }
  return true;
}

UDF_INLINED bool read_fields_of(const udf_reader *reader, udf_reader_column *column, size_t field,
                                udf_kind kind) {
  bool strict = column->input->guessed;
  if (field + 1 == reader->file->width)
    return read_fields(reader, column, field, kind, strict, true);
  return strict ? read_fields(reader, column, field, kind, true, false)
                : read_fields(reader, column, field, kind, false, false);
}

static bool is_unseen(const udf_reader *reader, const udf_query_input *input) {
  return input->guessed && reader->table->columns[input->source].guess.shapes == 0;
}

bool udf_read_column_quickly(const udf_reader *reader, udf_reader_column *column, size_t field) {
  udf_str null_text = reader->table->null_text;
  bool null_may_be_number = null_text.size && udf_ascii_is_one_of(*null_text.data, "-0123456789");
  if (null_may_be_number || is_unseen(reader, column->input)) return false;
  memset(column->cells.present, true, reader->size);
  switch (quick_kind(reader, column->input)) {
  case UDF_INT: return read_fields_of(reader, column, field, UDF_INT);
  case UDF_BIGINT: return read_fields_of(reader, column, field, UDF_BIGINT);
  case UDF_DOUBLE: return read_fields_of(reader, column, field, UDF_DOUBLE);
  case UDF_DECIMAL: return read_fields_of(reader, column, field, UDF_DECIMAL);
  case UDF_DATE: return read_fields_of(reader, column, field, UDF_DATE);
  case UDF_TIMESTAMP: return read_fields_of(reader, column, field, UDF_TIMESTAMP);
  default: return false;
  }
}

// ---- Other values ----

// A column in which the sample held no value. Plain text bears out the guess of string.
static udf_status convert_unseen(udf_reader *reader, udf_reader_column *column, size_t row) {
  if (column->input->type->kind == UDF_STRING && !reader->jsonl &&
      udf_guess_add_text(&(udf_guess){0}, &reader->table->options.notation,
                         column->cells.texts[row]) == UDF_STRING)
    return reject_bytes(reader, column, row);
  (void)udf_fail(reader->cx, "column `%s` holds '%.*s', but its first rows were all null",
                 name_of(reader, column), UDF_QUOTE(column->cells.texts[row]));
  return reject(reader, column, row, true);
}

static udf_status convert_binary(udf_reader *reader, udf_reader_column *column, size_t row) {
  udf_str *text = &column->cells.texts[row];
  if (udf_base64_decode(reader->cx, *text, &reader->spare)) {
    if (udf_error_is_fatal(reader->cx)) return UDF_ERROR;
    (void)udf_fail(reader->cx,
                   "'%.*s' is not base64, as a binary is in a file; to take the bytes "
                   "of text, read a string and use encode",
                   UDF_QUOTE(*text));
    return reject_as_failed(reader, column, row, false);
  }
  *text = udf_str_of(udf_scratch_copy(reader->cx, &reader->per_batch, reader->spare.text),
                     reader->spare.text.size);
  return text->data ? UDF_OK : UDF_ERROR;
}

static udf_status convert_nested(udf_reader *reader, udf_reader_column *column, size_t row) {
  const udf_table *table = reader->table;
  const udf_type *type = column->input->type;
  udf_str text = column->cells.texts[row];
  void *value = (char *)column->values + row * type->size;
  udf_status status;
  if (table->options.format == UDF_FORMAT_HIVE) {
    udf_hive_style style = {reader->file->dialect.delimiter, reader->file->dialect.escape,
                            table->null_text};
    status = udf_hive_read(reader->cx, &style, text, type, value);
  } else if (table->options.format == UDF_FORMAT_PIG) {
    status = udf_pig_read(reader->cx, text, type, value);
  } else {
    status = udf_json_read(reader->cx, text, type, value, &column->cells.present[row]);
  }
  if (status == UDF_OK) return UDF_OK;
  bool same_container = text.size && text.data[0] == (type->kind == UDF_ARRAY ? '[' : '{');
  return reject_as_failed(reader, column, row, column->input->guessed && same_container);
}

static udf_status convert_each(udf_reader *reader, udf_reader_column *column,
                               udf_status (*convert)(udf_reader *, udf_reader_column *, size_t)) {
  for (size_t row = 0; row < column->cells.count; row++)
    if (column->cells.present[row] && convert(reader, column, row)) return UDF_ERROR;
  return UDF_OK;
}

udf_status udf_convert(udf_reader *reader, udf_reader_column *column) {
  const udf_query_input *input = column->input;
  udf_kind kind = input->type->kind;
  if (is_unseen(reader, input)) return convert_each(reader, column, convert_unseen);
  if (kind == UDF_BINARY)
    return reader->table->options.format == UDF_FORMAT_PIG ||
                   reader->table->options.format == UDF_FORMAT_LINES
               ? UDF_OK
               : convert_each(reader, column, convert_binary);
  if (kind < UDF_STRING) return convert_any_scalars(reader, column);
  if (check_utf8(reader, column)) return UDF_ERROR;
  return kind == UDF_STRING ? UDF_OK : convert_each(reader, column, convert_nested);
}
