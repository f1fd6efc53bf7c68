// udf_flagging.h: the checks of udf_checked.h with no branches, so that loops of them vectorise.
// Each gives a flag that is not zero where its namesake fails, and then any result.
#ifndef UDF_FLAGGING_H
#define UDF_FLAGGING_H
#include "udf.h"

static inline uint32_t udf_check_divisor_flag(bool is_zero) { return is_zero; }

static inline uint32_t udf_check_fits_flag(int64_t value, int bits) {
  uint64_t beyond = ((uint64_t)value + ((uint64_t)1 << (bits - 1))) >> bits;
  return (uint32_t)(beyond | beyond >> 32);
}

// A sum has overflowed if its sign is that of neither operand.
#define UDF_DEFINE_FLAGGING(bits)                                                                  \
  static inline uint32_t udf_add_i##bits##_flag(int##bits##_t a, int##bits##_t b,                  \
                                                int##bits##_t *result) {                           \
    *result = (int##bits##_t)((uint##bits##_t)a + (uint##bits##_t)b);                              \
    return (uint32_t)((uint##bits##_t)((a ^ *result) & (b ^ *result)) >> ((bits)-1));              \
  }                                                                                                \
  static inline uint32_t udf_sub_i##bits##_flag(int##bits##_t a, int##bits##_t b,                  \
                                                int##bits##_t *result) {                           \
    *result = (int##bits##_t)((uint##bits##_t)a - (uint##bits##_t)b);                              \
    return (uint32_t)((uint##bits##_t)((a ^ b) & (a ^ *result)) >> ((bits)-1));                    \
  }

UDF_DEFINE_FLAGGING(8)
UDF_DEFINE_FLAGGING(16)
UDF_DEFINE_FLAGGING(32)
UDF_DEFINE_FLAGGING(64)

#define UDF_DEFINE_FLAGGING_PRODUCT(bits)                                                          \
  static inline uint32_t udf_mul_i##bits##_flag(int##bits##_t a, int##bits##_t b,                  \
                                                int##bits##_t *result) {                           \
    *result = (int##bits##_t)((int64_t)a * b);                                                     \
    return udf_check_fits_flag((int64_t)a * b, bits);                                              \
  }

UDF_DEFINE_FLAGGING_PRODUCT(8)
UDF_DEFINE_FLAGGING_PRODUCT(16)
UDF_DEFINE_FLAGGING_PRODUCT(32)

// This one also flags products that are merely near the limit.
static inline uint32_t udf_mul_i64_flag(int64_t a, int64_t b, int64_t *result) {
  double product = (double)a * (double)b;
  *result = (int64_t)((uint64_t)a * (uint64_t)b);
  return (uint32_t)(product > 0x1p62) | (uint32_t)(product < -0x1p62);
}

#endif
