// Loading C on both tiers, and the cache under the faults that it can meet.
#include "jit/jit.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "jit/quick.h"
#include "system/cache.h"
#include "system/files.h"
#include "unit.h"

typedef struct Fixture {
  Arena arena;
  Text error;
  TemporaryFolder folder;
  const char *cache;
  GeneratedC code;
  Strings link;
} Fixture;

static const char answer_source[] =
    "#include \"udf_string.h\"\n"
    "double cbrt(double);\n"
    "int64_t answer(void) {\n"
    "  udf_context cx = {0};\n"
    "  udf_string text = {0};\n"
    "  if (udf_string_set(&cx, &text, UDF_STR(\"twelve bytes\"))) return INT64_MIN;\n"
    "  uint64_t size = (uint64_t)(double)text.text.size + udf_type_int.size;\n"
    "  udf_string_drop(&cx, &text);\n"
    "  udf_context_drop(&cx);\n"
    "  return (int64_t)size + (int64_t)(cbrt(17576) + 0.5);\n"
    "}\n";

static int set_up(void **state) {
  Fixture *f = calloc(1, sizeof *f);
  f->error.arena = &f->arena;
  assert_true(temporary_folder_make(&f->folder, &f->error));
  f->cache = path_join(&f->arena, f->folder.path, "cache");
  f->code = (GeneratedC){.module = "m", .source = answer_source};
  PUSH(&f->arena, f->code.externs, "cbrt");
  setenv("UDFC_CACHE", f->cache, 1);
  unsetenv("CC");
  *state = f;
  return 0;
}

static int tear_down(void **state) {
  Fixture *f = *state;
  temporary_folder_remove(&f->folder);
  arena_free(&f->arena);
  free(f);
  return 0;
}

static int64_t call(const void *answer) { return ((int64_t(*)(void))answer)(); }

// Checks the answer, and says whether it came from cc.
static bool answers_optimised(Fixture *f, JitTier tier) {
  Jit *jit = jit_new(&f->code, "answer", f->link);
  const void *answer = jit_load(jit, tier, &f->error);
  assert_string_equal(text_string(&f->error), "");
  assert_int_equal(call(answer), 42);
  bool optimised = jit_is_optimised(jit);
  jit_free(jit);
  return optimised;
}

static void assert_refused(Fixture *f, JitTier tier, const char *words) {
  Text error = {.arena = &f->arena};
  Jit *jit = jit_new(&f->code, "answer", f->link);
  assert_null(jit_load(jit, tier, &error));
  jit_free(jit);
  if (!strstr(text_string(&error), words)) fail_msg("no `%s` in: %s", words, text_string(&error));
}

static const char *put_file(Fixture *f, const char *name, const char *text) {
  const char *path = path_join(&f->arena, f->folder.path, name);
  assert_true(file_write(path, text, strlen(text), &f->error));
  return path;
}

static Strings cache_files(Fixture *f) {
  Strings paths = {0};
  glob_t found = {0};
  glob(path_join(&f->arena, f->cache, "*"), 0, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; i++)
    PUSH(&f->arena, paths, arena_format(&f->arena, "%s", found.gl_pathv[i]));
  globfree(&found);
  return paths;
}

static const char *only_entry(Fixture *f) {
  Strings paths = cache_files(f);
  assert_int_equal(paths.count, 1);
  return paths.items ? paths.items[0] : "";
}

static void libtcc_needs_no_system_compiler(void **state) {
  setenv("CC", "no-such-compiler", 1);
  if (quick_tier_exists)
    assert_false(answers_optimised(*state, JIT_AUTO));
  else
    assert_refused(*state, JIT_TCC, "built without libtcc");
  assert_refused(*state, JIT_CC, "cannot run the C compiler `no-such-compiler`");
}

static void a_cache_hit_does_not_start_cc(void **state) {
  Fixture *f = *state;
  assert_true(answers_optimised(f, JIT_CC));
  const char *path = arena_format(&f->arena, "%s", getenv("PATH"));
  setenv("PATH", "/nonexistent", 1);
  bool hit = answers_optimised(f, JIT_AUTO);
  setenv("PATH", path, 1);
  assert_true(hit);
}

static void a_damaged_entry_is_replaced(void **state) {
  Fixture *f = *state;
  assert_true(answers_optimised(f, JIT_CC));
  Text whole = {.arena = &f->arena};
  assert_true(file_read(only_entry(f), &whole, &f->error));
  const size_t sizes[] = {0, 5, whole.size / 2, whole.size};
  whole.bytes[whole.size / 3] ^= 1;
  for (size_t i = 0; i < COUNT_OF(sizes); i++) {
    assert_true(file_write(only_entry(f), whole.bytes, sizes[i], &f->error));
    assert_int_equal(answers_optimised(f, JIT_AUTO), !quick_tier_exists);
    assert_true(answers_optimised(f, JIT_CC));
    assert_true(answers_optimised(f, JIT_AUTO));
  }
}

static void an_entry_is_private_and_tied_to_its_key(void **state) {
  Fixture *f = *state;
  Text image = {.arena = &f->arena};
  text_put(&image, "code");
  cache_store((CacheKey){1, 0}, &image);
  struct stat status;
  assert_int_equal(stat(f->cache, &status), 0);
  assert_int_equal(status.st_mode & 0777, 0700);
  assert_int_equal(stat(only_entry(f), &status), 0);
  assert_int_equal(status.st_mode & 0777, 0600);

  const char *other = arena_format(&f->arena, "%s/%032d.udfc", f->cache, 2);
  assert_int_equal(link(only_entry(f), other), 0);
  assert_true(cache_find((CacheKey){1, 0}, &(Text){.arena = &f->arena}));
  assert_false(cache_find((CacheKey){2, 0}, &(Text){.arena = &f->arena}));
}

static void a_folder_that_others_can_write_is_not_used(void **state) {
  Fixture *f = *state;
  Text image = {.arena = &f->arena};
  text_put(&image, "code");
  cache_store((CacheKey){1, 0}, &image);
  assert_int_equal(chmod(f->cache, 0770), 0);
  assert_false(cache_find((CacheKey){1, 0}, &(Text){.arena = &f->arena}));
  assert_true(answers_optimised(f, JIT_CC));
  assert_int_equal(cache_files(f).count, 1);
}

static void a_cache_that_cannot_be_made_costs_only_time(void **state) {
  Fixture *f = *state;
  setenv("UDFC_CACHE", path_join(&f->arena, put_file(f, "file", ""), "cache"), 1);
  assert_true(answers_optimised(f, JIT_CC));
}

static void old_entries_make_way_and_other_files_stay(void **state) {
  Fixture *f = *state;
  assert_true(folder_make(f->cache, 0700, &f->error));
  const char *notes = put_file(f, "cache/notes.txt", "mine");
  const char *oldest = NULL;
  for (int age = 1; age <= CACHE_ENTRY_LIMIT; age++) {
    oldest = put_file(f, arena_format(&f->arena, "cache/%032d.udfc.7.tmp", age), "");
    struct timespec times[2] = {{.tv_sec = 9999 - age}, {.tv_sec = 9999 - age}};
    assert_int_equal(utimensat(AT_FDCWD, oldest, times, 0), 0);
  }
  Text image = {.arena = &f->arena};
  text_put(&image, "code");
  cache_store((CacheKey){1, 0}, &image);
  assert_int_equal(cache_files(f).count, CACHE_ENTRY_LIMIT + 1);
  assert_int_not_equal(access(oldest, F_OK), 0);

  assert_int_equal(truncate(put_file(f, "cache/ffffffffffffffffffffffffffffffff.udfc", ""),
                            CACHE_BYTE_LIMIT + 1),
                   0);
  cache_store((CacheKey){2, 0}, &image);
  assert_in_range(cache_files(f).count, 1, 3);
  assert_int_equal(access(notes, F_OK), 0);
}

static void background_code_arrives_while_the_first_still_runs(void **state) {
  Fixture *f = *state;
  Jit *jit = jit_new(&f->code, "answer", f->link);
  const void *first = jit_load(jit, JIT_AUTO, &f->error);
  const void *second = NULL;
  for (int tries = 0; tries < 6000 && !second; tries++) {
    second = jit_poll_optimised(jit);
    usleep(10000);
  }
  assert_non_null(second);
  assert_int_equal(call(first) + call(second), 84);
  jit_free(jit);
}

static void abandoned_work_races_into_the_cache(void **state) {
  Fixture *f = *state;
  for (int runs = 0; runs < 3; runs++) {
    Jit *jit = jit_new(&f->code, "answer", f->link);
    jit_poll_optimised(jit);
    jit_free(jit);
  }
  while (wait(NULL) > 0) continue;
  assert_int_equal(cache_files(f).count, 1);
  assert_true(answers_optimised(f, JIT_AUTO));
}

static void a_failing_compiler_in_the_background_is_no_error(void **state) {
  Fixture *f = *state;
  setenv("CC", "false", 1);
  Jit *jit = jit_new(&f->code, "answer", f->link);
  assert_null(jit_poll_optimised(jit));
  siginfo_t ended;
  waitid(P_ALL, 0, &ended, WEXITED | WNOWAIT);
  assert_null(jit_poll_optimised(jit));
  assert_null(jit_poll_optimised(jit));
  jit_free(jit);
}

static void bad_generated_code_is_called_our_bug(void **state) {
  Fixture *f = *state;
  f->code.source = "int answer(void) { return undeclared; }\n";
  assert_refused(f, JIT_AUTO, "bug in udfc");
  assert_refused(f, JIT_CC, "bug in udfc");
}

// libc has a `step` too, and the user's must win.
static void externs_come_from_linked_files(void **state) {
  Fixture *f = *state;
  f->code.source = "int step(int), mine(void);\nlong answer(void) { return step(mine()); }\n";
  PUSH(&f->arena, f->code.externs, "step");
  PUSH(&f->arena, f->code.externs, "mine");
  assert_refused(f, JIT_AUTO, "`mine`; name its source or library with --link");

  PUSH(&f->arena, f->link,
       put_file(f, "it's $(mine); .c",
                "#include \"udf_string.h\"\n"
                "int step(int n) { return n + 1; }\n"
                "int mine(void) { return 40 + (int)udf_utf8_valid_size(UDF_STR(\"a\")); }\n"));
  assert_true(answers_optimised(f, JIT_AUTO));
  if (quick_tier_exists) assert_false(answers_optimised(f, JIT_TCC));
  assert_int_equal(cache_files(f).count, 0);

  PUSH(&f->arena, f->link, put_file(f, "broken.c", "int broken("));
  assert_refused(f, JIT_AUTO, "failed on what --link names");
}

int main(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], JIT_BACKGROUND_ARGUMENT) == 0) return jit_background_main();
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
  const struct CMUnitTest tests[] = {
      TEST(libtcc_needs_no_system_compiler),
      TEST(a_cache_hit_does_not_start_cc),
      TEST(a_damaged_entry_is_replaced),
      TEST(an_entry_is_private_and_tied_to_its_key),
      TEST(a_folder_that_others_can_write_is_not_used),
      TEST(a_cache_that_cannot_be_made_costs_only_time),
      TEST(old_entries_make_way_and_other_files_stay),
      TEST(background_code_arrives_while_the_first_still_runs),
      TEST(abandoned_work_races_into_the_cache),
      TEST(a_failing_compiler_in_the_background_is_no_error),
      TEST(bad_generated_code_is_called_our_bug),
      TEST(externs_come_from_linked_files),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
