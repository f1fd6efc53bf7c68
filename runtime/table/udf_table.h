// udf_table.h: the input of a query: its files, its columns, and a guess at each column's type.
#ifndef UDF_TABLE_H
#define UDF_TABLE_H
#include "udf_guess.h"
#include "udf_listing.h"
#include "udf_source.h"

enum { UDF_JSON_COLUMN_LIMIT = 10000 };

typedef enum udf_header_rule { UDF_HEADER_AUTO, UDF_HEADER_YES, UDF_HEADER_NO } udf_header_rule;

// Zero gives the default of each, but for the format.
typedef struct udf_table_options {
  udf_file_format format; // UDF_FORMAT_UNKNOWN goes by the first file's ending.
  udf_header_rule header;
  char delimiter, quote, escape;
  bool no_quotes;
  int64_t skip; // Lines at the top of each file.
  const char *encoding;
  const char *null_text;
  udf_notation notation;
  udf_names declared; // The columns that --schema names.
} udf_table_options;

// Where in the input something is. Line 0 is the file as a whole, and a NULL path is nowhere.
typedef struct udf_place {
  const char *path;
  int64_t line;
} udf_place;

typedef struct udf_table_file {
  udf_listed_file listed;
  udf_source source;
  udf_dialect dialect;
  uint64_t data_start; // The offset and the line of what follows the header.
  int64_t first_line;
  size_t width;   // The fields in a row.
  size_t *fields; // The field that holds each column; NULL if they are in the table's order.
} udf_table_file;

typedef struct udf_table_column {
  udf_guess guess;
  bool provisional; // The sample held no value, so a later one may make it any type.
  bool has_json_strings;
  bool declared_text; // --schema says string, whatever its values look like.
  // For explaining a guess of string: the sampled values that were text and that were not, and one
  // of the former, with the option that would read it if there is one for them all.
  size_t text_count, typed_count;
  const char *example, *option;
  udf_place example_place;
} udf_table_column;

typedef struct udf_table {
  udf_table_options options;
  udf_str null_text; // `data` is NULL if there is none.
  udf_table_file *files;
  size_t file_count;
  udf_names names; // Of the columns: those stored in the files, and then the partitions' keys.
  udf_table_column *columns;
  size_t stored_count;
  bool has_header;
  bool sampled_all;     // The sample was the whole input.
  bool needs_every_key; // In JSON, a key that is no column yet must become one.
  udf_place place;      // Of the latest error.
  udf_scratch scratch;
} udf_table;

// Reads each file's header and a sample of the rows. A NULL path stands for standard input. Close
// the table even after an error.
UDF_MUST_USE udf_status udf_table_open(udf_context *cx, udf_table *table, const char *path,
                                       const udf_table_options *options);
void udf_table_close(udf_context *cx, udf_table *table);

// Guesses from the first `size` bytes. It may find more of a JSON file's columns. A pipe can only
// be sampled before a query runs.
UDF_MUST_USE udf_status udf_table_sample(udf_context *cx, udf_table *table, size_t size);

// Gives the column's position, and adds it if it is new.
UDF_MUST_USE udf_status udf_table_add_column(udf_context *cx, udf_table *table, udf_str name,
                                             size_t *position);

// Whether a JSON key that is no column yet can become one.
bool udf_table_has_room_for(const udf_table *table, udf_str key);

// A partition column's value in one file; `data` is NULL for null.
udf_str udf_table_partition(const udf_table *table, const udf_table_file *file, size_t column);

enum { UDF_SPELT_NAME_SIZE = 128 };

// A column's name as --schema takes it, in backticks if need be. Returns `buffer`.
const char *udf_table_spell_name(const udf_table *table, size_t column,
                                 char buffer[UDF_SPELT_NAME_SIZE]);

// Whether the input can still be read from its start.
bool udf_table_can_reread(const udf_table *table);

#endif
