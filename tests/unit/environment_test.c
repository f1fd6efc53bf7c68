// environment_test.c: contexts share a constant as generated code does, and see a refreshed file.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "udf_cache.h"
#include "udf_environment.h"
#include "udf_side_file.h"
#include "udf_string.h"
#include "udf_zone.h"
#include "unit.h"

typedef struct Memo {
  int32_t key;
  udf_string value;
  bool is_ready;
} Memo;

static const udf_field fields[] = {{"key", &udf_type_int, offsetof(Memo, key), 0},
                                   {"value", &udf_type_string, offsetof(Memo, value), 0},
                                   {"is ready", &udf_type_boolean, offsetof(Memo, is_ready), 0}};
static const udf_type memo_type = {.kind = UDF_STRUCT,
                                   .name = "memo",
                                   .size = sizeof(Memo),
                                   .stride = sizeof(Memo),
                                   .field_count = 3,
                                   .fields = fields};

static char folder[] = "/tmp/udfc-environment-XXXXXX";
static const char *const folders[] = {folder};
static const udf_environment_settings settings = {
    .owner = &memo_type, .folders = folders, .folder_count = 1};
static atomic_int times_worked_out;

static void save(const char *text) {
  char path[64];
  char fresh[64];
  (void)snprintf(path, sizeof path, "%s/words", folder);
  (void)snprintf(fresh, sizeof fresh, "%s/fresh", folder);
  if (!text) {
    unlink(path);
    return;
  }
  FILE *file = fopen(fresh, "w");
  assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0 && rename(fresh, path) == 0);
}

typedef struct Task {
  udf_environment *environment;
  udf_context cx;
  Memo memo;
  udf_status status;
} Task;

static void start(Task *task, int32_t key) {
  *task = (Task){.memo.key = key};
  task->environment = udf_environment_open(&task->cx, &settings);
  assert_non_null(task->environment);
  udf_environment_attach(task->environment, &task->cx);
}

static void *evaluate(void *user) {
  Task *task = user;
  task->status = udf_memo_borrow(&task->cx, &memo_type, &task->memo);
  if (task->status || task->memo.is_ready) return NULL;
  times_worked_out++;
  usleep(1000);
  udf_str text;
  task->memo.is_ready = !udf_read_text(&task->cx, UDF_STR("words"), &text) &&
                        !udf_string_set(&task->cx, &task->memo.value, text);
  task->status = udf_memo_share(&task->cx, &memo_type, &task->memo);
  return NULL;
}

// With no text, it must have failed.
static void finish(Task *task, const char *text) {
  assert_int_equal(task->status, text ? UDF_OK : UDF_ERROR);
  if (text) assert_true(udf_str_equal(task->memo.value.text, udf_str_of(text, strlen(text))));
  udf_drop(&task->cx, &memo_type, &task->memo);
  udf_context_drop(&task->cx);
  assert_int_equal(task->cx.memory_held, 0);
  udf_environment_close(task->environment);
}

static void query(int32_t key, const char *text) {
  Task task;
  start(&task, key);
  evaluate(&task);
  finish(&task, text);
}

static void run_a_hundred_tasks(const char *text) {
  static Task tasks[100];
  pthread_t threads[100];
  save(text);
  times_worked_out = 0;
  for (size_t i = 0; i < 100; i++) {
    start(&tasks[i], 0);
    assert_int_equal(pthread_create(&threads[i], NULL, evaluate, &tasks[i]), 0);
  }
  for (size_t i = 0; i < 100; i++) pthread_join(threads[i], NULL);
  for (size_t i = 1; i < 100; i++)
    assert_ptr_equal(tasks[i].memo.value.text.data, tasks[0].memo.value.text.data);
  for (size_t i = 0; i < 100; i++) finish(&tasks[i], text);
}

static void a_hundred_tasks_and_the_next_query_read_one_copy(void **state) {
  (void)state;
  run_a_hundred_tasks("shared");
  query(0, "shared");
  assert_int_equal(times_worked_out, 1);
}

static void each_task_meets_an_error_for_itself(void **state) {
  (void)state;
  run_a_hundred_tasks(NULL);
  assert_int_equal(times_worked_out, 100);
  save("there now");
  query(0, "there now");
}

static void a_refresh_reaches_only_later_queries(void **state) {
  (void)state;
  Task running;
  save("old");
  query(0, "old");
  start(&running, 1);
  save("new");
  query(0, "new");
  evaluate(&running);
  finish(&running, "old");
}

static void old_values_of_a_const_parameter_make_way(void **state) {
  (void)state;
  save("keyed");
  for (int32_t key = 0; key < 100; key++) query(key, "keyed");
  times_worked_out = 0;
  query(99, "keyed");
  assert_int_equal(times_worked_out, 0);
  query(0, "keyed");
  assert_int_equal(times_worked_out, 1);
}

static bool always(void *user) { return user == NULL; }

static void a_task_that_waits_can_be_cancelled(void **state) {
  (void)state;
  Task worker;
  Task waiter;
  save("slow");
  start(&worker, 0);
  start(&waiter, 0);
  waiter.cx.cancelled = always;
  assert_int_equal(udf_memo_borrow(&worker.cx, &memo_type, &worker.memo), UDF_OK);
  pthread_t thread;
  assert_int_equal(pthread_create(&thread, NULL, evaluate, &waiter), 0);
  pthread_join(thread, NULL);
  assert_int_equal(waiter.cx.error.kind, UDF_ERROR_CANCELLED);
  worker.status = udf_memo_share(&worker.cx, &memo_type, &worker.memo);
  finish(&waiter, NULL);
  finish(&worker, NULL);
}

static void a_host_can_supply_the_rules_of_its_zone(void **state) {
  (void)state;
  udf_context cx = {0};
  udf_named_zone tokyo = {0};
  assert_int_equal(udf_named_zone_load(&cx, UDF_STR("Asia/Tokyo"), &tokyo), UDF_OK);
  udf_environment_settings own = {.time_zone = "Not/Installed"};
  assert_null(udf_environment_open(&cx, &own));
  own.zone_file = tokyo.file.text;
  udf_environment *environment = udf_environment_open(&cx, &own);
  udf_named_zone_drop(&cx, &tokyo);
  udf_context_drop(&cx);
  udf_environment_attach(environment, &cx);
  assert_int_equal(udf_zone_offset(cx.surroundings.zone, 0), 9 * 3600);
  udf_environment_close(environment);
}

int main(void) {
  if (!mkdtemp(folder)) return 1;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_hundred_tasks_and_the_next_query_read_one_copy),
      cmocka_unit_test(each_task_meets_an_error_for_itself),
      cmocka_unit_test(a_refresh_reaches_only_later_queries),
      cmocka_unit_test(old_values_of_a_const_parameter_make_way),
      cmocka_unit_test(a_host_can_supply_the_rules_of_its_zone),
      cmocka_unit_test(a_task_that_waits_can_be_cancelled)};
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  save(NULL);
  rmdir(folder);
  return failures;
}
