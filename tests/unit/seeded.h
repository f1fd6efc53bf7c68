// seeded.h: random numbers that are the same on every run, for property tests.
#ifndef UDFC_SEEDED_H
#define UDFC_SEEDED_H
#include <stdint.h>

#include "udf_random.h"

static inline uint64_t seeded_below(uint64_t *seed, uint64_t limit) {
  return udf_random_next(seed) % limit;
}

// As likely to be short as long.
static inline uint64_t seeded_any_width(uint64_t *seed) {
  uint64_t bits = udf_random_next(seed);
  return bits >> seeded_below(seed, 64);
}

#endif
