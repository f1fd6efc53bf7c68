// The runtime uses the vectors of the processor where it has them, so the other way is tested here.
#undef __SSE2__
#include "udf_lanes.h"

#include <stdlib.h>

#include "seeded.h"
#include "udf_search.h"
#include "unit.h"

// In a block of exactly its size, so that a sanitizer sees any read past the end.
static udf_str random_text(uint64_t *seed, size_t size, const char *alphabet) {
  char *bytes = malloc(size + !size);
  for (size_t i = 0; i < size; i++) bytes[i] = alphabet[seeded_below(seed, strlen(alphabet))];
  return udf_str_of(bytes, size);
}

static void portable_lanes_mark_just_the_matching_bytes(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int round = 0; round < 10000; round++) {
    udf_str text = random_text(&seed, UDF_LANES, "\1\x1f !\x7f\x80\x81\xbf\xc0\xff");
    uint8_t kept = (uint8_t)(0xff << seeded_below(&seed, 8));
    uint8_t wanted = (uint8_t)text.data[0] & kept;
    uint32_t expected = 0;
    for (size_t i = 0; i < UDF_LANES; i++)
      expected |= (uint32_t)(((uint8_t)text.data[i] & kept) == wanted) << i;
    assert_int_equal(udf_lanes_like(text.data, kept, wanted), expected);
    free((char *)text.data);
  }
}

static void searching_and_counting_agree_with_memmem(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (size_t round = 0; round < 30000; round++) {
    udf_str text = random_text(&seed, round % 300, "abc");
    udf_str part = random_text(&seed, 1 + seeded_below(&seed, 6), "abc");
    int64_t count = 0;
    for (size_t at = 0;; count++) {
      const char *found = memmem(text.data + at, text.size - at, part.data, part.size);
      assert_int_equal(udf_find(text, part, (int64_t)at), found ? found - text.data : -1);
      if (!found) break;
      at = (size_t)(found - text.data) + part.size;
    }
    assert_int_equal(udf_count_occurrences(text, part), count);
    uint64_t places = 0;
    for (size_t at = 0; at < text.size; at++) places |= (uint64_t)(text.data[at] == 'a') << at % 64;
    if (text.size < 64) assert_int_equal(udf_byte_places(text, 'a'), places);
    int64_t end = (int64_t)seeded_below(&seed, text.size + 2);
    int64_t last = -1;
    for (int64_t at = -1; (at = udf_find(text, part, at + 1)) >= 0 && at < end;) last = at;
    assert_int_equal(udf_find_last(text, part, end), last);
    free((char *)text.data);
    free((char *)part.data);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(portable_lanes_mark_just_the_matching_bytes),
                                     cmocka_unit_test(searching_and_counting_agree_with_memmem)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
