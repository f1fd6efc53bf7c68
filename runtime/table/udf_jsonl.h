// udf_jsonl.h: the cells of rows that are JSON objects.
#ifndef UDF_JSONL_H
#define UDF_JSONL_H
#include "udf_json_scan.h"
#include "udf_reader.h"

UDF_MUST_USE udf_status udf_jsonl_open(udf_reader *reader);

// Fills the cells of all the reader's columns. A scalar's cell is what its value stands for, and
// any other is the JSON itself.
UDF_MUST_USE udf_status udf_jsonl_cut(udf_reader *reader);

// A token as it is written, with a string's quotes.
static inline udf_str udf_json_token_source(const udf_json_token *token) {
  size_t quotes = token->kind == UDF_JSON_STRING;
  return udf_str_of(token->text.data - quotes, token->text.size + 2 * quotes);
}

#endif
