#include "udf_checked.h"

#include <math.h>

static const char *integer_name(int bits) {
  switch (bits) {
  case 8: return "tinyint";
  case 16: return "smallint";
  case 32: return "int";
  default: return "bigint";
  }
}

void udf_report_overflow(udf_context *cx, int64_t a, char sign, int64_t b, int bits) {
  (void)udf_fail(cx, "integer overflow: %lld %c %lld does not fit in %s", (long long)a, sign,
                 (long long)b, integer_name(bits));
}

void udf_report_zero_divisor(udf_context *cx) { (void)udf_fail(cx, "division by zero"); }

void udf_report_integer_range(udf_context *cx, int64_t value, int bits) {
  (void)udf_fail(cx, "integer overflow: %lld does not fit in %s", (long long)value,
                 integer_name(bits));
}

void udf_report_double_range(udf_context *cx, double value, int bits) {
  if (value != value)
    (void)udf_fail(cx, "NaN cannot be cast to %s", integer_name(bits));
  else
    (void)udf_fail(cx, "integer overflow: %.0f does not fit in %s", value, integer_name(bits));
}

void udf_report_index(udf_context *cx, int64_t index, int64_t size) {
  (void)udf_fail(cx, "index %lld is out of bounds for size %lld", (long long)index,
                 (long long)size);
}

double udf_double_remainder(double a, double b) { return fmod(a, b); }
