// prepared_test.c: how often a context prepares the same text, and how much it keeps.
#include <stdio.h>

#include "udf_cache.h"
#include "udf_prepared.h"
#include "udf_string.h"
#include "udf_value.h"
#include "unit.h"

enum { WEIGHT = 4096, MB = 1 << 20 };

typedef struct Tally {
  size_t prepared, held, most_held;
} Tally;

static udf_status prepare(udf_context *cx, udf_str text, void *object) {
  Tally *tally = cx->user;
  *(udf_str *)object = text;
  tally->prepared++;
  tally->held += WEIGHT;
  if (tally->held > tally->most_held) tally->most_held = tally->held;
  return UDF_OK;
}

static void drop(udf_context *cx, void *object) {
  (void)object;
  ((Tally *)cx->user)->held -= WEIGHT;
}

static size_t weigh(const void *object) {
  (void)object;
  return WEIGHT;
}

static udf_str text_for(size_t number, char buffer[32]) {
  return udf_str_of(buffer, (size_t)snprintf(buffer, 32, "pattern %zu", number));
}

static void use_each(udf_context *cx, size_t first, size_t end) {
  static const udf_preparer preparer = {sizeof(udf_str), prepare, drop, weigh};
  char buffer[32];
  for (size_t i = first; i < end; i++) {
    udf_str text = text_for(i, buffer);
    const udf_str *object = udf_prepared(cx, &preparer, text);
    assert_true(object && udf_str_equal(*object, text));
  }
}

static void make_constants(udf_context *cx, size_t count) {
  static const udf_field element = {.type = &udf_type_string};
  static const udf_type strings = {.kind = UDF_ARRAY,
                                   .size = sizeof(udf_array),
                                   .stride = sizeof(udf_string),
                                   .field_count = 1,
                                   .fields = &element};
  udf_array *memo = udf_memo(cx, &strings);
  char buffer[32];
  for (size_t i = 0; i < count; i++) {
    assert_int_equal(udf_array_push(cx, &strings, memo), UDF_OK);
    assert_int_equal(udf_string_set(cx, udf_array_record(&strings, memo, i), text_for(i, buffer)),
                     UDF_OK);
  }
}

static void finish(udf_context *cx) {
  udf_context_drop(cx);
  assert_int_equal(cx->memory_held, 0);
  assert_int_equal(((Tally *)cx->user)->held, 0);
}

static void constants_are_prepared_once_among_any_data(void **state) {
  (void)state;
  const size_t data = 50000;
  for (size_t count = 1; count < 50000; count *= 8) {
    Tally tally = {0};
    udf_context cx = {.user = &tally};
    make_constants(&cx, count);
    for (size_t round = 0; round < 3; round++) {
      use_each(&cx, 0, count);
      use_each(&cx, count + round * data, count + (round + 1) * data);
    }
    assert_int_equal(tally.prepared, count + 3 * data);
    assert_in_range(tally.most_held, 0, 2 * count * WEIGHT + MB);
    finish(&cx);
  }
}

static void data_that_comes_back_gets_more_room(void **state) {
  (void)state;
  Tally tally = {0};
  udf_context cx = {.user = &tally};
  for (size_t round = 0; round < 20; round++) use_each(&cx, 0, 5000);
  assert_in_range(tally.prepared, 5000, 3 * 5000);
  finish(&cx);
}

static void the_room_for_data_is_bounded(void **state) {
  (void)state;
  static const size_t cases[][2] = {{0, (size_t)32 * MB}, {(size_t)16 * MB, (size_t)2 * MB}};
  for (size_t i = 0; i < 2; i++) {
    Tally tally = {0};
    udf_context cx = {.user = &tally, .memory_limit = cases[i][0]};
    for (size_t round = 0; round < 4; round++) use_each(&cx, 0, 50000);
    assert_in_range(tally.most_held, cases[i][1] / 2, cases[i][1]);
    finish(&cx);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(constants_are_prepared_once_among_any_data),
                                     cmocka_unit_test(data_that_comes_back_gets_more_room),
                                     cmocka_unit_test(the_room_for_data_is_bounded)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
