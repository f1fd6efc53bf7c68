// udf_reader.c: picks a batch's rows, then cuts and converts one column at a time.
#include "udf_reader.h"

#include "udf_error.h"
#include "udf_jsonl.h"
#include "udf_utf8_check.h"

// A batch's cells should stay in cache, however many columns there are.
enum { MOST_ROWS = 512, FEWEST_ROWS = 8, MOST_CELLS = 16 * 1024 };

static bool is_text(const udf_type *type) {
  return type->kind == UDF_STRING || type->kind == UDF_BINARY;
}

static void *take_array(udf_reader *reader, size_t item_size) {
  return udf_scratch_take(reader->cx, &reader->lasting, reader->capacity * item_size);
}

static udf_status add_column(udf_reader *reader, const udf_query_input *input) {
  udf_reader_column column = {
      input, {take_array(reader, sizeof(udf_str)), take_array(reader, sizeof(bool)), 0}, NULL};
  column.values = is_text(input->type) ? column.cells.texts : take_array(reader, input->type->size);
  if (!column.cells.texts || !column.cells.present || !column.values) return UDF_ERROR;
  reader->columns[reader->column_count++] = column;
  return UDF_OK;
}

udf_status udf_reader_open(udf_context *cx, udf_reader *reader, const udf_table *table,
                           const udf_query_input *inputs, size_t input_count) {
  *reader = (udf_reader){.cx = cx, .table = table, .capacity = MOST_ROWS};
  while (reader->capacity > FEWEST_ROWS && reader->capacity * input_count > MOST_CELLS)
    reader->capacity /= 2;
  reader->columns = udf_scratch_take(cx, &reader->lasting, input_count * sizeof *reader->columns);
  reader->views = udf_scratch_take(cx, &reader->lasting, input_count * sizeof *reader->views);
  reader->rows = take_array(reader, sizeof *reader->rows);
  reader->faults = take_array(reader, sizeof *reader->faults);
  if (!reader->columns || !reader->views || !reader->rows || !reader->faults) return UDF_ERROR;
  for (size_t i = 0; i < input_count; i++)
    if (add_column(reader, &inputs[i])) return UDF_ERROR;
  return table->options.format == UDF_FORMAT_JSONL ? udf_jsonl_open(reader) : UDF_OK;
}

void udf_reader_close(udf_reader *reader) {
  if (!reader->cx) return;
  for (size_t i = 0; i < reader->column_count; i++) {
    const udf_type *type = reader->columns[i].input->type;
    for (size_t row = 0; row < reader->capacity && type->kind >= UDF_ARRAY; row++)
      udf_drop(reader->cx, type, (char *)reader->columns[i].values + row * type->size);
  }
  udf_scratch_drop(reader->cx, &reader->lasting);
  udf_scratch_drop(reader->cx, &reader->per_batch);
  udf_string_drop(reader->cx, &reader->spare);
  *reader = (udf_reader){0};
}

void udf_reader_start(udf_reader *reader, const udf_table_file *file, const udf_block *block) {
  reader->file = file;
  reader->block = block;
  // If the last block is any guide, checking all of this one costs less than checking its cells.
  bool check_whole = 5 * reader->text_size > block->size;
  reader->text_size = 0;
  reader->is_utf8 = block->scan.ascii ||
                    (check_whole && udf_is_utf8(udf_str_of(block->bytes.text.data, block->size)));
  reader->next_row = reader->counted_size = reader->counted_lines = 0;
}

size_t udf_reader_line(udf_reader *reader, size_t row) {
  size_t offset = udf_block_offset(reader->block, reader->rows[row]);
  if (offset < reader->counted_size) reader->counted_size = reader->counted_lines = 0;
  reader->counted_lines += udf_block_count_lines(reader->block, reader->counted_size, offset);
  reader->counted_size = offset;
  return reader->counted_lines;
}

udf_str udf_reader_text(const udf_reader *reader, size_t row) {
  size_t first = reader->rows[row];
  return udf_block_text(reader->block, first, udf_block_row_width(reader->block, first));
}

udf_status udf_reader_fault(udf_reader *reader, size_t row, udf_fault fault) {
  udf_context *cx = reader->cx;
  if (udf_error_is_fatal(cx)) return UDF_ERROR;
  if (reader->faults[row]) return UDF_OK;
  udf_fault *kept = udf_scratch_take(cx, &reader->per_batch, sizeof *kept);
  fault.message = udf_scratch_copy(cx, &reader->per_batch, udf_str_of_c(cx->error.message));
  if (!kept || !fault.message) return UDF_ERROR;
  *kept = fault;
  reader->faults[row] = kept;
  reader->fault_count++;
  return UDF_OK;
}

// ---- Picking rows ----

static udf_status fault_shape(udf_reader *reader, size_t row, size_t width) {
  size_t expected = reader->file->width;
  if (udf_block_row_is_malformed(reader->block, row, width))
    (void)udf_fail(reader->cx, "text follows a closing quote, so a quote is missing or should be "
                               "doubled; if quotes are plain text in this file, give --quote none");
  else
    (void)udf_fail(reader->cx, "this row has %zu field%s, but the %s has %zu%s", width,
                   width == 1 ? "" : "s", reader->table->has_header ? "header" : "table", expected,
                   width > expected && reader->block->dialect.quote
                       ? "; a field that holds the delimiter needs quotes"
                       : "");
  return udf_reader_fault(reader, 0, (udf_fault){0});
}

static void pick_uniform_rows(udf_reader *reader) {
  size_t width = reader->file->width, row = reader->next_row;
  size_t left = (reader->block->scan.field_count - row) / width;
  reader->size = left < reader->capacity ? left : reader->capacity;
  uint32_t *rows = reader->rows;
  for (size_t i = 0, size = reader->size; i < size; i++, row += width) rows[i] = (uint32_t)row;
  reader->next_row = row;
}

// A row of the wrong shape has no cells to cut, so it makes a batch of its own.
static udf_status pick_rows(udf_reader *reader, bool skip_blank) {
  const udf_block *block = reader->block;
  while (reader->size < reader->capacity && reader->next_row < block->scan.field_count) {
    size_t row = reader->next_row, width = udf_block_row_width(block, row);
    bool skipped = skip_blank && udf_block_row_is_blank(block, row, width);
    bool sound =
        skipped || (width == reader->file->width && !udf_block_row_is_malformed(block, row, width));
    if (!sound && reader->size) break;
    reader->next_row += width;
    if (!skipped) reader->rows[reader->size++] = (uint32_t)row;
    if (!sound) return fault_shape(reader, row, width);
  }
  return UDF_OK;
}

// ---- Filling columns ----

static udf_cell_rules rules_for(const udf_table *table, const udf_type *type) {
  udf_file_format format = table->options.format;
  bool is_nested = type->kind >= UDF_ARRAY;
  bool can_be_empty = format == UDF_FORMAT_HIVE ? is_text(type) || is_nested
                                                : format == UDF_FORMAT_LINES && is_text(type);
  return (udf_cell_rules){.empty_is_null = !can_be_empty,
                          .quoted_empty_is_null = !is_text(type),
                          .null_text = table->null_text,
                          .keep_escapes = is_nested};
}

static void repeat_partition(const udf_reader *reader, const udf_reader_column *column) {
  udf_str value = udf_table_partition(reader->table, reader->file, column->input->source);
  if (!value.data && reader->jsonl) return;
  static const char nothing[UDF_OVERREAD];
  for (size_t i = 0; i < reader->size; i++) {
    column->cells.texts[i] = value.data ? value : udf_str_of(nothing, 0);
    column->cells.present[i] = value.data;
  }
}

static udf_status fill_column(udf_reader *reader, udf_reader_column *column) {
  const udf_table_file *file = reader->file;
  size_t source = column->input->source;
  column->cells.count = reader->size;
  if (source >= reader->table->stored_count) {
    repeat_partition(reader, column);
    return udf_convert(reader, column);
  }
  size_t field = file->fields ? file->fields[source] : source;
  if (udf_read_column_quickly(reader, column, field)) return UDF_OK;
  if (udf_cells_cut(reader->cx, &reader->per_batch, reader->block, reader->rows, field, file->width,
                    rules_for(reader->table, column->input->type), column->cells))
    return UDF_ERROR;
  return udf_convert(reader, column);
}

udf_status udf_reader_next(udf_reader *reader) {
  if (reader->fault_count) memset(reader->faults, 0, reader->size * sizeof *reader->faults);
  reader->size = reader->fault_count = 0;
  udf_scratch_drop(reader->cx, &reader->per_batch);

  if (reader->block->uniform && !reader->block->scan.malformed && !reader->jsonl)
    pick_uniform_rows(reader);
  else if (pick_rows(reader, reader->file->width > 1 || reader->jsonl))
    return UDF_ERROR;
  if (reader->size == 0 || reader->fault_count) return UDF_OK;

  if (reader->jsonl && udf_jsonl_cut(reader)) return UDF_ERROR;
  for (size_t i = 0; i < reader->column_count; i++) {
    udf_reader_column *column = &reader->columns[i];
    if (fill_column(reader, column)) return UDF_ERROR;
    bool *present = column->cells.present;
    reader->views[i] =
        (udf_column){column->values, memchr(present, false, reader->size) ? present : NULL};
  }
  return UDF_OK;
}
