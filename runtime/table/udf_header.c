// udf_header.c: decides whether the first row names the columns, and matches it with --schema.
#include "udf_header.h"

#include <inttypes.h>

#include "udf_error.h"
#include "udf_json_scan.h"
#include "udf_top.h"
#include "udf_utf8.h"

typedef struct survey {
  udf_context *cx;
  udf_table *table;
  udf_table_file *file;
  udf_feed feed;
  udf_top top;
  udf_names declared; // Without the partitions' keys.
  udf_names names;    // Of this file's fields.
  udf_scratch scratch;
} survey;

static bool is_first_file(const survey *s) { return s->file == s->table->files; }

static bool is_csv(const survey *s) { return s->table->options.format <= UDF_FORMAT_TSV; }

static int64_t line_of(const survey *s, const udf_top_row *row) {
  return s->file->first_line + row->line;
}

static udf_status find_declared(survey *s) {
  const udf_names *declared = &s->table->options.declared;
  const udf_listed_file *listed = &s->file->listed;
  for (size_t i = 0; i < declared->count; i++) {
    bool is_key = false;
    for (size_t j = 0; j < listed->partition_count; j++)
      is_key |= udf_equal_ignoring_case(listed->partitions[j].key, declared->items[i]);
    if (!is_key && udf_names_add(s->cx, &s->scratch, &s->declared, declared->items[i]))
      return UDF_ERROR;
  }
  return UDF_OK;
}

// ---- Naming the fields ----

// An empty name becomes _c0, _c1 and so on, by position; a repeated one gains its position.
static udf_status add_name(survey *s, udf_str name) {
  size_t position = s->names.count;
  while (name.size == 0 || udf_names_find(&s->names, name) != UDF_NOT_FOUND) {
    const char *made =
        udf_scratch_format(s->cx, &s->scratch, "%.*s_%s%zu", (int)name.size,
                           name.size ? name.data : "", name.size ? "" : "c", position);
    if (!made) return UDF_ERROR;
    name = udf_str_of_c(made);
  }
  return udf_names_add(s->cx, &s->scratch, &s->names, name);
}

// Without a row, every field gets the name of its position.
static udf_status name_fields(survey *s, const udf_top_row *row, size_t width) {
  s->names = (udf_names){0};
  for (size_t i = 0; i < width; i++)
    if (add_name(s, row ? row->cells[i] : udf_str_of(NULL, 0))) return UDF_ERROR;
  return UDF_OK;
}

// How many of the declared columns are among the names, and one that is not.
static size_t count_declared(const survey *s, const char **missing) {
  size_t count = 0;
  for (size_t i = s->declared.count; i-- > 0;) {
    if (udf_names_find(&s->names, s->declared.items[i]) != UDF_NOT_FOUND)
      count++;
    else
      *missing = s->declared.items[i].data;
  }
  return count;
}

// ---- Files that would be misread ----

static udf_status refuse_title(const survey *s, const udf_top_row *header) {
  int64_t line = line_of(s, header);
  return udf_fail(s->cx,
                  "this looks like a title, with the table's header on line %" PRId64
                  "; give --skip %" PRId64 " to start there, or --header if this is the header",
                  line, line - 1);
}

static udf_status refuse_other_format(const survey *s) {
  udf_str line = udf_str_of(s->feed.ahead.text.data, s->top.rows[0].end);
  if (!is_csv(s) || s->table->options.delimiter) return UDF_OK;
  if (memchr(line.data, '\1', line.size - 1))
    return udf_fail(s->cx, "the fields are separated by ^A, as in a Hive table; give --from hive");
  udf_json_cursor cursor = udf_json_start(udf_str_of(line.data, line.size - 1), 0);
  udf_json_token token;
  bool is_json =
      udf_json_take(&cursor, &token) && token.kind == UDF_JSON_OBJECT && udf_json_finish(&cursor);
  if (!is_json || s->table->options.header != UDF_HEADER_AUTO || s->declared.count == 1)
    return UDF_OK;
  return udf_fail(s->cx, "this line is a JSON object; give --from jsonl");
}

static udf_status check_names(const survey *s, const udf_top_row *row) {
  if (row->malformed)
    return udf_fail(s->cx, "text follows a closing quote in the header; if quotes are plain text "
                           "in this file, give --quote none");
  for (size_t i = 0; i < row->width; i++) {
    udf_str name = row->cells[i];
    if (udf_utf8_valid_size(name) < name.size || (name.size && memchr(name.data, 0, name.size)))
      return udf_fail(s->cx, "the header is not UTF-8 text; name the file's encoding, as in "
                             "--encoding windows-1252");
  }
  return UDF_OK;
}

// ---- Whether there is a header ----

static udf_status check_presumed_header(const survey *s) {
  const udf_top_row *below = udf_top_find_header_below_title(&s->top);
  if (below) return refuse_title(s, below);
  if (!udf_top_row_is_numbers(&s->top.rows[0])) return UDF_OK;
  return udf_fail(s->cx, "the first line holds numbers, not names; give --no-header or --schema "
                         "if it is data, or --header if it names the columns");
}

static udf_status find_declared_header(survey *s, bool *has_header) {
  const char *missing = NULL;
  size_t in_first = 0;
  for (size_t i = 0; i < s->top.count; i++) {
    const udf_top_row *row = &s->top.rows[i];
    if (name_fields(s, row, row->width)) return UDF_ERROR;
    const char *other = NULL;
    size_t count = count_declared(s, i ? &other : &missing);
    if (i == 0) in_first = count;
    *has_header = count == s->declared.count;
    if (*has_header && i == 0) return UDF_OK;
    // One name alone may be a value that happens to be spelt like it.
    if (*has_header && is_csv(s) && (count > 1 || row->width != s->top.rows[0].width))
      return refuse_title(s, row);
  }
  *has_header = false;
  if (in_first == 0 || !is_csv(s)) return UDF_OK;
  return udf_fail(s->cx,
                  "the first line holds some of the names in --schema, but not `%s`; correct "
                  "that name, or give --no-header if the line is data",
                  missing);
}

static udf_status decide(survey *s, bool *has_header) {
  udf_header_rule rule = s->table->options.header;
  *has_header = rule == UDF_HEADER_YES;
  if (rule != UDF_HEADER_AUTO) return UDF_OK;
  if (s->declared.count) return find_declared_header(s, has_header);
  *has_header = is_csv(s);
  return *has_header ? check_presumed_header(s) : UDF_OK;
}

static udf_status take_header(survey *s) {
  const udf_top_row *row = &s->top.rows[0];
  const char *missing = NULL;
  if (check_names(s, row) || name_fields(s, row, row->width)) return UDF_ERROR;
  if (count_declared(s, &missing) < s->declared.count)
    return udf_fail(s->cx, "--schema names `%s`, which is not in the header", missing);
  s->file->data_start += row->end;
  s->file->first_line += (int64_t)udf_block_count_lines(&s->top.block, 0, row->end);
  return UDF_OK;
}

// The schema names all the columns, unless it only gives types to some of _c0, _c1 and so on.
static udf_status do_without_header(survey *s) {
  size_t width = s->top.count ? s->top.rows[0].width : s->declared.count + !s->declared.count;
  const char *missing = NULL;
  if (name_fields(s, NULL, width)) return UDF_ERROR;
  if (count_declared(s, &missing) == s->declared.count) return UDF_OK;
  s->names = s->declared;
  // If any row has the right width, the first is merely ragged, and is reported as such.
  for (size_t i = 0; i < s->top.count; i++)
    if (s->top.rows[i].width == s->declared.count) return UDF_OK;
  if (s->top.count == 0) return UDF_OK;
  return udf_fail(s->cx,
                  "--schema names %zu column%s, but this line has %zu field%s, and none of those "
                  "names; check the names and --delimiter",
                  s->declared.count, s->declared.count == 1 ? "" : "s", width,
                  width == 1 ? "" : "s");
}

// ---- Matching the table's columns ----

static udf_status adopt_names(const survey *s) {
  for (size_t i = 0, position; i < s->names.count; i++)
    if (udf_table_add_column(s->cx, s->table, s->names.items[i], &position)) return UDF_ERROR;
  return UDF_OK;
}

static udf_status match_names(const survey *s) {
  const udf_names *columns = &s->table->names;
  const char *first = s->table->files[0].source.name;
  bool in_order = true;
  for (size_t i = 0; i < columns->count; i++) {
    size_t field = udf_names_find(&s->names, columns->items[i]);
    if (field == UDF_NOT_FOUND)
      return udf_fail(s->cx, "this file lacks the column `%s`, which %s has",
                      columns->items[i].data, first);
    in_order &= field == i;
  }
  if (s->names.count != columns->count)
    return udf_fail(s->cx, "this file has %zu columns, but %s has %zu", s->names.count, first,
                    columns->count);
  if (in_order) return UDF_OK;
  size_t *fields = udf_scratch_take(s->cx, &s->table->scratch, columns->count * sizeof *fields);
  if (!fields) return UDF_ERROR;
  for (size_t i = 0; i < columns->count; i++)
    fields[i] = udf_names_find(&s->names, columns->items[i]);
  s->file->fields = fields;
  return UDF_OK;
}

// ---- The steps in order ----

// Spaces are padding only where the header and the first row agree that they are.
static udf_status split_top(survey *s) {
  const udf_table_options *options = &s->table->options;
  udf_dialect *dialect = &s->file->dialect;
  if (!is_csv(s) || options->delimiter) return udf_top_read(s->cx, &s->top, &s->feed, *dialect);
  udf_dialect given = *dialect;
  if (udf_top_choose_delimiter(s->cx, &s->top, &s->feed, dialect)) return UDF_ERROR;
  if (s->top.count == 0) return UDF_OK;
  const char *missing = NULL;
  if (name_fields(s, &s->top.rows[0], s->top.rows[0].width)) return UDF_ERROR;
  if (s->declared.count == 1 && count_declared(s, &missing) == 0) *dialect = given;
  dialect->padded = s->top.rows[0].spaced && (s->top.count == 1 || s->top.rows[1].spaced);
  bool changed = dialect->padded || dialect->delimiter != s->top.block.dialect.delimiter;
  return changed ? udf_top_read(s->cx, &s->top, &s->feed, *dialect) : UDF_OK;
}

// With no row that ends, reading the first one gives the reason.
static udf_status check_blank(survey *s, bool *is_empty) {
  size_t columns = is_first_file(s) ? s->declared.count : s->table->names.count;
  *is_empty = columns != 1 || s->table->has_header || s->table->options.header == UDF_HEADER_YES;
  if (s->top.block.size == s->top.block.bytes.text.size) return UDF_OK;
  s->table->place.line = s->file->first_line + (int64_t)s->top.block.scan.line_count;
  udf_feed_skip(&s->feed, s->top.block.size);
  udf_feed_request request = {s->file->dialect, 1, UDF_BLOCK_BYTES, UINT64_MAX};
  return udf_feed_fill(s->cx, &s->feed, request, &s->top.block);
}

static udf_status read_delimited_header(survey *s, bool *is_empty) {
  if (find_declared(s) || split_top(s)) return UDF_ERROR;
  bool has_header = false;
  if (s->top.count == 0) {
    if (check_blank(s, is_empty)) return UDF_ERROR;
    if (*is_empty) return UDF_OK;
  } else {
    s->table->place.line = line_of(s, &s->top.rows[0]);
    if (refuse_other_format(s) || decide(s, &has_header)) return UDF_ERROR;
  }
  if (has_header ? take_header(s) : do_without_header(s)) return UDF_ERROR;
  s->file->width = s->names.count;
  s->table->has_header |= has_header;
  return is_first_file(s) ? adopt_names(s) : match_names(s);
}

static udf_status read_line_header(survey *s) {
  s->file->width = 1;
  if (s->table->options.format == UDF_FORMAT_JSONL) return UDF_OK;
  if (find_declared(s)) return UDF_ERROR;
  if (s->declared.count > 1)
    return udf_fail(s->cx, "--from lines gives one column, but --schema names %zu",
                    s->declared.count);
  size_t position;
  udf_str name = s->declared.count ? s->declared.items[0] : UDF_STR("line");
  return udf_table_add_column(s->cx, s->table, name, &position);
}

static udf_status read_header(survey *s, bool *is_empty) {
  if (udf_read_preamble(s->cx, s->table, s->file, &s->feed)) return UDF_ERROR;
  s->file->data_start = s->feed.offset;
  *is_empty = udf_feed_is_done(&s->feed);
  if (s->file->dialect.delimiter == s->file->dialect.newline) return read_line_header(s);
  return *is_empty ? UDF_OK : read_delimited_header(s, is_empty);
}

udf_status udf_read_header(udf_context *cx, udf_table *table, udf_table_file *file,
                           bool *is_empty) {
  survey s = {.cx = cx, .table = table, .file = file};
  udf_status status = read_header(&s, is_empty);
  udf_feed_close(cx, &s.feed);
  udf_top_drop(cx, &s.top);
  udf_scratch_drop(cx, &s.scratch);
  return status;
}
