// udf_top.c: splits the first rows in several ways, and sees which makes a table of them.
#include "udf_top.h"

#include "udf_cells.h"
#include "udf_decimal_text.h"
#include "udf_guess.h"

enum { FIRST_SIZE = 4096, ENOUGH_ROWS = 5, ENOUGH_BYTES = 1024 * 1024 };

static udf_status add_row(udf_context *cx, udf_top *top, size_t first, size_t width) {
  const udf_block *block = &top->block;
  udf_top_row *row = &top->rows[top->count++];
  *row = (udf_top_row){.cells = udf_scratch_take(cx, &top->scratch, width * sizeof(udf_str)),
                       .width = width,
                       .line =
                           (int64_t)udf_block_count_lines(block, 0, udf_block_offset(block, first)),
                       .end = udf_block_offset(block, first + width),
                       .spaced = width > 1,
                       .malformed = udf_block_row_is_malformed(block, first, width)};
  if (!row->cells) return UDF_ERROR;
  for (size_t i = 0; i < width; i++) {
    udf_str cell = udf_block_text(block, first + i, 1);
    row->spaced &= i == 0 || (cell.size && cell.data[0] == ' ') ||
                   (top->count > 1 && cell.size && cell.data[0] == block->dialect.quote);
    cell = udf_trim_blanks(cell);
    if (cell.size > 1 && cell.data[0] == block->dialect.quote &&
        udf_unquote(cx, &top->scratch, block->dialect.quote, &cell))
      return UDF_ERROR;
    row->cells[i] = udf_trim_blanks(cell);
  }
  return UDF_OK;
}

static udf_status split(udf_context *cx, udf_top *top, const udf_feed *feed, udf_dialect dialect) {
  udf_block *block = &top->block;
  top->count = 0;
  udf_scratch_drop(cx, &top->scratch);
  if (udf_block_load(cx, block, feed->ahead.text, dialect, 0, feed->ended)) return UDF_ERROR;
  for (size_t row = 0, width; row < block->scan.field_count && top->count < UDF_TOP_ROWS;
       row += width) {
    width = udf_block_row_width(block, row);
    if (!udf_block_row_is_blank(block, row, width) && add_row(cx, top, row, width))
      return UDF_ERROR;
  }
  return UDF_OK;
}

udf_status udf_top_read(udf_context *cx, udf_top *top, udf_feed *feed, udf_dialect dialect) {
  for (;;) {
    if (split(cx, top, feed, dialect)) return UDF_ERROR;
    size_t size = feed->ahead.text.size;
    if (top->count >= ENOUGH_ROWS || feed->ended || size >= UDF_ROW_LIMIT ||
        (top->count && (size >= ENOUGH_BYTES || feed->stalled || feed->error)))
      return UDF_OK;
    if (udf_feed_peek(cx, feed, 2 * size + FIRST_SIZE)) return UDF_ERROR;
  }
}

// Whether the rows from this one on are all as wide as it is.
static bool is_even_from(const udf_top *top, size_t first) {
  for (size_t i = first; i < top->count; i++)
    if (top->rows[i].width != top->rows[first].width || top->rows[i].malformed) return false;
  return true;
}

typedef enum fit { NO_FIT, FITS_BELOW_TITLE, FITS_FIRST_ROW, FITS_ALL } fit;

// Without a gap under its first line, a file may just be one column of lists.
static fit judge(const udf_top *top) {
  if (top->count == 0) return NO_FIT;
  if (top->rows[0].width > 1) return is_even_from(top, 0) ? FITS_ALL : FITS_FIRST_ROW;
  const udf_top_row *header = udf_top_find_header_below_title(top);
  return header && header->line > header - top->rows ? FITS_BELOW_TITLE : NO_FIT;
}

udf_status udf_top_choose_delimiter(udf_context *cx, udf_top *top, udf_feed *feed,
                                    udf_dialect *dialect) {
  if (udf_top_read(cx, top, feed, *dialect)) return UDF_ERROR;
  fit best = judge(top);
  if (best == FITS_ALL) return UDF_OK;
  udf_dialect other = *dialect;
  for (const char *candidate = dialect->delimiter == ',' ? ";\t|" : ""; *candidate; candidate++) {
    other.delimiter = *candidate;
    if (split(cx, top, feed, other)) return UDF_ERROR;
    fit found = judge(top);
    if (found > best) *dialect = other, best = found;
  }
  return udf_top_read(cx, top, feed, *dialect);
}

static udf_kind kind_of(udf_str cell) {
  return udf_guess_add_text(&(udf_guess){0}, &(udf_notation){0}, cell);
}

bool udf_top_row_is_numbers(const udf_top_row *row) {
  bool any = false;
  for (size_t i = 0; i < row->width; i++) {
    udf_str cell = row->cells[i];
    udf_decimal number;
    if (cell.size && !udf_parse_decimal(cell, 38, 0, &number)) return false;
    any |= cell.size > 0;
  }
  return any;
}

// The cells that hold anything; 0 if one of them is a number or a date.
static size_t count_names(const udf_top_row *row) {
  size_t count = 0;
  for (size_t i = 0; i < row->width; i++) {
    if (row->cells[i].size && kind_of(row->cells[i]) != UDF_STRING) return 0;
    count += row->cells[i].size > 0;
  }
  return count;
}

static size_t count_gaps(const udf_top_row *row) {
  size_t count = 0;
  for (size_t i = 0; i < row->width; i++) count += row->cells[i].size == 0;
  return count;
}

// A title is narrower than the table, or else a spreadsheet has padded it with empty cells. A
// header may leave its first cell empty, over an index.
const udf_top_row *udf_top_find_header_below_title(const udf_top *top) {
  const udf_top_row *first = &top->rows[0];
  for (size_t i = 1; i + 1 < top->count; i++) {
    const udf_top_row *row = &top->rows[i];
    if (row->width < 2 || count_names(row) < row->width || !is_even_from(top, i)) continue;
    size_t gaps = count_gaps(first);
    bool padded = 2 * gaps >= first->width && gaps > (first->cells[0].size == 0);
    return first->width < row->width || padded ? row : NULL;
  }
  return NULL;
}

void udf_top_drop(udf_context *cx, udf_top *top) {
  udf_block_drop(cx, &top->block);
  udf_scratch_drop(cx, &top->scratch);
}
