// cc.c: running the system's C compiler.
#include "system/cc.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "system/files.h"

const char cc_blame_udfc[] = "the C compiler failed on generated code. Unless it says that "
                             "something is missing from this machine, that is a bug in udfc";

const char cc_link_flags[] = "-shared -Wl,-Bsymbolic -lm";

// Without -ffp-contract=off, a*b+c could round differently on the two tiers. The vectoriser of
// straight code would load a string's fields as one, which stalls if one has just been stored.
static const char flags[] = "-O3 -ffp-contract=off -DUDF_UNFUSED -fno-math-errno -fPIC -pipe "
                            "-fno-tree-slp-vectorize -fno-semantic-interposition -fno-plt";

static void add_variable(Arena *arena, Strings *command, const char *name) {
  const char *value = getenv(name);
  if (value) process_add_words(arena, command, value);
}

Strings cc_command(Arena *arena, const char *compiler) {
  Strings command = {0};
  if (compiler)
    PUSH(arena, command, compiler);
  else
    add_variable(arena, &command, "CC");
  if (command.count == 0) PUSH(arena, command, "cc");
  process_add_words(arena, &command, flags);
  add_variable(arena, &command, "UDFC_CFLAGS");
  return command;
}

// A shared library is needed again when the result is loaded, perhaps from another folder.
static void add_search_path(Arena *arena, Strings *command, const char *library) {
  char *path = realpath(library, NULL);
  if (!path) return;
  process_add_words(arena, command, "-Xlinker -rpath -Xlinker");
  PUSH(arena, *command, arena_copy(arena, path, (size_t)(strrchr(path, '/') - path) + 1));
  PUSH(arena, *command, arena_copy(arena, path, strlen(path)));
  free(path);
}

void cc_add_links(Arena *arena, Strings *command, Strings link) {
  EACH (item, link) {
    const char *path = *item;
    size_t before = command->count;
    if (path_ends_with(path, ".so") || strstr(path, ".so.")) add_search_path(arena, command, path);
    if (command->count > before) continue;
    bool as_given = path[0] == '/' || (strncmp(path, "-l", 2) == 0 && path[2]);
    PUSH(arena, *command, as_given ? path : path_join(arena, ".", path));
  }
}

static bool run(Strings command, const char *folder, const char *blame, Text *image, Text *error) {
  Arena *arena = error->arena;
  const char *output = path_join(arena, folder, "output");
  PUSH(arena, command, "-o");
  PUSH(arena, command, output);

  Text messages = {.arena = arena};
  switch (process_run(command, &messages, &messages)) {
  case PROCESS_SUCCEEDED: return file_read(output, image, error);
  case PROCESS_FAILED: text_format(error, "%s:\n%s", blame, text_string(&messages)); break;
  case PROCESS_NOT_STARTED:
    text_format(error, "cannot run the C compiler `%s`: %s; install one, or name it in CC",
                command.items[0], strerror(errno));
    break;
  }
  return false;
}

bool cc_compile(Strings command, const char *folder, const char *blame, Text *image, Text *error) {
  PUSH(error->arena, command, "-c");
  return run(command, folder, blame, image, error);
}

bool cc_link(Strings command, const char *folder, const char *blame, Text *image, Text *error) {
  process_add_words(error->arena, &command, cc_link_flags);
  return run(command, folder, blame, image, error);
}
