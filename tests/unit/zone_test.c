// zone_test.c: time zones, against the C library's reading of the same files.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "seeded.h"
#include "udf_calendar.h"
#include "udf_zone.h"
#include "unit.h"

static udf_str str(const char *text) { return udf_str_of(text, strlen(text)); }

static void assert_zone_agrees(udf_context *cx, const char *name) {
  uint64_t seed = 1;
  setenv("TZ", name, 1);
  tzset();
  for (int i = 0; i < 20000; i++) {
    // Half hours, and the seconds before them, from 1850 to 2150.
    time_t instant = ((time_t)seeded_below(&seed, 300 * 17520) - 120 * 17520) * 1800 - i % 2;
    struct tm want;
    assert_non_null(localtime_r(&instant, &want));
    int64_t local = 0;
    int64_t back = 0;
    assert_int_equal(udf_convert_by_zone_name(cx, instant * UDF_SECOND, str(name), false, &local),
                     UDF_OK);
    if (local != (instant + want.tm_gmtoff) * UDF_SECOND)
      fail_msg("%s at %lld", name, (long long)instant);

    // A reading that the clocks showed twice goes back to the first time.
    assert_int_equal(udf_convert_by_zone_name(cx, local, str(name), true, &back), UDF_OK);
    assert_true(back <= instant * UDF_SECOND);
    assert_int_equal(udf_convert_by_zone_name(cx, back, str(name), false, &back), UDF_OK);
    assert_int_equal(back, local);
  }
}

static void offsets_agree_with_libc(void **state) {
  (void)state;
  static const char *const names[] = {
      "America/New_York", "Europe/Dublin", "Australia/Lord_Howe", "America/Nuuk",
      "Asia/Jerusalem",   "Asia/Kolkata",  "Pacific/Apia",        "Africa/Casablanca",
      "America/Santiago", "Etc/GMT+5"};
  udf_context cx = {0};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) assert_zone_agrees(&cx, names[i]);
  udf_context_drop(&cx);
  assert_int_equal(cx.memory_held, 0);
}

static void only_zones_are_found(void **state) {
  (void)state;
  static const char *const names[] = {
      "", "Mars/Olympus", "Europe", "localtime", "Europe/../UTC", "/UTC", "tzdata.zi", "+25:00"};
  udf_context cx = {0};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    int64_t result = 0;
    assert_int_equal(udf_convert_by_zone_name(&cx, 0, str(names[i]), false, &result), UDF_ERROR);
    assert_non_null(strstr(cx.error.message, "unknown time zone"));
  }
  udf_context_drop(&cx);
}

static void a_file_that_is_cut_short_is_refused(void **state) {
  (void)state;
  char path[UDF_ZONE_PATH_SIZE];
  char bytes[8192];
  assert_true(udf_zone_path(UDF_STR("JST"), path));
  FILE *file = fopen(path, "rb");
  assert_non_null(file);
  size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);

  udf_context cx = {0};
  int64_t local = 0;
  assert_int_equal(udf_convert_by_zone_file(&cx, 0, udf_str_of(bytes, size), false, &local),
                   UDF_OK);
  assert_int_equal(local, 9 * UDF_HOUR);
  for (size_t cut = 0; cut < size - strlen("JST-9\n"); cut++)
    assert_int_equal(udf_convert_by_zone_file(&cx, 0, udf_str_of(bytes, cut), false, &local),
                     UDF_ERROR);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(offsets_agree_with_libc),
      cmocka_unit_test(only_zones_are_found),
      cmocka_unit_test(a_file_that_is_cut_short_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
