// call_test.c: what a host's call may hold in memory.
#include "udf_call.h"

#include <stdlib.h>

#include "udf_memory.h"
#include "unit.h"

enum { GIGABYTE = 1 << 30, MOST_BLOCKS = 8 };

// Nothing is written to the large blocks, so they need not be large.
static void *allocate_little(void *user, size_t size) {
  (void)user;
  return malloc(size < GIGABYTE ? size : 1);
}

static size_t gigabytes_granted(const udf_type *state) {
  udf_context cx = {.allocate = allocate_little};
  udf_function function = {.result = &udf_type_int, .state = state};
  udf_call call;
  assert_false(udf_call_open(&cx, &call, &function, 0));
  void *blocks[MOST_BLOCKS];
  size_t count = 0;
  for (; count < MOST_BLOCKS; count++) {
    blocks[count] = udf_allocate(&cx, GIGABYTE);
    if (!blocks[count]) break;
  }
  if (count < MOST_BLOCKS) assert_non_null(strstr(cx.error.message, "the memory limit is"));
  for (size_t i = 0; i < count; i++) udf_release(&cx, blocks[i], GIGABYTE);
  udf_call_close(&cx, &call);
  udf_context_drop(&cx);
  return count;
}

static void only_a_state_may_pass_the_limit(void **state) {
  (void)state;
  assert_int_equal(gigabytes_granted(NULL), 3);
  assert_int_equal(gigabytes_granted(&udf_type_string), MOST_BLOCKS);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(only_a_state_may_pass_the_limit)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
