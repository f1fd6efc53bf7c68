// decimal_test.c: decimal arithmetic, against the compiler's 128-bit integers and at its limits.
#include "seeded.h"
#include "udf_decimal.h"
#include "udf_decimal_text.h"
#include "unit.h"

typedef udf_status operation(udf_context *, udf_decimal, int32_t, udf_decimal, int32_t, int32_t,
                             int32_t, udf_decimal *);

// Limbs of all ones and all zeros are where long division has to correct its guess.
static udf_natural random_natural(uint64_t *seed) {
  static const uint32_t edges[] = {0, 1, 0x7fffffff, 0x80000000, 0xffffffff};
  udf_natural value = {{0}};
  for (uint64_t i = seeded_below(seed, UDF_NATURAL_LIMBS) + 1; i-- > 0;)
    value.limbs[i] =
        seeded_below(seed, 2) ? edges[seeded_below(seed, 5)] : (uint32_t)udf_random_next(seed);
  return value;
}

static void long_division_is_undone_by_multiplying(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int i = 0; i < 300000; i++) {
    udf_natural dividend = random_natural(&seed);
    udf_natural divisor = random_natural(&seed);
    if (udf_natural_size(&divisor) == 0) continue;
    udf_natural value = dividend;
    udf_natural remainder = udf_natural_divide(&value, &divisor);
    assert_true(udf_natural_compare(&remainder, &divisor) < 0);
    udf_natural_multiply(&value, &divisor);
    udf_natural_add(&value, &remainder);
    assert_int_equal(udf_natural_compare(&value, &dividend), 0);
  }
}

static __int128 rounded_quotient(__int128 a, __int128 b) {
  return (2 * a / b + ((a < 0) == (b < 0) ? 1 : -1)) / 2;
}

static void assert_gives(operation *operate, int64_t a, int64_t b, int32_t scale, __int128 want) {
  udf_context cx = {0};
  udf_decimal got = {0};
  assert_int_equal(operate(&cx, udf_decimal_of(a), 2, udf_decimal_of(b), 5, 38, scale, &got),
                   UDF_OK);
  if (got.low != (uint64_t)want || got.high != (int64_t)(want >> 64))
    fail_msg("%lld and %lld at scale %d", (long long)a, (long long)b, scale);
}

static void arithmetic_agrees_with_int128(void **state) {
  (void)state;
  uint64_t seed = 2;
  for (int i = 0; i < 100000; i++) {
    int64_t a = (int64_t)(seeded_any_width(&seed) >> 1) * (i & 1 ? 1 : -1);
    int64_t b = (int64_t)(seeded_any_width(&seed) >> 1 | 1) * (i & 2 ? 1 : -1);
    __int128 aligned = (__int128)a * 1000;
    assert_gives(udf_decimal_add, a, b, 5, aligned + b);
    assert_gives(udf_decimal_subtract, a, b, 5, aligned - b);
    assert_gives(udf_decimal_subtract, a, b, 4, rounded_quotient(aligned - b, 10));
    assert_gives(udf_decimal_multiply, a, b, 7, (__int128)a * b);
    assert_gives(udf_decimal_multiply, a, b, 1, rounded_quotient((__int128)a * b, 1000000));
    assert_gives(udf_decimal_divide, a, b, 6, rounded_quotient(aligned * 1000000, b));
    assert_gives(udf_decimal_remainder, a, b, 5, aligned % b);
    assert_int_equal(udf_decimal_compare(udf_decimal_of(a), 2, udf_decimal_of(b), 5),
                     (aligned > b) - (aligned < b));
  }
}

static udf_decimal wide_decimal(__int128 digits) {
  return udf_decimal_from_words((uint64_t)digits, (int64_t)(digits >> 64));
}

static void wide_sums_overflow_just_past_their_precision(void **state) {
  (void)state;
  uint64_t seed = 3;
  __int128 limit = 1;
  for (int32_t precision = 1; precision <= 38; precision++) {
    limit *= 10;
    for (int i = 0; i < 1000; i++) {
      __int128 gap = 1 + ((__int128)seeded_any_width(&seed) << i % 30) % (limit / 2);
      int sign = i & 1 ? 1 : -1;
      int past = i % 3 - 1;
      udf_context cx = {0};
      udf_decimal got;
      udf_decimal want = wide_decimal(sign * (limit + past));
      udf_status status = udf_decimal_add(&cx, wide_decimal(sign * (limit - gap)), 0,
                                          wide_decimal(sign * (gap + past)), 0, precision, 0, &got);
      assert_int_equal(status, past < 0 ? UDF_OK : UDF_ERROR);
      if (past < 0) assert_memory_equal(&got, &want, sizeof want);
      assert_int_equal(udf_decimal_add(&cx, wide_decimal(sign * (limit / 2)), 0,
                                       wide_decimal(-sign * gap), 0, precision, 0, &got),
                       UDF_OK);
      want = wide_decimal(sign * (limit / 2 - gap));
      assert_memory_equal(&got, &want, sizeof want);
    }
  }
}

static udf_decimal parse(const char *text, int32_t *scale) {
  const char *point = strchr(text, '.');
  *scale = point ? (int32_t)strlen(point + 1) : 0;
  udf_decimal value;
  assert_true(udf_parse_decimal(udf_str_of(text, strlen(text)), 38, *scale, &value));
  return value;
}

#define NINES "99999999999999999999999999999999999999"
#define OVERFLOW "decimal overflow: the value does not fit in decimal(38, 0)"

static void results_at_the_limits(void **state) {
  (void)state;
  static const struct {
    operation *operate;
    const char *a, *b, *want;
  } cases[] = {
      {udf_decimal_add, NINES, "0.4", NINES},
      {udf_decimal_add, NINES, "0.5", OVERFLOW},
      {udf_decimal_subtract, "-" NINES, "1", OVERFLOW},
      {udf_decimal_multiply, NINES, "0." NINES, "99999999999999999999999999999999999998"},
      {udf_decimal_multiply, NINES, NINES, OVERFLOW},
      {udf_decimal_divide, "0." NINES, NINES, "0"},
      {udf_decimal_divide, NINES, "0." NINES, OVERFLOW},
      {udf_decimal_divide, "1", "0.0", "division by zero"},
      {udf_decimal_remainder, "1", "0", "division by zero"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    udf_context cx = {0};
    int32_t a_scale = 0;
    int32_t b_scale = 0;
    udf_decimal a = parse(cases[i].a, &a_scale);
    udf_decimal b = parse(cases[i].b, &b_scale);
    udf_decimal result;
    char text[UDF_SCALAR_TEXT_SIZE + 1];
    bool failed = cases[i].operate(&cx, a, a_scale, b, b_scale, 38, 0, &result);
    if (!failed) text[udf_format_decimal(result, 0, text)] = '\0';
    assert_string_equal(failed ? cx.error.message : text, cases[i].want);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(long_division_is_undone_by_multiplying),
      cmocka_unit_test(arithmetic_agrees_with_int128),
      cmocka_unit_test(wide_sums_overflow_just_past_their_precision),
      cmocka_unit_test(results_at_the_limits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
