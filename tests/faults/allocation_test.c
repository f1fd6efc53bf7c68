// allocation_test.c: fails each allocation in turn, in the tests of the specs that are named.
// It is linked with no pool, so every buffer that generated code or the runtime takes is one.
#include <stdio.h>
#include <stdlib.h>

#include "suite.h"
#include "system/process.h"

// Each failure means another run, so past the first few hundred only a spread of them is tried.
enum { MOST_RUNS = 300, MOST_POLLS = 20 };

typedef struct Allocator {
  size_t count, failing; // Counting from 1.
  size_t live;
  size_t polls;
} Allocator;

static char **specs;

static void *allocate(void *user, size_t size) {
  Allocator *allocator = user;
  if (++allocator->count == allocator->failing) return NULL;
  allocator->live += size;
  return malloc(size);
}

static void release(void *user, void *block, size_t size) {
  ((Allocator *)user)->live -= size;
  free(block);
}

// Cuts the few long tests short, which tries the path of a cancelled query too.
static bool has_run_long(void *user) { return ++((Allocator *)user)->polls > MOST_POLLS; }

// Gives the number of allocations that were asked for.
static size_t run_failing(const udf_test *test, size_t failing) {
  Allocator allocator = {.failing = failing};
  udf_context cx = {allocate, release, has_run_long, &allocator,
                    .stack_limit = process_stack_limit()};
  bool failed = test->run(&cx);
  udf_context_drop(&cx);
  bool was_refused = failing && allocator.count >= failing;
  // A cursor does without its index, so a test may still reach the answers that it expects.
  bool is_right = !failed || cx.error.kind == UDF_ERROR_CANCELLED ||
                  (was_refused && cx.error.kind == UDF_ERROR_MEMORY);
  if (!is_right || allocator.live)
    fail_msg("%s:%d: with allocation %zu failing, %zu bytes leaked and the error was '%s'",
             test->file, test->line, failing, allocator.live, failed ? cx.error.message : "");
  return allocator.count;
}

static void no_failure_changes_an_answer_or_leaks(void **state) {
  (void)state;
  size_t allocations = 0;
  size_t failures = 0;
  for (char **spec = specs; *spec; spec++) {
    Suite suite = suite_open(*spec, JIT_AUTO);
    for (const udf_test *test = suite.all->tests; test < suite.all->tests + suite.all->count;
         test++) {
      size_t count = run_failing(test, 0);
      for (size_t failing = 1; failing <= count; failures++) {
        run_failing(test, failing);
        failing += failing < MOST_RUNS ? 1 : failing / 16;
      }
      allocations += count;
    }
    suite_close(suite);
  }
  assert_true(failures > 0);
  printf("failed %zu of %zu allocations\n", failures, allocations);
}

int main(int count, char **arguments) {
  (void)count;
  specs = arguments + 1;
  const struct CMUnitTest tests[] = {cmocka_unit_test(no_failure_changes_an_answer_or_leaks)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
