// udf_arrow_metadata.c: reads the pairs, and the JSON that pandas puts in one.
#include "udf_arrow_metadata.h"

#include "udf_json_scan.h"
#include "udf_string.h"

static udf_str next_text(const char **metadata) {
  udf_str text = udf_str_of(*metadata + sizeof(int32_t), udf_load_u32(*metadata));
  *metadata = text.data + text.size;
  return text;
}

// Metadata is a count of pairs, and then each key and value after its size.
udf_str udf_arrow_metadata(const struct ArrowSchema *schema, udf_str key) {
  const char *at = schema->metadata;
  uint32_t count = at ? udf_load_u32(at) : 0;
  if (count) at += sizeof count;
  for (uint32_t i = 0; i < count; i++) {
    udf_str found = next_text(&at), value = next_text(&at);
    if (udf_str_equal(found, key)) return value;
  }
  return udf_str_of(NULL, 0);
}

// The value is {"index_columns": [NAME, ...], ...}.
bool udf_arrow_is_index(const struct ArrowSchema *batch, const struct ArrowSchema *column) {
  udf_str description = udf_arrow_metadata(batch, UDF_STR("pandas"));
  if (!description.size || !column->name) return false;
  udf_json_cursor cursor = udf_json_start(description, UDF_JSON_NON_FINITE);
  udf_json_token key, value;
  udf_json_enter(&cursor, UDF_JSON_OBJECT);
  while (udf_json_next_member(&cursor, &key) && !udf_json_token_is(&key, UDF_STR("index_columns")))
    udf_json_take(&cursor, &value);
  udf_json_enter(&cursor, UDF_JSON_ARRAY);
  while (udf_json_next_element(&cursor) && udf_json_take(&cursor, &value))
    if (value.kind == UDF_JSON_STRING &&
        udf_json_token_is(&value, udf_str_of(column->name, strlen(column->name))))
      return true;
  return false;
}
