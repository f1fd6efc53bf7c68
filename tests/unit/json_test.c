// json_test.c: the JSON grammar, and values on their way to and from JSON.
#include <stdlib.h>

#include "base/arena.h"
#include "udf_json_read.h"
#include "udf_json_write.h"
#include "udf_records.h"
#include "unit.h"
#include "value_types.h"

static udf_str str(const char *text) { return udf_str_of(text, strlen(text)); }

// "ok", or the error's message.
static const char *verdict(udf_context *cx, udf_str text, int extensions) {
  udf_json_cursor cursor = udf_json_start(text, extensions);
  udf_json_token token;
  udf_json_take(&cursor, &token);
  if (udf_json_finish(&cursor)) return "ok";
  assert_int_equal(udf_json_fail(cx, &cursor), UDF_ERROR);
  return cx->error.message;
}

static void the_grammar_is_that_of_rfc_8259(void **state) {
  (void)state;
  static const struct {
    const char *text, *want;
  } cases[] = {
      {" {\"a\": [1, -0.5e+3, true, null, {}, []], \"\\u00f1\\/\": \"\"}\r\n", "ok"},
      {"", "at its end: expected a value"},
      {"[1,]", "at character 4: expected a value"},
      {"[,1]", "at character 2: expected a value"},
      {"[\"ñ\" 2]", "at character 6: expected ',' or ']'"},
      {"[1}", "at character 3: expected ',' or ']'"},
      {"{\"a\":1,}", "at character 8: expected a key in quotes"},
      {"{\"a\" 1}", "at character 6: expected ':'"},
      {"{\"a\":[", "at its end: expected a value"},
      {"01", "a leading zero"},
      {"1.", "expected a digit"},
      {"-", "expected a digit"},
      {"1e", "expected a digit"},
      {"nul", "expected a value"},
      {"NaN", "expected a value"},
      {"'a'", "expected a value"},
      {"1 2", "at character 3: more follows"},
      {"\"a long string with no end", "a string does not end"},
      {"\"a long string with a\ttab\"", "at character 22: a control character"},
      {"\"\\x\"", "an invalid escape"},
      {"\"\\u12g4\"", "an invalid escape"},
  };
  udf_context cx = {0};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const char *got = verdict(&cx, str(cases[i].text), 0);
    if (!strstr(got, cases[i].want)) fail_msg("%s: %s", cases[i].text, got);
  }
  assert_string_equal(verdict(&cx, str("[NaN, -Infinity]"), UDF_JSON_NON_FINITE), "ok");
  assert_string_equal(verdict(&cx, str("{'a\"\t': 'it\\'s'}"), UDF_JSON_LOOSE_STRINGS), "ok");
}

static void nesting_stops_just_past_the_limit(void **state) {
  (void)state;
  enum { DEPTH = UDF_JSON_DEPTH_LIMIT + 1 };
  char text[2 * DEPTH];
  memset(text, '[', DEPTH);
  memset(text + DEPTH, ']', DEPTH);
  udf_context cx = {0};
  assert_string_equal(verdict(&cx, udf_str_of(text + 1, sizeof text - 2), 0), "ok");
  assert_non_null(strstr(verdict(&cx, udf_str_of(text, sizeof text), 0), "more than 1000 deep"));
}

typedef struct Visit {
  int32_t day;
  double hours;
  bool has_hours;
} Visit;

typedef struct Customer {
  int64_t id;
  udf_string name;
  bool has_name;
  udf_decimal balance;
  bool has_balance;
  udf_string photo;
  bool has_photo;
  udf_map visits;
  bool has_visits;
} Customer;

static const udf_type wide_decimal = DECIMAL_TYPE(38, 2);
static const udf_field visit_fields[] = {FIELD(Visit, day, &udf_type_date),
                                         NULLABLE_FIELD(Visit, hours, &udf_type_double)};
static const udf_type visits_type = MAP_TYPE("map<date, double?>", Visit, visit_fields);
static const udf_field customer_fields[] = {FIELD(Customer, id, &udf_type_bigint),
                                            NULLABLE_FIELD(Customer, name, &udf_type_string),
                                            NULLABLE_FIELD(Customer, balance, &wide_decimal),
                                            NULLABLE_FIELD(Customer, photo, &udf_type_binary),
                                            NULLABLE_FIELD(Customer, visits, &visits_type)};
static const udf_type customer_type = STRUCT_TYPE(Customer, customer_fields);

// One value takes every row, so whatever a row leaves behind would show in the next.
static void values_come_back_as_they_were_read(void **state) {
  (void)state;
  static const struct {
    const char *text, *want;
  } cases[] = {
      {"{\"id\":9007199254740993,\"name\":\"a\\\"\\\\\\n\\u0001ñ\","
       "\"balance\":123456789012345678901234567890123456.78,\"photo\":\"AP8=\","
       "\"visits\":{\"2024-01-31\":0.1,\"2024-02-01\":null,\"2024-02-02\":\"-Infinity\"}}",
       NULL},
      {"{\"other\": [{\"id\": 1}], \"ID\": \"2\"}",
       "{\"id\":2,\"name\":null,\"balance\":null,\"photo\":null,\"visits\":null}"},
      {"{\"id\":3,\"name\":\"\\ud83d\\ude00\\ud83d\"}", "\"name\":\"😀\xef\xbf\xbd\""},
      {"{\"id\":4,\"name\":{\"a\": 1.50}}", "\"name\":\"{\\\"a\\\": 1.50}\""},
      {"{\"id\":5,\"visits\":{\"2024-01-31\":1,\"2024-01-31\":NaN}}", "{\"2024-01-31\":\"NaN\"}"},
      {"{}", "lacks `id`"},
      {"{\"id\":null}", "field `id`: the JSON value null cannot be read as bigint"},
      {"{\"id\":9223372036854775808}", "cannot be read as bigint"},
      {"{\"id\":1,\"visits\":{\"soon\":1}}", "field `visits`: the JSON value \"soon\" cannot"},
      {"{\"id\":1,\"photo\":\"a!\"}", "not valid base64"},
      {"[1]", "the JSON value [1] cannot be read as Customer"},
      {"{\"id\":1} x", "more follows"},
  };
  udf_context cx = {0};
  Customer customer = {0};
  udf_string out = {0};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    out.text.size = 0;
    if (udf_json_read(&cx, str(cases[i].text), &customer_type, &customer, NULL) == UDF_OK)
      assert_int_equal(udf_json_append(&cx, &out, &customer_type, &customer), UDF_OK);
    else
      assert_int_equal(udf_string_set(&cx, &out, str(cx.error.message)), UDF_OK);
    assert_int_equal(udf_string_append(&cx, &out, udf_str_of("", 1)), UDF_OK);
    if (!strstr(out.text.data, cases[i].want ? cases[i].want : cases[i].text))
      fail_msg("%s: %s", cases[i].text, out.text.data);
  }
  udf_drop(&cx, &customer_type, &customer);
  udf_string_drop(&cx, &out);
  udf_context_drop(&cx);
  assert_int_equal(cx.memory_held, 0);
}

// The scan takes eight bytes at a time, so each character is tried at each place in a word.
static void every_ascii_character_survives_at_every_offset(void **state) {
  (void)state;
  udf_context cx = {0};
  udf_string json = {0};
  udf_string back = {0};
  for (int c = 0; c < 128; c++) {
    for (size_t at = 0; at < 17; at++) {
      char text[] = "aaaaaaaaaaaaaaaaañ";
      text[at] = (char)c;
      json.text.size = 0;
      assert_int_equal(udf_json_append_string(&cx, &json, UDF_STR(text)), UDF_OK);
      assert_int_equal(udf_json_read(&cx, json.text, &udf_type_string, &back, NULL), UDF_OK);
      assert_true(udf_str_equal(back.text, UDF_STR(text)));
    }
  }
  udf_string_drop(&cx, &json);
  udf_string_drop(&cx, &back);
  udf_context_drop(&cx);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_grammar_is_that_of_rfc_8259),
      cmocka_unit_test(nesting_stops_just_past_the_limit),
      cmocka_unit_test(values_come_back_as_they_were_read),
      cmocka_unit_test(every_ascii_character_survives_at_every_offset),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
