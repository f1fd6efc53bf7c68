// stack_test.c: with a context's default limit, endless recursion is an error on a small stack.
#include <pthread.h>

#include "jit/quick.h"
#include "suite.h"

enum { STACK_BYTES = 256 * 1024 };

typedef struct Run {
  const udf_test *test;
  udf_context cx;
  udf_status status;
} Run;

static void *run_here(void *argument) {
  Run *run = argument;
  run->status = run->test->run(&run->cx);
  udf_context_drop(&run->cx);
  return NULL;
}

static void recursion_stops_in_time(JitTier tier) {
  Suite suite = suite_open("tests/faults/endless.udf", tier);
  pthread_attr_t small;
  pthread_attr_init(&small);
  assert_false(pthread_attr_setstacksize(&small, STACK_BYTES));
  for (size_t i = 0; i < suite.all->count; i++) {
    Run run = {.test = &suite.all->tests[i]};
    pthread_t thread = 0;
    assert_false(pthread_create(&thread, &small, run_here, &run));
    pthread_join(thread, NULL);
    if (!run.status || run.cx.error.kind != UDF_ERROR_STACK)
      fail_msg("%s: %s", run.test->name, run.cx.error.message);
    assert_int_equal(run.cx.memory_held, 0);
  }
  pthread_attr_destroy(&small);
  suite_close(suite);
}

static void on_the_first_tier(void **state) {
  (void)state;
  recursion_stops_in_time(quick_tier_exists ? JIT_TCC : JIT_CC);
}

static void on_the_optimised_tier(void **state) {
  (void)state;
  recursion_stops_in_time(JIT_CC);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(on_the_first_tier),
                                     cmocka_unit_test(on_the_optimised_tier)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
