// udf_quick_numbers.h: reads the numbers that files mostly hold, eight digits at a time.
//
// These may read past the text's end, and give false for anything unusual, which the library's
// parsers then take. With `strict`, so is a leading zero, which would make a guessed column text.
#ifndef UDF_QUICK_NUMBERS_H
#define UDF_QUICK_NUMBERS_H
#include "udf_ascii.h"
#include "udf_integer_text.h"

// The first `count` bytes, 0 to 8 of them, as the values of digits with zeros before them.
static inline uint64_t udf_load_digits(const char *text, size_t count) {
  unsigned half = 32 - 4 * (unsigned)count;
  return (udf_load_u64(text) ^ UDF_EACH_BYTE('0')) << half << half;
}

// The top bit of each byte that is above 9, and perhaps of later bytes.
static inline uint64_t udf_non_digits(uint64_t digits) {
  return (digits | (digits + UDF_EACH_BYTE(0x76))) & UDF_EACH_BYTE(0x80);
}

// Joins neighbouring digits, then pairs, then fours.
static inline uint64_t udf_join_digits(uint64_t digits) {
  digits = (digits * (10 << 8 | 1)) >> 8 & 0x00ff00ff00ff00ff;
  digits = (digits * (100 << 16 | 1)) >> 16 & 0x0000ffff0000ffff;
  return (digits * (10000ULL << 32 | 1)) >> 32;
}

static inline bool udf_quick_integer(udf_str text, bool strict, int64_t *value) {
  size_t negative = text.data[0] == '-', size = text.size - negative;
  const char *digits = text.data + negative;
  uint64_t magnitude;
  if (strict && UDF_UNLIKELY((digits[0] == '0') & (size > 1))) return false;
  if (size - 1 < 8) {
    uint64_t low = udf_load_digits(digits, size);
    if (UDF_UNLIKELY(udf_non_digits(low))) return false;
    magnitude = udf_join_digits(low);
  } else if (size - 1 < 16) {
    uint64_t high = udf_load_digits(digits, size - 8), low = udf_load_digits(digits + size - 8, 8);
    if (UDF_UNLIKELY(udf_non_digits(high) | udf_non_digits(low))) return false;
    magnitude = udf_join_digits(high) * 100000000 + udf_join_digits(low);
  } else {
    return false;
  }
  *value = (int64_t)((magnitude ^ -negative) + negative);
  return true;
}

// The number is `digits` / 10^`scale`, with at most 15 digits.
typedef struct udf_quick_number {
  int64_t digits;
  size_t scale;
  bool negative;
} udf_quick_number;

// Up to seven digits, and perhaps a point and up to eight more.
static inline bool udf_quick_fraction(udf_str text, bool strict, udf_quick_number *number) {
  size_t negative = text.data[0] == '-', size = text.size - negative;
  const char *digits = text.data + negative;
  uint64_t others = udf_non_digits(udf_load_digits(digits, 8));
  size_t whole = (size_t)__builtin_ctzll(others | 1ULL << 63) / 8;
  if (whole > size) whole = size;
  bool has_more = whole < size;
  size_t scale = size - whole - has_more;
  if (UDF_UNLIKELY((whole == 0) | (scale > 8) | (has_more & (digits[whole] != '.')) |
                   (strict & (digits[0] == '0') & (whole > 1))))
    return false;
  uint64_t fraction = udf_load_digits(digits + whole + 1, scale);
  if (UDF_UNLIKELY(udf_non_digits(fraction))) return false;
  uint64_t joined = udf_join_digits(udf_load_digits(digits, whole)) * udf_ten_to[scale] +
                    udf_join_digits(fraction);
  *number = (udf_quick_number){(int64_t)joined, scale, negative};
  return true;
}

// Both operands are exact, so the one division rounds correctly.
static inline bool udf_quick_double(udf_str text, bool strict, double *value) {
  static const double divisors[2][9] = {{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8},
                                        {-1, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7, -1e8}};
  udf_quick_number number;
  if (!udf_quick_fraction(text, strict, &number)) return false;
  *value = (double)number.digits / divisors[number.negative][number.scale];
  return true;
}

static inline bool udf_quick_decimal(udf_str text, bool strict, const udf_type *type,
                                     udf_decimal *value) {
  enum { WORD_DIGITS = 18, WHOLE_DIGITS = 7 };
  udf_quick_number number;
  size_t scale = (size_t)type->scale;
  if (!udf_quick_fraction(text, strict, &number) || number.scale > scale ||
      scale > WORD_DIGITS - WHOLE_DIGITS)
    return false;
  int64_t digits = number.digits * (int64_t)udf_ten_to[scale - number.scale];
  if (type->precision <= WORD_DIGITS && (uint64_t)digits >= udf_ten_to[type->precision])
    return false;
  if (number.negative) digits = -digits;
  *value = (udf_decimal){(uint64_t)digits, -(digits < 0)};
  return true;
}

#endif
