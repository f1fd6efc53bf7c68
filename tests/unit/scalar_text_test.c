// scalar_text_test.c: integers, booleans, decimals, dates and timestamps to and from text.
#include <stdio.h>
#include <time.h>

#include "seeded.h"
#include "udf_cast.h"
#include "udf_datetime.h"
#include "udf_scalar_text.h"
#include "unit.h"
#include "value_types.h"

static const udf_type money = DECIMAL_TYPE(7, 2);
static const udf_type wide = DECIMAL_TYPE(38, 10);
static const udf_type fraction = DECIMAL_TYPE(38, 38);

// Each text, and how it prints once it is parsed; NULL if it must be refused.
static const struct {
  const udf_type *type;
  const char *text, *want;
} cases[] = {
    {&udf_type_bigint, " +007\n", "7"},
    {&udf_type_bigint, "-0", "0"},
    {&udf_type_bigint, "000009223372036854775807", "9223372036854775807"},
    {&udf_type_bigint, "9223372036854775808", NULL},
    {&udf_type_bigint, "-9223372036854775808", "-9223372036854775808"},
    {&udf_type_bigint, "-9223372036854775809", NULL},
    {&udf_type_bigint, "18446744073709551617", NULL},
    {&udf_type_bigint, "-", NULL},
    {&udf_type_bigint, "", NULL},
    {&udf_type_bigint, "1.0", NULL},
    {&udf_type_int, "-2147483648", "-2147483648"},
    {&udf_type_int, "2147483648", NULL},
    {&udf_type_smallint, "32768", NULL},
    {&udf_type_tinyint, "-129", NULL},
    {&udf_type_boolean, " Yes", "true"},
    {&udf_type_boolean, "F", "false"},
    {&udf_type_boolean, "2", NULL},
    {&money, "-.5", "-0.50"},
    {&money, "1.005", "1.01"},
    {&money, "-0.004", "0.00"},
    {&money, "5e-3", "0.01"},
    {&money, "5e-4", "0.00"},
    {&money, "1e3", "1000.00"},
    {&money, "99999.994", "99999.99"},
    {&money, "99999.995", NULL},
    {&money, "0e99999999999", "0.00"},
    {&money, "1e99999999999", NULL},
    {&money, "1e-99999999999", "0.00"},
    {&wide, "-9999999999999999999999999999.9999999999", "-9999999999999999999999999999.9999999999"},
    {&wide, "1e28", NULL},
    {&fraction, "1e-38", "0.00000000000000000000000000000000000001"},
    {&fraction, "2e-19", "0.00000000000000000020000000000000000000"},
    {&udf_type_date, "2024", "2024-01-01"},
    {&udf_type_date, "2024-2-9T anything", "2024-02-09"},
    {&udf_type_date, "-0044-03-15", "-0044-03-15"},
    {&udf_type_date, "5881580-07-11", "+5881580-07-11"},
    {&udf_type_date, "5881580-07-12", NULL},
    {&udf_type_date, "1900-02-29", NULL},
    {&udf_type_date, "2024-01-011", NULL},
    {&udf_type_date, "2024-01 10", NULL},
    {&udf_type_date, "24-01-01", NULL},
    {&udf_type_timestamp, "2024-01-31T7:5", "2024-01-31 07:05:00"},
    {&udf_type_timestamp, "1969-12-31 23:59:59.2500009", "1969-12-31 23:59:59.25"},
    {&udf_type_timestamp, "2024-01-01 00:00:00+05:30", "2023-12-31 18:30:00"},
    {&udf_type_timestamp, "2024-01-01 00:00:00.5 UTC-8", "2024-01-01 08:00:00.5"},
    {&udf_type_timestamp, "2024-01-01 00:00:00Z", "2024-01-01 00:00:00"},
    {&udf_type_timestamp, "2024-01-01 00:00:00+19", NULL},
    {&udf_type_timestamp, "2024-01-01 24:00:00", NULL},
    {&udf_type_timestamp, "2024-01-01T", NULL},
    {&udf_type_timestamp, "294247-01-10 04:00:54.775807", "+294247-01-10 04:00:54.775807"},
    {&udf_type_timestamp, "294247-01-10 04:00:54.775808", NULL},
    {&udf_type_timestamp, "-290308-12-21 19:59:05.224192", "-290308-12-21 19:59:05.224192"},
    {&udf_type_timestamp, "-290308-12-21 19:59:05.224191", NULL},
};

static void texts_parse_and_print(void **state) {
  (void)state;
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    udf_decimal room;
    char got[UDF_SCALAR_TEXT_SIZE + 1] = "refused";
    if (udf_parse_scalar(cases[i].type, udf_str_of(cases[i].text, strlen(cases[i].text)), &room))
      got[udf_format_scalar(cases[i].type, &room, got)] = '\0';
    if (strcmp(got, cases[i].want ? cases[i].want : "refused") != 0)
      fail_msg("'%s' as %s: %s", cases[i].text, cases[i].type->name, got);
  }
}

static void integers_agree_with_libc(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int i = 0; i < 1000000; i++) {
    int64_t value = (int64_t)(i % 2 ? seeded_any_width(&seed) : ~seeded_any_width(&seed));
    char want[UDF_SCALAR_TEXT_SIZE];
    char got[UDF_SCALAR_TEXT_SIZE + 1];
    snprintf(want, sizeof want, "%lld", (long long)value);
    size_t size = udf_format_bigint(value, got);
    got[size] = '\0';
    assert_string_equal(got, want);
    int64_t back = 0;
    assert_true(udf_parse_bigint(udf_str_of(got, size), &back) && back == value);
  }
}

static void typed_casts_agree_with_the_parsers(void **state) {
  (void)state;
  udf_context cx = {0};
  uint64_t seed = 3;
  for (int i = 0; i < 200000; i++) {
    char bytes[22];
    udf_str text = udf_str_of(bytes, seeded_below(&seed, sizeof bytes));
    for (size_t at = 0; at < text.size; at++)
      bytes[at] = "0123456789-+ :/"[seeded_below(&seed, at == 0 || i % 4 == 0 ? 15 : 10)];
    int64_t wide_want = 0, wide_got = 0;
    assert_int_equal(!udf_text_to_bigint(&cx, text, &wide_got), udf_parse_bigint(text, &wide_want));
    assert_int_equal(wide_got, wide_want);
    int32_t want = 0, got = 0;
    assert_int_equal(!udf_text_to_int(&cx, text, &got), udf_parse_int(text, &want));
    assert_int_equal(got, want);
  }
}

static void adding_months_keeps_the_day_where_it_can(void **state) {
  (void)state;
  udf_context cx = {0};
  uint64_t seed = 4;
  for (int i = 0; i < 200000; i++) {
    int32_t date = (int32_t)udf_random_next(&seed) >> i % 24;
    int32_t months = (int32_t)udf_random_next(&seed) >> i % 31;
    udf_civil start = udf_civil_of(date);
    int64_t count = start.year * INT64_C(12) + start.month - 1 + months;
    int32_t year = (int32_t)udf_floor_div(count, 12);
    int32_t month = (int32_t)udf_floor_mod(count, 12) + 1;
    int32_t last = udf_days_in_month(year, month);
    int32_t want = 0, got = 0;
    bool exists = udf_date_of(year, month, start.day < last ? start.day : last, &want);
    assert_int_equal(!udf_add_months(&cx, udf_month_and_day(date), months, &got), exists);
    if (exists) assert_int_equal(got, want);
  }
}

static void calendar_agrees_with_libc(void **state) {
  (void)state;
  uint64_t seed = 2;
  for (int i = 0; i < 600000; i++) {
    int32_t date = i % 2 ? i / 2 - 150000 : (int32_t)udf_random_next(&seed);
    struct tm want;
    assert_non_null(gmtime_r(&(time_t){(time_t)date * UDF_SECONDS_IN_DAY}, &want));
    udf_civil got = udf_civil_of(date);
    assert_int_equal(got.year, want.tm_year + 1900);
    assert_int_equal(got.month, want.tm_mon + 1);
    assert_int_equal(got.day, want.tm_mday);
    assert_int_equal((udf_weekday(date) + 1) % 7, want.tm_wday);
    int32_t back = 0;
    assert_true(udf_date_of(got.year, got.month, got.day, &back) && back == date);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(texts_parse_and_print),
      cmocka_unit_test(integers_agree_with_libc),
      cmocka_unit_test(typed_casts_agree_with_the_parsers),
      cmocka_unit_test(adding_months_keeps_the_day_where_it_can),
      cmocka_unit_test(calendar_agrees_with_libc),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
