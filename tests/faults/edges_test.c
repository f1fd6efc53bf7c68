// edges_test.c: no function of the library breaks on the values that library_edges.py gives it.
#include <stdio.h>

#include "../fuzz/fuzz.h"
#include "../unit/unit.h"

// Past this, a function of many arguments gets a spread of their combinations.
enum { MOST_TURNS = 3000 };

static const char *spec;

static bool always(void *user) {
  (void)user;
  return true;
}

// False once there are no more combinations.
static bool call_once(udf_context *cx, const udf_function *function, int32_t turn) {
  udf_string text = {0};
  bool has_text = false;
  bool failed = function->call(cx, NULL, (const void *[]){&turn}, &text, &has_text);
  if (!failed && has_text && !is_text(text.text))
    fail_msg("%s(%d) gave a string that is not UTF-8", function->name, turn);
  udf_string_drop(cx, &text);
  return !failed || strcmp(cx->error.message, "no more") != 0;
}

static void each_call_gives_a_value_or_an_error(void **state) {
  (void)state;
  const udf_module *module = load_module(spec);
  size_t calls = 0;
  for (size_t i = 0; i < module->function_count; i++) {
    udf_context cx = {.memory_limit = 1 << 20, .cancelled = always};
    for (int32_t turn = 0; call_once(&cx, module->functions[i], turn); calls++)
      turn += 1 + (turn / MOST_TURNS * 5);
    close_context(&cx);
  }
  assert_true(calls > module->function_count);
  printf("%zu calls of %zu signatures\n", calls, module->function_count);
}

int main(int count, char **arguments) {
  spec = arguments[count - 1];
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_call_gives_a_value_or_an_error)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
