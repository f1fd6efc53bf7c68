// sort_test.c: sorting random rows, and then checking that each pair of neighbours is in order.
#include <math.h>

#include "seeded.h"
#include "udf_compare.h"
#include "udf_decimal.h"
#include "udf_sort.h"
#include "udf_string.h"
#include "udf_value.h"
#include "unit.h"
#include "value_types.h"

typedef struct boxed {
  int32_t content;
} boxed;

typedef struct row {
  udf_string text;
  bool has_text;
  double real;
  bool has_real;
  int64_t whole;
  udf_decimal exact;
  boxed box;
  size_t position;
} row;

enum { KEYS = 5, MOST_ROWS = 4000 };

static const udf_type exact_type = DECIMAL_TYPE(38, 0);
static const udf_field boxed_fields[] = {FIELD(boxed, content, &udf_type_int)};
static const udf_type boxed_type = STRUCT_TYPE(boxed, boxed_fields);
static const udf_field keys[KEYS] = {NULLABLE_FIELD(row, text, &udf_type_string),
                                     NULLABLE_FIELD(row, real, &udf_type_double),
                                     FIELD(row, whole, &udf_type_bigint),
                                     FIELD(row, exact, &exact_type), FIELD(row, box, &boxed_type)};

// Values repeat often, and strings share prefixes of any length, so that every level meets ties.
static void fill_row(udf_context *cx, uint64_t *seed, row *made) {
  static const double reals[] = {-INFINITY, -1.5, -0.0, 0.0, 1e-320, 2, INFINITY, NAN, -NAN};
  static const char zeros[256] = {0};
  assert_int_equal(
      udf_string_set(cx, &made->text,
                     udf_str_of(zeros, seeded_below(seed, 4) * seeded_below(seed, 3) * 35)),
      UDF_OK);
  for (uint64_t i = seeded_below(seed, 4); i > 0; i--)
    assert_int_equal(
        udf_string_append(cx, &made->text, udf_str_of(&"\0a\xff"[seeded_below(seed, 3)], 1)),
        UDF_OK);
  made->has_text = seeded_below(seed, 8);
  made->real = reals[seeded_below(seed, sizeof reals / sizeof *reals)];
  made->has_real = seeded_below(seed, 8);
  made->whole = (int64_t)seeded_any_width(seed);
  made->exact = (udf_decimal){seeded_below(seed, 4) << 62, (int64_t)seeded_below(seed, 3) - 1};
  made->box.content = (int32_t)seeded_below(seed, 3);
}

static bool in_order(const udf_field *fields, udf_str order, const row *a, const row *b) {
  for (size_t i = 0; i < order.size; i++) {
    const void *x = udf_field_get(&fields[i], a);
    const void *y = udf_field_get(&fields[i], b);
    char letter = order.data[i];
    if (!x != !y) return !x == (letter == 'a' || letter == 'd');
    int comparison = udf_compare(fields[i].type, x, y);
    if (comparison) return (comparison < 0) == (letter == 'a' || letter == 'A');
  }
  return a->position < b->position;
}

// Leaves each row's address in `sorted`.
static void split_and_sort(udf_context *cx, const udf_type *type, const udf_array *rows,
                           udf_str order, size_t part_size, const char **sorted) {
  for (size_t i = 0; i < rows->size; i++) sorted[i] = (const char *)&UDF_ITEMS(row, *rows)[i];
  int64_t *at = test_malloc((rows->size / part_size + 2) * sizeof *at);
  udf_array bounds = {.items = at};
  assert_int_equal(udf_split_addresses(cx, type, sorted, rows->size, order, part_size, &bounds),
                   UDF_OK);
  assert_int_equal(at[bounds.size - 1], rows->size);
  for (size_t part = 0; part + 1 < bounds.size; part++) {
    size_t count = (size_t)(at[part + 1] - at[part]);
    assert_in_range(count, 1, 2 * part_size);
    assert_int_equal(udf_sort_addresses(cx, type, sorted + at[part], count, order), UDF_OK);
  }
  test_free(at);
}

static void sort_random_rows(udf_context *cx, uint64_t *seed, size_t count) {
  udf_field fields[KEYS];
  char letters[KEYS];
  size_t first_key = seeded_below(seed, KEYS);
  for (size_t i = 0; i < KEYS; i++) {
    fields[i] = keys[(first_key + i) % KEYS];
    letters[i] = "adAD"[seeded_below(seed, 4)];
  }
  udf_str order = udf_str_of(letters, 1 + seeded_below(seed, KEYS));
  udf_type row_type = STRUCT_TYPE(row, fields);
  udf_field element[] = {{"element", &row_type, 0, 0}};
  udf_type rows_type = ARRAY_TYPE("array<row>", row, element);

  udf_array rows = {0};
  for (size_t i = 0; i < count; i++) {
    assert_int_equal(udf_array_push(cx, &rows_type, &rows), UDF_OK);
    fill_row(cx, seed, udf_array_record(&rows_type, &rows, i));
    UDF_ITEMS(row, rows)[i].position = i;
  }
  static const char *in_parts[MOST_ROWS];
  split_and_sort(cx, &row_type, &rows, order, 1 + seeded_below(seed, 100), in_parts);
  for (size_t i = 1; i < count; i++)
    assert_true(in_order(fields, order, (const row *)in_parts[i - 1], (const row *)in_parts[i]));

  assert_int_equal(udf_sort_rows(cx, &rows_type, &rows, order), UDF_OK);
  for (size_t i = 1; i < count; i++)
    if (!in_order(fields, order, &UDF_ITEMS(row, rows)[i - 1], &UDF_ITEMS(row, rows)[i]))
      fail_msg("row %zu of %zu, by %.*s from key %zu", i, count, (int)order.size, letters,
               first_key);
  udf_drop(cx, &rows_type, &rows);
}

static void rows_come_out_in_order_and_ties_stay_put(void **state) {
  (void)state;
  udf_context cx = {0};
  uint64_t seed = 1;
  for (size_t round = 0; round < MOST_ROWS / 10; round++)
    sort_random_rows(&cx, &seed, round % 4 ? round / 4 : round * 10);
  udf_context_drop(&cx);
  assert_int_equal(cx.memory_held, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(rows_come_out_in_order_and_ties_stay_put)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
