// optimised.c: the fast tier, and its place in the cache.
#include "jit/optimised.h"

#include "package/bundle.h"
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

Strings optimised_command(Arena *arena) {
  Strings command = command_for_this_machine(arena);
  process_add_words(arena, &command, "-x c - -x none -o /proc/self/fd/1");
  process_add_words(arena, &command, cc_link_flags);
  return command;
}

CacheKey optimised_key(Arena *arena, const char *source) {
  return cache_key(command_for_this_machine(arena), source);
}

bool optimised_find_cached(const char *source, Text *image) {
  return cache_find(optimised_key(image->arena, source), image);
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
  if (!link.count) cache_store(optimised_key(arena, source), image);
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
