// udf_decimal.h: exact arithmetic on decimals of up to 38 digits.
//
// A result is rounded half away from zero to `scale`, and is an error if it then has more than
// `precision` digits.
#ifndef UDF_DECIMAL_H
#define UDF_DECIMAL_H
#include "udf.h"

enum { UDF_DECIMAL_DIGITS = 38 };

static inline udf_decimal udf_decimal_of(int64_t unscaled) {
  udf_decimal value = {(uint64_t)unscaled, unscaled < 0 ? -1 : 0};
  return value;
}

static inline udf_decimal udf_decimal_negate(udf_decimal a) {
  udf_decimal negated = {0 - a.low, (int64_t)(~(uint64_t)a.high + (a.low == 0))};
  return negated;
}

// Negative, zero or positive.
int32_t udf_decimal_compare(udf_decimal a, int32_t a_scale, udf_decimal b, int32_t b_scale);

UDF_MUST_USE udf_status udf_decimal_add(udf_context *cx, udf_decimal a, int32_t a_scale,
                                        udf_decimal b, int32_t b_scale, int32_t precision,
                                        int32_t scale, udf_decimal *result);
UDF_MUST_USE udf_status udf_decimal_subtract(udf_context *cx, udf_decimal a, int32_t a_scale,
                                             udf_decimal b, int32_t b_scale, int32_t precision,
                                             int32_t scale, udf_decimal *result);
UDF_MUST_USE udf_status udf_decimal_multiply(udf_context *cx, udf_decimal a, int32_t a_scale,
                                             udf_decimal b, int32_t b_scale, int32_t precision,
                                             int32_t scale, udf_decimal *result);
UDF_MUST_USE udf_status udf_decimal_divide(udf_context *cx, udf_decimal a, int32_t a_scale,
                                           udf_decimal b, int32_t b_scale, int32_t precision,
                                           int32_t scale, udf_decimal *result);
UDF_MUST_USE udf_status udf_decimal_remainder(udf_context *cx, udf_decimal a, int32_t a_scale,
                                              udf_decimal b, int32_t b_scale, int32_t precision,
                                              int32_t scale, udf_decimal *result);

// SQL's `div`: the quotient, truncated.
UDF_MUST_USE udf_status udf_decimal_div(udf_context *cx, udf_decimal a, int32_t a_scale,
                                        udf_decimal b, int32_t b_scale, int64_t *result);

// The same number at another precision and scale.
UDF_MUST_USE udf_status udf_decimal_rescale(udf_context *cx, udf_decimal a, int32_t a_scale,
                                            int32_t precision, int32_t scale, udf_decimal *result);

#endif
