// test.c: `udfc test`. Each spec is compiled with its imports, and each test runs in a context of
// its own.
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/table.h"
#include "cli/module.h"
#include "cli/report.h"
#include "cli/specs.h"
#include "jit/expand.h"
#include "replay/verdict.h"
#include "system/process.h"
#include "udf_test_report.h"
#include "udf_testing.h"

typedef struct TestRun {
  const Arguments *arguments;
  const ReplayHost *host; // With --on, as is the next.
  Recording *recording;
  Table suites_by_test; // Which spec's suite runs each test, since many may import it.
  Table blamed;         // The aggregates of the current suite that have failed the merge check.
  size_t passed, failed, replayed;
  size_t written; // The tests that have run, apart from those on generated rows.
} TestRun;

// In the order of the values of --on.
#define HOST_NAMES "sqlite|duckdb|postgres|hive|pig|spark|spark-catalog"
static const ReplayHost *const hosts[] = {&replay_sqlite,       &replay_duckdb, &replay_postgres,
                                          &replay_hive,         &replay_pig,    &replay_spark,
                                          &replay_spark_catalog};

static volatile sig_atomic_t interrupted;

static void note_interrupt(int signal) { interrupted = signal; }

static bool is_interrupted(void *user) {
  (void)user;
  return interrupted;
}

static void print_indented(Arena *arena, const char *lines) {
  for (const char *line = lines; *line; line = next_line(line))
    print_visible(stdout, arena_format(arena, "  %.*s\n", (int)strcspn(line, "\n"), line));
}

// `why` is empty for a pass.
static void show_verdict(const TestRun *run, Arena *arena, const char *subject, const char *why) {
  if (*why || option_given(run->arguments, "verbose")) {
    print_coloured(stdout, *why ? COLOUR_RED : COLOUR_GREEN, *why ? "FAILED" : "ok");
    print_visible(stdout, arena_format(arena, " %s\n", subject));
  }
  print_indented(arena, why);
  fflush(stdout);
}

static void count_verdict(TestRun *run, Arena *arena, const char *subject, const char *why) {
  *(*why ? &run->failed : &run->passed) += 1;
  show_verdict(run, arena, subject, why);
}

// Leaves `why` empty if the test passes.
static udf_merge_outcome run_test(const udf_test *test, Recording *recording, Text *why) {
  udf_context cx = {.cancelled = is_interrupted, .stack_limit = process_stack_limit()};
  if ((recording && udf_record_with(&cx, recording_start_test(recording))) || test->run(&cx)) {
    char text[UDF_ERROR_TEXT_SIZE];
    text_format(why, "%s\n", udf_error_text(&cx, text));
    udf_str details = udf_test_report(&cx);
    text_append(why, details.data, details.size);
  }
  const udf_merge_outcome *found = udf_test_merge_outcome(&cx);
  udf_merge_outcome outcome = found ? *found : (udf_merge_outcome){0};
  udf_context_drop(&cx);
  if (cx.memory_held != 0)
    text_format(why, "%" PRId64 " bytes were never freed: a bug in an extern function, or in udfc",
                cx.memory_held);
  return outcome;
}

// Generated rows count only when they show a fault, and one that has not been shown already.
static void report_test(TestRun *run, Arena *arena, const char *subject, const char *why,
                        udf_merge_outcome outcome) {
  bool is_known = outcome.blamed && table_get(&run->blamed, outcome.blamed);
  if (outcome.blamed) table_set(arena, &run->blamed, outcome.blamed, run);
  run->written += !outcome.was_generated;
  if (!outcome.was_generated || (*why && !is_known))
    count_verdict(run, arena, subject, why);
  else if (!*why && outcome.judged_count)
    show_verdict(run, arena, subject, why);
  else if (!*why)
    report_note("%s: it took none of them, so only tests can check its `merge`", subject);
}

static void judge_test(TestRun *run, Arena *arena, const udf_test *test) {
  // The first Ctrl-C says where the test had got to. A second one works even inside extern C.
  struct sigaction catch = {.sa_handler = note_interrupt, .sa_flags = SA_RESETHAND};
  struct sigaction before;
  sigaction(SIGINT, &catch, &before);
  Text why = {.arena = arena};
  udf_merge_outcome outcome = run_test(test, run->recording, &why);
  if (!interrupted) sigaction(SIGINT, &before, NULL);

  report_test(run, arena, arena_format(arena, "%s:%d: %s", test->file, test->line, test->name),
              text_string(&why), outcome);
  if (interrupted) raise(SIGINT);
}

static bool is_first_to_have(TestRun *run, const char *spec, const udf_test *test) {
  Arena *arena = run->arguments->arena;
  char real[PATH_MAX];
  const char *file = realpath(test->file, real) ? real : test->file;
  const char *key = arena_format(arena, "%s:%d:%s", file, test->line, test->name);
  const char *first = table_get(&run->suites_by_test, key);
  if (!first) table_set(arena, &run->suites_by_test, key, (void *)spec);
  return !first || first == spec;
}

static bool run_suite(TestRun *run, const char *spec, Jit *jit, Text *error) {
  JitTier tier = option_choice(run->arguments, "jit", JIT_AUTO);
  const udf_test_suite *suite = jit_load(jit, tier, error);
  if (!suite) return false;
  const char *filter = option_value(run->arguments, "filter");
  run->blamed = (Table){0};
  clock_t slow = clock() + CLOCKS_PER_SEC / 4;
  for (size_t i = 0; i < suite->count && !interrupted; i++) {
    const udf_test_suite *faster =
        tier == JIT_AUTO && clock() > slow ? jit_poll_optimised(jit) : NULL;
    const udf_test *test = &(faster ? faster : suite)->tests[i];
    if ((!filter || strcasestr(test->name, filter)) && is_first_to_have(run, spec, test))
      judge_test(run, error->arena, test);
  }
  return true;
}

static ExitStatus test_spec(TestRun *run, Compilation *compilation, const char *spec) {
  const GeneratedC *code =
      compilation_add_file(compilation, spec) ? compile_tests(compilation) : NULL;
  if (!code) return report_diagnostics(compilation);
  Text error = {.arena = compilation_arena(compilation)};
  Jit *jit = jit_new(code, "udf_compiled_tests", option_values(run->arguments, "link"));
  bool ran = run_suite(run, spec, jit, &error);
  jit_free(jit);
  return ran ? EXIT_DONE : report_error("%s: %s", spec, text_string(&error));
}

static void count_replayed(TestRun *run, Arena *arena, const char *spec,
                           const ReplayVerdict *verdict) {
  const char *subject =
      arena_format(arena, "%s: on %s: %s", spec, run->host->name, verdict->function->signature);
  if (verdict->left_out)
    report_note("%s: %s replayed: %s", subject, verdict->call_count ? "partly" : "not",
                verdict->left_out);
  if (!verdict->call_count) return;
  run->replayed++;
  count_verdict(run, arena,
                arena_format(arena, "%s (%zu call%s)", subject, verdict->call_count,
                             verdict->call_count == 1 ? "" : "s"),
                verdict->failure ? verdict->failure : "");
}

static ExitStatus replay_spec(TestRun *run, Compilation *compilation, const char *spec,
                              Package *package) {
  run->recording = recording_new(package->arena, package->module);
  ExitStatus status = test_spec(run, compilation, spec);
  if (status != EXIT_DONE) return status;
  ReplayVerdicts verdicts = {0};
  if (!replay(package, run->host, run->recording, &verdicts))
    return report_error("%s: %s", spec, text_string(package->error));
  EACH (verdict, verdicts) count_replayed(run, package->arena, spec, verdict);
  return EXIT_DONE;
}

static ExitStatus test_spec_on_host(TestRun *run, Compilation *compilation, const char *spec) {
  OpenPackage open;
  ExitStatus status = package_open(&open, run->arguments, spec);
  if (status == EXIT_DONE) status = replay_spec(run, compilation, spec, &open.package);
  package_close(&open);
  return status;
}

static ExitStatus test_specs(const Arguments *arguments) {
  Strings specs = {0};
  ExitStatus status = specs_find(arguments, &specs);
  if (status != EXIT_DONE) return status;

  int host = option_choice(arguments, "on", -1);
  TestRun run = {.arguments = arguments, .host = host < 0 ? NULL : hosts[host]};
  CompileOptions options = {.unoptimised = option_given(arguments, "unoptimised"),
                            .record_calls = run.host};
  EACH (spec, specs) {
    Compilation *compilation = compilation_new(options);
    if ((run.host ? test_spec_on_host : test_spec)(&run, compilation, *spec) != EXIT_DONE)
      run.failed++;
    compilation_free(compilation);
  }
  const char *filter = option_value(arguments, "filter");
  if (!run.written && !run.failed)
    return filter ? report_error("no test has `%s` in its name", filter)
                  : report_error("there are no tests; write one as "
                                 "`test 'name' { assert f(1) = 2; }`");
  printf("%zu passed, %zu failed\n", run.passed, run.failed);
  if (run.host && !run.replayed && !run.failed)
    return report_error("no call of an exported function was replayed on %s", run.host->name);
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
        "Runs each `test` block of the specs and of their imports, and prints those that fail. A "
        "folder stands for the .udf files under it. A spec that does not compile counts as one "
        "failure, and finding no test is an error.\n"
        "Each `expect` over an aggregate runs again with the rows shuffled, split into partial "
        "states, serialised and merged in many orders, as a cluster would. Every udaf is also "
        "tried in this way on generated rows.\n"
        "With --on, the calls that the tests make to exported functions are then made again on "
        "a real engine, which must give the same answers and errors.",
    .options =
        (const Option[]){
            {"filter", 'k', "TEXT", "run only the tests with TEXT in their names"},
            {"verbose", 'v', NULL, "list the tests that pass too"},
            {"on", 0, HOST_NAMES, "replay the tests' calls on this engine"},
            JIT_OPTION,
            {"unoptimised", 0, NULL, "turn udfc's own optimisations off, to rule them out"},
            LINK_OPTION,
            PACKAGE_OPTIONS,
            WATCH_OPTION,
            {0},
        },
    .examples = "udfc test text.udf\n"
                "udfc test functions/ --jit cc\n"
                "udfc test text.udf --on duckdb\n"
                "udfc test text.udf --filter unicode --watch\n",
    .run = test,
};
