// float_text_test.c: doubles and floats to and from text, against the C library.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "seeded.h"
#include "udf_float_text.h"
#include "udf_powers_of_ten.h"
#include "unit.h"

enum { ROUNDS = 1000000 };

static udf_str str(const char *text) { return udf_str_of(text, strlen(text)); }

static void assert_parses_as_libc(const char *text) {
  double wide = 0;
  float narrow = 0;
  double want = strtod(text, NULL);
  float want_narrow = strtof(text, NULL);
  if (!udf_parse_double(str(text), &wide) || wide != want || signbit(wide) != signbit(want))
    fail_msg("%s: got %a, want %a", text, wide, want);
  if (!udf_parse_float(str(text), &narrow) || narrow != want_narrow)
    fail_msg("%s as float: got %a, want %a", text, narrow, want_narrow);
}

static double random_double(uint64_t *seed) {
  uint64_t bits = udf_random_next(seed);
  if (seeded_below(seed, 16) == 0) bits &= ~(uint64_t)0 << 52; // A power of two.
  if (seeded_below(seed, 16) == 0) bits = seeded_any_width(seed);
  double value = 0;
  memcpy(&value, &bits, sizeof value);
  return isfinite(value) ? value : 1;
}

static void parsing_agrees_with_libc(void **state) {
  (void)state;
  uint64_t seed = 1;
  char text[64];
  for (int i = 0; i < ROUNDS; i++) {
    unsigned long long digits = seeded_any_width(&seed);
    int range = i % 2 ? 40 : 350;
    snprintf(text, sizeof text, "%llue%d", digits, (int)seeded_below(&seed, 2 * range) - range);
    assert_parses_as_libc(text);
    snprintf(text, sizeof text, "-%u.%llu", (unsigned)seeded_below(&seed, 1000), digits);
    assert_parses_as_libc(text);
  }
}

static void halfway_cases_round_to_even(void **state) {
  (void)state;
  uint64_t seed = 2;
  char text[1000];
  for (int i = 0; i < 5000; i++) {
    double below = i % 2 ? random_double(&seed) : (double)udf_random_next(&seed) / 4096;
    long double halfway = ((long double)below + nextafter(below, 0)) / 2;
    snprintf(text, sizeof text, "%.*Le", i % 2 ? 900 : 18, halfway);
    assert_parses_as_libc(text);
    strchr(text, 'e')[-1] = '1';
    assert_parses_as_libc(text);
  }
}

static bool reads_back(const char *text, double value, bool as_float) {
  return (as_float ? strtof(text, NULL) : strtod(text, NULL)) == value;
}

// The text must read back, no shorter text may, and the nearest of its length wins if it does too.
static void assert_shortest(double value, bool as_float) {
  char text[UDF_SCALAR_TEXT_SIZE + 1];
  text[as_float ? udf_format_float((float)value, text) : udf_format_double(value, text)] = '\0';
  if (!reads_back(text, value, as_float)) fail_msg("%a gave %s", value, text);

  udf_digits number = as_float ? udf_float_digits((float)value) : udf_double_digits(value);
  int count = udf_digit_count(number.digits);
  char other[64];
  snprintf(other, sizeof other, "%.*e", count > 2 ? count - 2 : 0, value);
  if (count > 2 && reads_back(other, value, as_float))
    fail_msg("%s is shorter than %s", other, text);
  snprintf(other, sizeof other, "%.*e", count - 1, value);
  if (reads_back(other, value, as_float) && strtold(other, NULL) != strtold(text, NULL))
    fail_msg("%s is nearer than %s", other, text);
}

static void printing_is_shortest_and_nearest(void **state) {
  (void)state;
  uint64_t seed = 3;
  for (int i = 0; i < ROUNDS / 3; i++) {
    assert_shortest(random_double(&seed), false);
    assert_shortest((double)seeded_any_width(&seed) / udf_exact_powers[i % 23], false);
    double brief = (double)(seeded_any_width(&seed) >> 12) / udf_exact_powers[i % 11];
    assert_shortest(i % 3 ? -brief : nextafter(brief, 1), false);
    uint32_t bits = (uint32_t)udf_random_next(&seed) & (i % 16 ? UINT32_MAX : 0xff800000);
    float narrow = 0;
    memcpy(&narrow, &bits, sizeof narrow);
    if (isfinite(narrow)) assert_shortest(narrow, true);
  }
}

static void layout_is_javas(void **state) {
  (void)state;
  static const char *const texts[] = {
      "0.0",       "-0.0",     "1.0",         "100.0",    "-12.5",
      "9999999.0", "1.0E7",    "1.2345678E7", "0.001",    "0.0123",
      "9.99E-4",   "1.0E23",   "4.9E-324",    "9.9E-324", "1.7976931348623157E308",
      "NaN",       "Infinity", "-Infinity"};
  char text[UDF_SCALAR_TEXT_SIZE + 1];
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
    text[udf_format_double(strtod(texts[i], NULL), text)] = '\0';
    assert_string_equal(text, texts[i]);
  }
  text[udf_format_float(0x1p-149F, text)] = '\0';
  assert_string_equal(text, "1.4E-45");
}

static void unusual_spellings(void **state) {
  (void)state;
  static const struct {
    const char *text;
    double value;
  } good[] = {
      {" 1.5\t", 1.5}, {".5", 0.5},  {"5.", 5},           {"+1E+2", 100},
      {"2.5d", 2.5},   {"-3F", -3},  {"-INF", -INFINITY}, {"1e99999999999999999999", INFINITY},
      {"0e999", 0},    {"1e-999", 0}};
  static const char *const bad[] = {"",      " ",   ".",   "-",   "e5", "1e",      "1e+",
                                    "1.2.3", "1,5", "--1", "1 2", "d",  "infinit", "0x10"};
  double value = 0;
  for (size_t i = 0; i < sizeof good / sizeof *good; i++)
    if (!udf_parse_double(str(good[i].text), &value) || value != good[i].value)
      fail_msg("%s", good[i].text);
  for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
    if (udf_parse_double(str(bad[i]), &value)) fail_msg("'%s' was accepted", bad[i]);
}

enum { TOP_LIMB = 47 };

static void multiply(uint32_t *limbs, uint32_t factor) {
  uint64_t carry = 0;
  for (int i = 0; i <= TOP_LIMB; i++, carry >>= 32)
    limbs[i] = (uint32_t)(carry += (uint64_t)limbs[i] * factor);
}

// Works out 10^power in 1,536 bits, and keeps the first 128.
static udf_u128 leading_bits(int power) {
  uint32_t limbs[TOP_LIMB + 1] = {0};
  limbs[power < 0 ? TOP_LIMB : 0] = 1;
  for (int i = 0; i < power; i++) multiply(limbs, 10);
  for (int i = 0; i > power; i--) {
    uint64_t rest = 0;
    for (int at = TOP_LIMB; at >= 0; at--, rest %= 10)
      limbs[at] = (uint32_t)((rest = rest << 32 | limbs[at]) / 10);
  }
  while (!(limbs[TOP_LIMB] >> 31)) multiply(limbs, 2);
  return (udf_u128){(uint64_t)limbs[TOP_LIMB] << 32 | limbs[TOP_LIMB - 1],
                    (uint64_t)limbs[TOP_LIMB - 2] << 32 | limbs[TOP_LIMB - 3]};
}

static void table_of_powers_is_right(void **state) {
  (void)state;
  for (int power = UDF_SMALLEST_POWER; power <= UDF_LARGEST_POWER; power++) {
    udf_u128 want = leading_bits(power);
    assert_int_equal(udf_power_bits[power - UDF_SMALLEST_POWER].high, want.high);
    assert_int_equal(udf_power_bits[power - UDF_SMALLEST_POWER].low, want.low);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(parsing_agrees_with_libc),
      cmocka_unit_test(halfway_cases_round_to_even),
      cmocka_unit_test(printing_is_shortest_and_nearest),
      cmocka_unit_test(layout_is_javas),
      cmocka_unit_test(unusual_spellings),
      cmocka_unit_test(table_of_powers_is_right),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
