// library_test.c: libudfc as a C program meets it.
#include <dirent.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "../unit/unit.h"
#include "udfc.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define INTEGER(number) ((udfc_value){UDFC_INTEGER, {.integer = (number)}})

static const char spec[] =
    "udf share(n: bigint) -> bigint = 60 div n;\n"
    "udf spin(n: bigint) -> bigint { var i = n; while i != 0 { i ^= 1; } return i; }\n"
    "udaf total(n: bigint) -> bigint {\n"
    "  state t = 0; iterate { t += n; } merge(o) { t += o.t; } terminate { return t; }\n"
    "}\n"
    "udtf upto(n: bigint) -> (i: bigint) { for i in 0..n { yield i; } }\n"
    "test 'right' { print('noise'); assert share(2) = 30; }\n"
    "test 'wrong' { assert share(2) = 31; }\n";

static int compiles = 200;

static udfc_module *compiled(const char *text, const udfc_options *options) {
  const udfc_error *error = NULL;
  udfc_module *module = udfc_compile_text("t.udf", text, strlen(text), options, &error);
  if (!module) fail_msg("%s", error->text);
  return module;
}

static int64_t answer(udfc_call *call, int64_t n) {
  udfc_value result;
  return udfc_call_values(call, &INTEGER(n), 1, &result, NULL) ? result.as.integer : -1;
}

// ---- Arrow: one column of bigints, called n ----

static void keep_schema(struct ArrowSchema *schema) { schema->release = NULL; }
static void keep_array(struct ArrowArray *array) { array->release = NULL; }

static const int64_t numbers[] = {1, 2, 3, 0};
static const void *buffers[] = {NULL, numbers};
static struct ArrowSchema field = {"l", "n", .release = keep_schema}, *fields[] = {&field};
static struct ArrowArray column = {4, .n_buffers = 2, .buffers = buffers, .release = keep_array};
static struct ArrowArray *columns[] = {&column};
static const struct ArrowSchema schema = {"+s", "", .n_children = 1, .children = fields,
                                          .release = keep_schema};

static struct ArrowArray first_rows(int64_t count) {
  return (struct ArrowArray){count,
                             .n_buffers = 1,
                             .n_children = 1,
                             .buffers = buffers,
                             .children = columns,
                             .release = keep_array};
}

static int give_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
  (void)stream;
  *out = schema;
  return 0;
}

static int give_batch(struct ArrowArrayStream *stream, struct ArrowArray *out) {
  int *left = stream->private_data;
  *out = (*left)-- > 0 ? first_rows(3) : (struct ArrowArray){0};
  return 0;
}

static void keep_stream(struct ArrowArrayStream *stream) { stream->release = NULL; }

// Each row's last column, after a space.
static const char *last_column(struct ArrowArrayStream *results) {
  static _Thread_local char text[256];
  int size = 0;
  *text = '\0';
  for (struct ArrowArray batch; results->get_next(results, &batch) == 0 && batch.release;) {
    const int64_t *values = batch.children[batch.n_children - 1]->buffers[1];
    for (int64_t i = 0; i < batch.length; i++)
      size += snprintf(text + size, sizeof text - (size_t)size, " %d", (int)values[i]);
    batch.release(&batch);
  }
  results->release(results);
  return text;
}

// Over two batches of 1, 2 and 3. NULL on an error.
static const char *asked(udfc_module *module, const char *query, const udfc_error **error) {
  struct ArrowArrayStream input = {give_schema, give_batch, NULL, keep_stream, &(int){2}}, results;
  return udfc_query(module, query, &(udfc_table){"t", &input}, 1, &results, error)
             ? last_column(&results)
             : NULL;
}

// ---- Tests ----

static void mistakes_come_with_their_places(void **state) {
  (void)state;
  const char text[] = "udf f(price: int) -> int =\n  prise;";
  const udfc_error *error = NULL;
  assert_null(udfc_compile_text("t.udf", text, strlen(text), NULL, &error));
  assert_int_equal(error->kind, UDFC_ERROR_COMPILE);
  assert_int_equal(error->diagnostic_count, 1);
  assert_int_equal(error->diagnostics[0].line, 2);
  assert_int_equal(error->diagnostics[0].column, 3);
  assert_non_null(strstr(error->text, "^^^^^"));
  udfc_error_free(error);
  assert_null(udfc_compile_file("no such file", NULL, NULL));
}

static void a_call_outlives_its_module_and_its_errors(void **state) {
  (void)state;
  udfc_module *module = compiled(spec, NULL);
  assert_null(udfc_bind(module, "nothing", NULL));
  udfc_call *share = udfc_bind(module, "SHARE", NULL);
  udfc_module_free(module);
  const udfc_error *error = NULL;
  udfc_value result;
  assert_false(udfc_call_values(share, &INTEGER(0), 1, &result, &error));
  assert_int_equal(error->kind, UDFC_ERROR_RUN);
  assert_non_null(strstr(error->text, "t.udf:1:1: error: in share: division by zero\n  1 | udf"));
  udfc_error_free(error);
  assert_false(udfc_call_values(share, &(udfc_value){UDFC_REAL, {.real = 2}}, 1, &result, &error));
  assert_int_equal(error->kind, UDFC_ERROR_ARGUMENT);
  udfc_error_free(error);
  assert_int_equal(answer(share, 4), 15);
  udfc_call_free(share);
}

static void each_kind_of_function_takes_batches(void **state) {
  (void)state;
  static const struct {
    const char *name, *for_each_batch, *at_the_end;
  } cases[] = {{"share", " 60 30 20", ""}, {"total", "", " 8 4"}, {"upto", " 0 0 1 0 1 2", ""}};
  udfc_module *module = compiled(spec, NULL);
  struct ArrowArray batch = first_rows(3);
  struct ArrowArrayStream results;
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    udfc_call *call = udfc_bind(module, cases[i].name, NULL);
    for (int turn = 0; turn < 2; turn++) {
      assert_true(udfc_call_batch(call, &schema, &batch, (uint32_t[]){0, 1, 0}, &results, NULL));
      assert_string_equal(last_column(&results), cases[i].for_each_batch);
    }
    assert_true(udfc_call_end(call, 2, &results, NULL));
    udfc_call_free(call);
    assert_string_equal(last_column(&results), cases[i].at_the_end);
  }
  udfc_module_free(module);
}

static void a_query_reads_a_stream(void **state) {
  (void)state;
  udfc_module *module = compiled(spec, NULL);
  assert_string_equal(asked(module, "SELECT total(n) FROM t GROUP BY n ORDER BY n DESC", NULL),
                      " 6 4 2");
  for (int turn = 0; turn < 2; turn++)
    assert_string_equal(asked(module, "SELECT share(n) FROM t LIMIT 4", NULL), " 60 30 20 60");
  assert_string_equal(asked(module, "SELECT upto(2)", NULL), " 0 1");
  const udfc_error *error = NULL;
  assert_null(asked(module, "SELECT share(n - 3) FROM t", &error));
  assert_int_equal(error->row, 2);
  udfc_error_free(error);
  assert_null(asked(module, "SELECT n FROM other", NULL));
  udfc_module_free(module);
}

static void count_verdict(void *counts, const udfc_test_case *test) {
  ((int *)counts)[test->verdict]++;
}

static void tests_run_and_print_nothing(void **state) {
  (void)state;
  udfc_module *module = compiled(spec, NULL);
  int counts[4] = {0}, usual = dup(STDERR_FILENO);
  FILE *noise = tmpfile();
  dup2(fileno(noise), STDERR_FILENO);
  bool ran = udfc_test(module, &(udfc_tester){.report = count_verdict, .user = counts}, NULL);
  dup2(usual, STDERR_FILENO);
  assert_true(ran);
  assert_memory_equal(counts, ((int[]){1, 1, 1, 0}), sizeof counts);
  assert_int_equal(lseek(fileno(noise), 0, SEEK_END), 0);
  fclose(noise);
  close(usual);
  udfc_module_free(module);
}

static bool after_a_while(void *polls) { return ++*(int *)polls > 10; }

static void an_endless_call_can_be_cancelled(void **state) {
  (void)state;
  udfc_module *module =
      compiled(spec, &(udfc_options){.is_cancelled = after_a_while, .user = &(int){0}});
  udfc_call *spin = udfc_bind(module, "spin", NULL);
  const udfc_error *error = NULL;
  assert_false(udfc_call_values(spin, &INTEGER(2), 1, &(udfc_value){0}, &error));
  assert_int_equal(error->kind, UDFC_ERROR_CANCELLED);
  udfc_error_free(error);
  udfc_call_free(spin);
  udfc_module_free(module);
}

static void a_saved_module_comes_back_unless_it_is_cut_short(void **state) {
  (void)state;
  udfc_module *module = compiled(spec, NULL);
  size_t size = 0;
  char *bytes = udfc_module_save(module, &size, NULL);
  udfc_module_free(module);
  for (size_t cut = 0; cut < size; cut++) assert_null(udfc_module_restore(bytes, cut, NULL, NULL));
  module = udfc_module_restore(bytes, size, NULL, NULL);
  assert_int_equal(udfc_function_count(module), 4);
  udfc_module_free(module);
  free(bytes);
}

// No other run has compiled this text, so it is not in the cache.
static udfc_module *never_seen(void) {
  static int count;
  char text[128];
  snprintf(text, sizeof text, "udf f(n: bigint) -> bigint = n + %d * 0 + %ld * 0 + %d;", getpid(),
           (long)time(NULL), ++count);
  return compiled(text, NULL);
}

static void work_moves_to_cc_and_leaves_no_process(void **state) {
  (void)state;
  for (int waits = 0; waits < 2; waits++) {
    udfc_module *module = never_seen();
    udfc_call *f = udfc_bind(module, "f", NULL);
    int64_t added = answer(f, 0), n = 0;
    time_t deadline = time(NULL) + 120;
    for (; n < 300000 || (waits && udfc_module_tier(module) == UDFC_TIER_TCC); n++) {
      assert_int_equal(answer(f, n), n + added);
      assert_true(n % 4096 || time(NULL) < deadline);
    }
    assert_int_equal(answer(f, n), n + added);
    udfc_call_free(f);
    udfc_module_free(module);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
  }
}

static void *use_modules(void *shared) {
  udfc_call *common = udfc_bind(shared, "share", NULL);
  bool right = true;
  for (int turn = 0; turn < 20; turn++) {
    udfc_module *own = udfc_compile_text("t.udf", spec, strlen(spec), NULL, NULL);
    udfc_call *share = udfc_bind(own, "share", NULL);
    const char *total = asked(shared, "SELECT total(n) FROM t", NULL);
    right &= answer(share, 2) == 30 && answer(common, 3) == 20 && answer(common, 0) == -1 &&
             total && strcmp(total, " 12") == 0;
    udfc_module_free(own);
    udfc_call_free(share);
  }
  udfc_call_free(common);
  return right ? shared : NULL;
}

static void threads_share_modules_and_make_their_own(void **state) {
  (void)state;
  udfc_module *shared = compiled(spec, NULL);
  pthread_t threads[4];
  for (size_t i = 0; i < COUNT_OF(threads); i++)
    assert_int_equal(pthread_create(&threads[i], NULL, use_modules, shared), 0);
  for (size_t i = 0; i < COUNT_OF(threads); i++) {
    void *outcome = NULL;
    pthread_join(threads[i], &outcome);
    assert_non_null(outcome);
  }
  udfc_module_free(shared);
}

static size_t open_descriptors(void) {
  DIR *folder = opendir("/proc/self/fd");
  size_t count = 0;
  while (folder && readdir(folder)) count++;
  if (folder) closedir(folder);
  return count;
}

static void compile_and_call(int turns) {
  for (int turn = 0; turn < turns; turn++) {
    udfc_module *module = compiled(spec, NULL);
    udfc_call *share = udfc_bind(module, "share", NULL);
    assert_int_equal(answer(share, 6), 10);
    udfc_call_free(share);
    udfc_module_free(module);
    assert_null(udfc_compile_text("t.udf", "udf f(", strlen("udf f("), NULL, NULL));
  }
}

static void compiling_leaks_nothing(void **state) {
  (void)state;
  compile_and_call(50);
  size_t bytes = mallinfo2().uordblks + mallinfo2().hblkhd, descriptors = open_descriptors();
  compile_and_call(compiles);
  assert_in_range(mallinfo2().uordblks + mallinfo2().hblkhd, 0, bytes + 2048);
  assert_int_equal(open_descriptors(), descriptors);
}

#ifndef __SANITIZE_ADDRESS__ // It needs terabytes of addresses.
// The exit status is 0 for a module, and 2 for an error that says that memory ran out.
static int compile_within(size_t spare, const char *text) {
  pid_t child = fork();
  if (child == 0) {
    signal(SIGSEGV, SIG_DFL); // cmocka would go on to the other tests.
    alarm(60);
    struct mallinfo2 heap = mallinfo2();
    setrlimit(RLIMIT_DATA, &(struct rlimit){heap.arena + spare, heap.arena + spare});
    const udfc_error *error = NULL;
    bool made = udfc_compile_text("t.udf", text, strlen(text), NULL, &error);
    _exit(made ? 0 : strstr(error->text, "memory") ? 2 : 3);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void running_out_of_memory_is_an_error(void **state) {
  (void)state;
  int status = 2, refusals = -1;
  for (size_t spare = 0; status == 2; spare += 32 * 1024UL, refusals++)
    status = compile_within(spare, spec);
  assert_int_equal(status, 0);
  assert_true(refusals > 10);
}
#endif

int main(int count, char **arguments) {
  if (count > 1) compiles = (int)strtol(arguments[1], NULL, 10);
  const struct CMUnitTest tests[] = {
#ifndef __SANITIZE_ADDRESS__
      cmocka_unit_test(running_out_of_memory_is_an_error),
#endif
      cmocka_unit_test(mistakes_come_with_their_places),
      cmocka_unit_test(a_call_outlives_its_module_and_its_errors),
      cmocka_unit_test(each_kind_of_function_takes_batches),
      cmocka_unit_test(a_query_reads_a_stream),
      cmocka_unit_test(tests_run_and_print_nothing),
      cmocka_unit_test(an_endless_call_can_be_cancelled),
      cmocka_unit_test(a_saved_module_comes_back_unless_it_is_cut_short),
      cmocka_unit_test(compiling_leaks_nothing),
      cmocka_unit_test(work_moves_to_cc_and_leaves_no_process),
      cmocka_unit_test(threads_share_modules_and_make_their_own),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
