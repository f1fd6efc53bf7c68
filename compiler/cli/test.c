// test.c: `udfc test`. Each spec is compiled alone, and each test runs in a context of its own.
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <time.h>

#include "cli/module.h"
#include "cli/report.h"
#include "cli/specs.h"
#include "jit/expand.h"
#include "system/process.h"
#include "udf_test_report.h"
#include "udf_testing.h"

typedef struct TestRun {
  const Arguments *arguments;
  size_t passed, failed;
} TestRun;

static volatile sig_atomic_t interrupted;

static void note_interrupt(int signal) { interrupted = signal; }

static bool is_interrupted(void *user) {
  (void)user;
  return interrupted;
}

static void print_verdict(Arena *arena, const udf_test *test, bool passed) {
  print_coloured(stdout, passed ? COLOUR_GREEN : COLOUR_RED, passed ? "ok" : "FAILED");
  print_visible(stdout, arena_format(arena, " %s:%d: %s\n", test->file, test->line, test->name));
}

static void print_indented(Arena *arena, const char *lines) {
  for (const char *line = lines; *line; line = next_line(line))
    print_visible(stdout, arena_format(arena, "  %.*s\n", (int)strcspn(line, "\n"), line));
}

// Leaves `why` empty if the test passes.
static void run_test(const udf_test *test, Text *why) {
  udf_context cx = {.cancelled = is_interrupted, .stack_limit = process_stack_limit()};
  if (test->run(&cx) != UDF_OK) {
    char text[UDF_ERROR_TEXT_SIZE];
    text_format(why, "%s\n", udf_error_text(&cx, text));
    udf_str details = udf_test_report(&cx);
    text_append(why, details.data, details.size);
  }
  udf_context_drop(&cx);
  if (cx.memory_held != 0)
    text_format(why, "%" PRId64 " bytes were never freed: a bug in an extern function, or in udfc",
                cx.memory_held);
}

static void judge_test(TestRun *run, Arena *arena, const udf_test *test) {
  // The first Ctrl-C says where the test had got to. A second one works even inside extern C.
  struct sigaction catch = {.sa_handler = note_interrupt, .sa_flags = SA_RESETHAND};
  struct sigaction before;
  sigaction(SIGINT, &catch, &before);
  Text why = {.arena = arena};
  run_test(test, &why);
  sigaction(SIGINT, &before, NULL);

  *(why.size ? &run->failed : &run->passed) += 1;
  if (why.size || option_given(run->arguments, "verbose")) print_verdict(arena, test, !why.size);
  print_indented(arena, text_string(&why));
  fflush(stdout);
  if (interrupted) raise(SIGINT);
}

static bool run_suite(TestRun *run, Jit *jit, Text *error) {
  JitTier tier = option_choice(run->arguments, "jit", JIT_AUTO);
  const udf_test_suite *suite = jit_load(jit, tier, error);
  if (!suite) return false;
  const char *filter = option_value(run->arguments, "filter");
  clock_t slow = clock() + CLOCKS_PER_SEC / 4;
  for (size_t i = 0; i < suite->count && !interrupted; i++) {
    const udf_test_suite *faster =
        tier == JIT_AUTO && clock() > slow ? jit_poll_optimised(jit) : NULL;
    const udf_test *test = &(faster ? faster : suite)->tests[i];
    if (!filter || strcasestr(test->name, filter)) judge_test(run, error->arena, test);
  }
  return true;
}

static ExitStatus test_spec(TestRun *run, Compilation *compilation, const char *spec) {
  const GeneratedC *code =
      compilation_add_file(compilation, spec) ? compile_tests(compilation) : NULL;
  if (!code) return report_diagnostics(compilation);
  Text error = {.arena = compilation_arena(compilation)};
  Jit *jit = jit_new(code, "udf_compiled_tests", option_values(run->arguments, "link"));
  bool ran = run_suite(run, jit, &error);
  jit_free(jit);
  return ran ? EXIT_DONE : report_error("%s: %s", spec, text_string(&error));
}

static ExitStatus test_specs(const Arguments *arguments) {
  Strings specs = {0};
  ExitStatus status = specs_find(arguments, &specs);
  if (status != EXIT_DONE) return status;

  TestRun run = {.arguments = arguments};
  CompileOptions options = {.unoptimised = option_given(arguments, "unoptimised")};
  EACH(spec, specs) {
    Compilation *compilation = compilation_new(options);
    if (test_spec(&run, compilation, *spec) != EXIT_DONE) run.failed++;
    compilation_free(compilation);
  }
  const char *filter = option_value(arguments, "filter");
  if (run.passed + run.failed == 0) {
    if (filter) return report_error("no test has `%s` in its name", filter);
    report_note("there are no tests; write one as `test 'name' { assert f(1) = 2; }`");
  }
  printf("%zu passed, %zu failed\n", run.passed, run.failed);
  return run.failed ? EXIT_FAULT : EXIT_DONE;
}

static ExitStatus test(const Arguments *arguments) {
  Strings specs = {0};
  ExitStatus status = specs_find(arguments, &specs);
  return status == EXIT_DONE ? specs_watch(arguments, specs, test_specs) : status;
}

const Command test_command = {
    .name = "test",
    .synopsis = "SPEC.udf|DIR...",
    .summary = "run the tests in specs, and check that their aggregates merge correctly",
    .description =
        "Runs each `test` block and prints those that fail. A folder stands for the .udf files "
        "under it, and a spec that does not compile counts as one failure.\n"
        "Each `expect` over an aggregate runs again with the rows shuffled, split into partial "
        "states, serialised and merged in many orders, as a cluster would.",
    .options =
        (const Option[]){
            {"filter", 'k', "TEXT", "run only the tests with TEXT in their names"},
            {"verbose", 'v', NULL, "list the tests that pass too"},
            JIT_OPTION,
            {"unoptimised", 0, NULL, "turn udfc's own optimisations off, to rule them out"},
            LINK_OPTION,
            WATCH_OPTION,
            {0},
        },
    .examples = "udfc test text.udf\n"
                "udfc test functions/ --jit cc\n"
                "udfc test text.udf --filter unicode --watch\n",
    .run = test,
};
