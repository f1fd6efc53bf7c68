// udf_bytes16.h: sixteen bytes at a time, in whatever vectors the processor has.
#ifndef UDF_BYTES16_H
#define UDF_BYTES16_H
#include "udf_string.h"

// For a function whose constant arguments, or whose caller's instruction set, make it fast.
#define UDF_INLINED static inline __attribute__((always_inline))

// Arithmetic and comparisons work on each byte; a comparison gives all ones where it holds.
typedef signed char udf_bytes16 __attribute__((vector_size(16)));
typedef uint64_t udf_words2 __attribute__((vector_size(16)));

static inline udf_bytes16 udf_bytes16_load(const char *from) {
  udf_bytes16 bytes;
  memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

static inline void udf_bytes16_store(char *to, udf_bytes16 bytes) {
  memcpy(to, &bytes, sizeof bytes);
}

static inline udf_bytes16 udf_bytes16_of(char byte) { return (udf_bytes16){0} + (signed char)byte; }

#ifdef __SSE2__
#include <emmintrin.h>

// The top bit of each byte.
static inline unsigned udf_bytes16_tops(udf_bytes16 bytes) {
  return (unsigned)_mm_movemask_epi8((__m128i)bytes);
}

#else

static inline unsigned udf_bytes16_tops(udf_bytes16 bytes) {
  udf_words2 gathered = ((udf_words2)bytes & 0x8080808080808080) * 0x0002040810204081 >> 56;
  return (unsigned)(gathered[0] | gathered[1] << 8);
}

#endif

// The position of the first byte whose top bit is set, or 16.
static inline unsigned udf_bytes16_first(udf_bytes16 bytes) {
  return (unsigned)__builtin_ctz(udf_bytes16_tops(bytes) | 1U << 16);
}

static inline bool udf_bytes16_any(udf_bytes16 bytes) { return udf_bytes16_tops(bytes); }

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "words are read with their low byte first");

#endif
