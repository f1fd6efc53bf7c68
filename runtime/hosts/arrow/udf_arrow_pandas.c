// udf_arrow_pandas.c: reads {"index_columns": [NAME, ...], "columns": [{...}, ...], ...}.
#include "udf_arrow_pandas.h"

#include "udf_json_scan.h"
#include "udf_string.h"

static udf_str next_text(const char **metadata) {
  udf_str text = udf_str_of(*metadata + sizeof(int32_t), udf_load_u32(*metadata));
  *metadata = text.data + text.size;
  return text;
}

// Metadata is a count of pairs, and then each key and value after its size.
static udf_str metadata_value(const char *metadata, udf_str wanted) {
  if (!metadata) return UDF_STR("");
  const char *at = metadata + sizeof(int32_t);
  for (uint32_t left = udf_load_u32(metadata); left; left--) {
    udf_str key = next_text(&at), value = next_text(&at);
    if (udf_str_equal(key, wanted)) return value;
  }
  return UDF_STR("");
}

// A cursor inside the array that is this member of an object; one with a problem if there is none.
static udf_json_cursor elements_of(udf_str object, udf_str member) {
  udf_json_cursor cursor = udf_json_start(object, UDF_JSON_NON_FINITE);
  udf_json_token key, skipped;
  udf_json_enter(&cursor, UDF_JSON_OBJECT);
  while (udf_json_next_member(&cursor, &key) && !udf_json_token_is(&key, member))
    udf_json_take(&cursor, &skipped);
  udf_json_enter(&cursor, UDF_JSON_ARRAY);
  return cursor;
}

static bool next_element(udf_json_cursor *elements, udf_json_token *element) {
  return udf_json_next_element(elements) && udf_json_take(elements, element);
}

static int64_t column_count(udf_str description) {
  udf_json_cursor columns = elements_of(description, UDF_STR("columns"));
  int64_t count = 0;
  for (udf_json_token column; next_element(&columns, &column);) count++;
  return count;
}

static bool is_index(udf_str description, const char *name) {
  udf_json_cursor levels = elements_of(description, UDF_STR("index_columns"));
  for (udf_json_token level; next_element(&levels, &level);)
    if (level.kind == UDF_JSON_STRING && udf_json_token_is(&level, udf_str_of(name, strlen(name))))
      return true;
  return false;
}

// The metadata outlives a choice of columns, and an index that was chosen by its name is meant.
size_t udf_arrow_index_width(const struct ArrowSchema *batch) {
  static const char unnamed[] = "__index_level_";
  udf_str description = metadata_value(batch->metadata, UDF_STR("pandas"));
  if (udf_utf8_valid_size(description) != description.size) return 0;
  bool is_whole_frame = column_count(description) == batch->n_children;
  int64_t kept = batch->n_children;
  for (; kept > 0; kept--) {
    const char *name = batch->children[kept - 1]->name;
    if (!name || !is_index(description, name)) break;
    if (!is_whole_frame && strncmp(name, unnamed, strlen(unnamed)) != 0) break;
  }
  return (size_t)(batch->n_children - kept);
}
