// udf_cells.c: one tight loop cuts the cells, and rarer rules each take a pass of their own.
#include "udf_cells.h"

#include "udf_bytes16.h"
#include "udf_hive_text.h"
#include "udf_utf8.h"

udf_status udf_unquote(udf_context *cx, udf_scratch *scratch, char quote, udf_str *text) {
  *text = udf_str_between(*text, 1, text->size - 1);
  if (!memchr(text->data, quote, text->size)) return UDF_OK;
  char *copy = udf_scratch_take(cx, scratch, text->size);
  if (!copy) return UDF_ERROR;
  size_t size = 0;
  for (size_t at = 0; at < text->size; at += 1 + (text->data[at] == quote))
    copy[size++] = text->data[at];
  *text = udf_str_of(copy, size);
  return UDF_OK;
}

// Returns whether any of them starts with a quote.
static inline bool cut(const udf_block *block, const uint32_t *rows, size_t field, bool ends_line,
                       bool keep_empty, udf_cells cells) {
  const char *bytes = block->bytes.text.data;
  const uint32_t *ends = block->scan.ends + field;
  const char quote = block->dialect.quote;
  bool quoted = false;
  for (size_t i = 0; i < cells.count; i++) {
    const uint32_t *end = ends + rows[i];
    uint32_t start = end[-1] + 1, size = *end - start;
    if (ends_line && size) size -= bytes[*end - 1] == '\r';
    quoted |= bytes[start] == quote;
    cells.texts[i] = udf_str_of(bytes + start, size);
    cells.present[i] = size || keep_empty;
  }
  return quoted && quote;
}

static void remove_padding(udf_cells cells) {
  for (size_t i = 0; i < cells.count; i++) {
    udf_str *text = &cells.texts[i];
    while (text->size && text->data[0] == ' ') *text = udf_str_from(*text, 1);
    cells.present[i] = text->size;
  }
}

static void mark_nulls(udf_cells cells, udf_str null_text) {
  for (size_t i = 0; i < cells.count; i++)
    if (UDF_UNLIKELY(udf_str_equal(cells.texts[i], null_text))) cells.present[i] = false;
}

static udf_status remove_quotes(udf_context *cx, udf_scratch *scratch, const udf_block *block,
                                bool empty_is_null, udf_cells cells) {
  const char quote = block->dialect.quote;
  for (size_t i = 0; i < cells.count && block->scan.doubled_quotes; i++) {
    udf_str *text = &cells.texts[i];
    if (text->data[0] == quote && udf_unquote(cx, scratch, quote, text)) return UDF_ERROR;
  }
  for (size_t i = 0; i < cells.count && !block->scan.doubled_quotes; i++) {
    udf_str text = cells.texts[i];
    size_t quotes = text.data[0] == quote;
    cells.texts[i] = udf_str_of(text.data + quotes, text.size - 2 * quotes);
  }
  for (size_t i = 0; i < cells.count && empty_is_null; i++)
    cells.present[i] &= cells.texts[i].size > 0;
  return UDF_OK;
}

static udf_status remove_escapes(udf_context *cx, udf_scratch *scratch, char escape,
                                 udf_cells cells) {
  for (size_t i = 0; i < cells.count; i++) {
    udf_str *text = &cells.texts[i];
    if (!cells.present[i] || !memchr(text->data, escape, text->size)) continue;
    char *copy = udf_scratch_take(cx, scratch, text->size);
    if (!copy) return UDF_ERROR;
    *text = udf_str_of(copy, udf_hive_unescape(escape, *text, copy));
  }
  return UDF_OK;
}

udf_status udf_cells_cut(udf_context *cx, udf_scratch *scratch, const udf_block *block,
                         const uint32_t *rows, size_t field, size_t width, udf_cell_rules rules,
                         udf_cells cells) {
  const udf_dialect *dialect = &block->dialect;
  bool quoted = field + 1 == width ? cut(block, rows, field, true, !rules.empty_is_null, cells)
                                   : cut(block, rows, field, false, !rules.empty_is_null, cells);
  if (dialect->padded) remove_padding(cells);
  if (rules.null_text.data) mark_nulls(cells, rules.null_text);
  if (quoted || (dialect->padded && dialect->quote))
    return remove_quotes(cx, scratch, block, rules.quoted_empty_is_null, cells);
  if (dialect->escape && !rules.keep_escapes)
    return remove_escapes(cx, scratch, dialect->escape, cells);
  return UDF_OK;
}

// ---- UTF-8 ----

// Where a byte is from `lowest` to 0xff. As signed numbers those are the highest negative ones.
static inline udf_bytes16 from_up(udf_bytes16 bytes, int lowest) {
  return (bytes > udf_bytes16_of((char)(lowest - 1))) & bytes;
}

static inline udf_bytes16 equal(udf_bytes16 bytes, int byte) {
  return bytes == udf_bytes16_of((char)byte);
}

// Sets the top bit of each byte that is wrong, given the three before it.
static inline udf_bytes16 wrong_bytes(const char *at) {
  udf_bytes16 byte = udf_bytes16_load(at), before = udf_bytes16_load(at - 1);
  udf_bytes16 must_continue = from_up(before, 0xc0) | from_up(udf_bytes16_load(at - 2), 0xe0) |
                              from_up(udf_bytes16_load(at - 3), 0xf0);
  udf_bytes16 continues = byte < udf_bytes16_of((char)0xc0);
  udf_bytes16 below_90 = byte < udf_bytes16_of((char)0x90);
  udf_bytes16 below_a0 = byte < udf_bytes16_of((char)0xa0);
  udf_bytes16 overlong =
      equal(byte | 1, 0xc1) | (equal(before, 0xe0) & below_a0) | (equal(before, 0xf0) & below_90);
  udf_bytes16 surrogate = equal(before, 0xed) & ~below_a0;
  udf_bytes16 too_high = from_up(byte, 0xf5) | (equal(before, 0xf4) & ~below_90);
  return (must_continue ^ continues) | overlong | surrogate | too_high;
}

// Three zeros come before the text, and sixteen after it.
static bool is_utf8(const char *text, size_t size) {
  udf_bytes16 seen = {0}, wrong = {0};
  for (size_t at = 0; at < size; at += 16) seen |= udf_bytes16_load(text + at);
  if (!udf_bytes16_any(seen)) return true;
  for (size_t at = 0; at <= size; at += 16) wrong |= wrong_bytes(text + at);
  return !udf_bytes16_any(wrong);
}

// Cells are too short to check one by one without mispredicted branches, so they are joined first.
udf_status udf_cells_are_utf8(udf_context *cx, udf_cells cells, udf_string *spare, bool *valid) {
  size_t total = 0;
  for (size_t i = 0; i < cells.count; i++) total += cells.texts[i].size + 1;
  spare->text.size = 0;
  if (udf_string_reserve(cx, spare, total + UDF_OVERREAD)) return UDF_ERROR;
  char *start = (char *)memset(udf_string_end(spare), 0, 3) + 3, *to = start;
  for (size_t i = 0; i < cells.count; i++) {
    udf_str text = cells.texts[i];
    size_t at = 0;
    do memcpy(to + at, text.data + at, 32);
    while ((at += 32) < text.size);
    to += text.size;
    *to++ = 0;
  }
  memset(to, 0, 16);
  *valid = is_utf8(start, total);
  return UDF_OK;
}
