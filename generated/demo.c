// demo.c: calls one function of each kind from hive.udf.
#include <stdio.h>

#include "hive.h"

static udf_status show_scalar(udf_context *cx) {
  udf_string reversed = {0};
  udf_status status = hive_reverse_string(cx, UDF_STR("añb"), &reversed);
  if (status == UDF_OK) printf("%.*s\n", (int)reversed.text.size, reversed.text.data);
  udf_string_drop(cx, &reversed);
  return status;
}

// Two tasks each take some rows, and one sends its state to the other.
static udf_status show_aggregate(udf_context *cx) {
  hive_max_int_state here = {0};
  hive_max_int_state there = {0};
  hive_max_int_state received = {0};
  udf_string bytes = {0};
  int32_t largest = 0;
  bool has_largest = false;
  bool failed = hive_max_int_init(cx, &here) || hive_max_int_iterate(cx, &here, 10) ||
                hive_max_int_init(cx, &there) || hive_max_int_iterate(cx, &there, 99) ||
                hive_max_int_serialize(cx, &there, &bytes) ||
                hive_max_int_deserialize(cx, &received, bytes.text) ||
                hive_max_int_merge(cx, &here, &received) ||
                hive_max_int_terminate(cx, &here, &largest, &has_largest);
  if (has_largest) printf("%d\n", largest);
  udf_string_drop(cx, &bytes);
  hive_max_int_free(cx, &here);
  hive_max_int_free(cx, &there);
  hive_max_int_free(cx, &received);
  return failed ? UDF_ERROR : UDF_OK;
}

static udf_status show_table(udf_context *cx) {
  hive_optional_string names[] = {{{UDF_STR("Tom"), 0}, true}, {.has_value = false}};
  udf_array borrowed = {.items = names, .size = 2};
  hive_numbered_array_string_frame rows = {0};
  hive_numbered_array_string_open(&rows, &borrowed);
  udf_status status = UDF_OK;
  bool has_row = false;
  while ((status = hive_numbered_array_string_next(cx, &rows, &has_row)) == UDF_OK && has_row) {
    udf_str name = rows.has_val ? rows.val : UDF_STR("NULL");
    printf("%d %.*s\n", rows.pos, (int)name.size, name.data);
  }
  hive_numbered_array_string_drop(cx, &rows);
  return status;
}

int main(void) {
  udf_context cx = {0};
  bool failed = show_scalar(&cx) || show_aggregate(&cx) || show_table(&cx);
  char message[UDF_ERROR_TEXT_SIZE];
  if (failed) fprintf(stderr, "%s\n", udf_error_text(&cx, message));
  udf_context_drop(&cx);
  return failed;
}
