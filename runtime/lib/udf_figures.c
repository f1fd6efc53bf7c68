// udf_figures.c: rounding and grouping digits as text, which suits every type of number alike.
#include "udf_figures.h"

#include <math.h>
#include <stdio.h>

#include "udf_ascii.h"
#include "udf_scalar_text.h"

static void trim_zeros(udf_figures *figures) {
  while (figures->count > 0 && figures->digits[figures->count - 1] == '0') figures->count--;
  if (figures->count == 0) figures->point = 0;
}

static void take_digits(udf_digits number, udf_figures *figures) {
  figures->count = udf_digit_count(number.digits);
  figures->point = figures->count + number.exponent;
  udf_write_digits(number.digits, (int)figures->count, figures->digits);
}

static void take_double(double value, int64_t places, udf_figures *figures) {
  int64_t digits = 0;
  if (places < INT32_MAX && udf_scale_quickly(value, (int32_t)places, &digits))
    take_digits((udf_digits){(uint64_t)digits, (int32_t)-places}, figures);
  else
    take_digits(udf_double_digits(value), figures);
}

static void take_exact(const udf_type *type, const void *number, udf_figures *figures) {
  char text[UDF_SCALAR_TEXT_SIZE];
  size_t size = udf_format_scalar(type, number, text);
  figures->negative = text[0] == '-';
  for (size_t i = 0; i < size; i++)
    if (udf_ascii_is_digit(text[i]) && (figures->count || text[i] != '0'))
      figures->digits[figures->count++] = text[i];
  figures->point = figures->count - type->scale;
}

bool udf_figures_near(const udf_type *type, const void *number, int64_t places,
                      udf_figures *figures) {
  memset(figures, 0, sizeof *figures);
  if (type->kind == UDF_FLOAT || type->kind == UDF_DOUBLE) {
    double value = type->kind == UDF_FLOAT ? *(const float *)number : *(const double *)number;
    figures->source = value;
    figures->negative = signbit(value) && !isnan(value);
    if (!isfinite(value)) return false;
    take_double(value, places, figures);
  } else {
    take_exact(type, number, figures);
  }
  trim_zeros(figures);
  return true;
}

bool udf_figures_of(const udf_type *type, const void *number, udf_figures *figures) {
  return udf_figures_near(type, number, INT64_MAX, figures);
}

// How the source compares with its shortest digits, whose last is a 5.
static int source_against_digits(const udf_figures *figures) {
  char text[96];
  (void)snprintf(text, sizeof text, "%.60e", fabs(figures->source));
  int64_t index = 0;
  for (const char *c = text; *c != 'e'; c++) {
    if (!udf_ascii_is_digit(*c)) continue; // The locale's decimal point.
    int shown = index < figures->count ? figures->digits[index] : '0';
    if (*c != shown) return *c - shown;
    index++;
  }
  return 0;
}

static void add_one(udf_figures *figures) {
  while (figures->count > 0 && figures->digits[figures->count - 1] == '9') figures->count--;
  if (figures->count == 0) {
    figures->digits[figures->count++] = '0';
    figures->point++;
  }
  figures->digits[figures->count - 1]++;
}

void udf_round_figures(udf_figures *figures, int64_t places, udf_rounding mode) {
  int64_t kept = figures->point + places;
  if (kept >= figures->count) return;
  int against_half = kept < 0 ? -1 : figures->digits[kept] - '5';
  if (against_half == 0 && kept + 1 < figures->count) against_half = 1;
  if (against_half == 0 && mode == UDF_ROUND_HALF_EVEN && figures->source != 0)
    against_half = source_against_digits(figures);
  bool odd = kept > 0 && figures->digits[kept - 1] % 2;
  figures->count = kept < 0 ? 0 : kept;
  if (udf_rounds_up(mode, figures->negative, odd, against_half)) add_one(figures);
  trim_zeros(figures);
}

static char digit_at(const udf_figures *figures, int64_t index) {
  if (index < 0 || index >= figures->count) return '0';
  return figures->digits[index];
}

static int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

udf_status udf_append_figures(udf_context *cx, udf_string *out, const udf_figures *figures,
                              udf_figures_layout layout) {
  int64_t whole = larger(figures->point, layout.least_whole);
  int64_t places = larger(figures->count - figures->point, layout.least_places);
  if (udf_string_reserve(cx, out, (size_t)(2 * whole + 1 + places))) return UDF_ERROR;
  char *to = udf_string_end(out);
  for (int64_t left = whole; left > 0; left--) {
    if (layout.group && left < whole && left % layout.group == 0) *to++ = ',';
    *to++ = digit_at(figures, figures->point - left);
  }
  if (places > 0) *to++ = '.';
  for (int64_t i = 0; i < places; i++) *to++ = digit_at(figures, figures->point + i);
  out->text.size = (size_t)(to - out->text.data);
  return UDF_OK;
}
