// optimised.c: the fast tier. In the background it runs as a second udfc, which reads the source
// from standard input, writes the library to standard output and fills the cache. That process
// needs nothing from this one, so a run never has to wait for it.
#include "jit/optimised.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "jit/jit.h"
#include "package/bundle.h"
#include "system/cache.h"
#include "system/cc.h"
#include "system/files.h"

// Not -march=native: spelt out, the flags enter the key, and machines can share one cache.
static Strings command_for_this_machine(Arena *arena) {
  Strings command = cc_command(arena, NULL);
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
    process_add_words(arena, &command, "-mavx2 -mbmi -mbmi2 -mpopcnt");
#endif
  return command;
}

static CacheKey key_of(Arena *arena, const char *source) {
  return cache_key(command_for_this_machine(arena), source);
}

bool optimised_find_cached(const char *source, Text *image) {
  return cache_find(key_of(image->arena, source), image);
}

// Runs `command` on `source` and the links, which find the runtime's core headers beside it.
static bool compile(Strings command, const char *source, Strings link, const char *blame,
                    Text *image, Text *error) {
  Arena *arena = error->arena;
  TemporaryFolder folder;
  if (!temporary_folder_make(&folder, error)) return false;
  Bundle files = {.arena = arena};
  PUSH(arena, files.files, bundle_file("generated.c", source));
  if (link.count) bundle_add_runtime(&files, "udf.h");

  PUSH(arena, command, arena_format(arena, "-iquote%s", folder.path));
  PUSH(arena, command, path_join(arena, folder.path, "generated.c"));
  cc_add_links(arena, &command, link);
  bool done = bundle_write(&files, folder.path, error) &&
              cc_link(command, folder.path, blame, image, error);
  temporary_folder_remove(&folder);
  return done;
}

bool optimised_compile(const char *source, Strings link, Text *image, Text *error) {
  Arena *arena = error->arena;
  if (!compile(command_for_this_machine(arena), source, link, cc_blame_udfc, image, error))
    return false;
  if (!link.count) cache_store(key_of(arena, source), image);
  return true;
}

bool optimised_compile_links(Strings link, Strings externs, Text *image, Text *error) {
  Arena *arena = error->arena;
  Strings command = command_for_this_machine(arena);
  PUSH(arena, command, "-Wl,--no-as-needed");
  EACH (name, externs) PUSH(arena, command, arena_format(arena, "-Wl,--undefined=%s", *name));
  return compile(command, "#include \"udf.h\"\n", link,
                 "the C compiler failed on what --link names", image, error);
}

int jit_background_main(void) {
  Arena arena = {0};
  Text source = {.arena = &arena};
  Text image = {.arena = &arena};
  Text ignored = {.arena = &arena};
  bool done = descriptor_read(STDIN_FILENO, &source) &&
              optimised_compile(text_string(&source), (Strings){0}, &image, &ignored) &&
              descriptor_write(STDOUT_FILENO, image.bytes, image.size);
  arena_free(&arena);
  return !done;
}

static void finish(Background *work) {
  if (work->output >= 0) close(work->output);
  work->stage = BACKGROUND_OVER;
}

static void start(Background *work, Arena *arena, const char *source) {
  Strings command = {0};
  process_add_words(arena, &command, "/proc/self/exe " JIT_BACKGROUND_ARGUMENT);
  *work = (Background){BACKGROUND_RUNNING, .child = -1, .output = memory_file("", 0)};
  int input = memory_file(source, strlen(source));
  if (input >= 0) {
    if (work->output >= 0)
      work->child = process_start_detached(arena, command, input, work->output);
    close(input);
  }
  if (work->child < 0) finish(work);
}

bool optimised_poll(Background *work, const char *source, Text *image) {
  if (work->stage == BACKGROUND_IDLE) start(work, image->arena, source);
  if (work->stage != BACKGROUND_RUNNING) return false;
  int status = 0;
  pid_t ended = waitpid(work->child, &status, WNOHANG);
  if (ended == 0) return false;
  bool done = ended > 0 && status == 0 && lseek(work->output, 0, SEEK_SET) == 0 &&
              descriptor_read(work->output, image);
  finish(work);
  return done;
}

void optimised_abandon(Background *work) {
  if (work->stage == BACKGROUND_RUNNING) finish(work);
}
