// new.c: `udfc new`.
#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

#include "base/embedded.h"
#include "cli/report.h"
#include "system/files.h"

// The starter's files call themselves by this name.
static const char STARTER[] = "starter";

// The name becomes a module's in C, Java and SQL, and stands in the commands that are shown.
static bool is_plain_name(const char *name) {
  const char *end = name;
  while (isalnum((unsigned char)*end) || *end == '_') end++;
  return isalpha((unsigned char)*name) && !*end;
}

static bool write_starter(const char *path, const char *name, Text *error) {
  const char *own_name = arena_format(error->arena, "%s%s", STARTER, strrchr(path, '.'));
  const char *text = text_replace(error->arena, embedded_find(own_name)->text, STARTER, name);
  return file_write(path, text, strlen(text), error);
}

static ExitStatus start_spec(const Arguments *arguments) {
  if (arguments->operands.count != 1) return report_usage(arguments->command, "give one name");
  Arena *arena = arguments->arena;
  const char *given = arguments->operands.items[0];
  size_t ending = path_ends_with(given, ".udf") ? strlen(".udf") : 0;
  const char *stem = arena_copy(arena, given, strlen(given) - ending);
  const char *slash = strrchr(stem, '/');
  const char *name = slash ? slash + 1 : stem;
  if (!is_plain_name(name))
    return report_usage(arguments->command,
                        "a name is a letter and then letters, digits or `_`, unlike `%s`", name);

  const char *spec = arena_format(arena, "%s.udf", stem);
  const char *data = arena_format(arena, "%s.csv", stem);
  struct stat found;
  const char *taken = lstat(spec, &found) == 0 ? spec : lstat(data, &found) == 0 ? data : NULL;
  if (taken) return report_error("%s already exists; choose another name", taken);
  Text error = {.arena = arena};
  if ((slash && !folder_make(arena_copy(arena, stem, (size_t)(name - stem)), 0777, &error)) ||
      !write_starter(spec, name, &error) || !write_starter(data, name, &error))
    return report_error("%s", error.bytes);
  report_note("wrote %s and %s; the spec starts with some commands to try", spec, data);
  return EXIT_DONE;
}

const Command new_command = {
    .name = "new",
    .synopsis = "NAME",
    .summary = "start a spec, with tests and sample data",
    .description = "Writes NAME.udf, with a scalar function, an aggregate, a table function and "
                   "their tests, and NAME.csv to run them on. It never replaces a file.",
    .examples = "udfc new orders\n"
                "udfc new functions/orders\n",
    .run = start_spec,
};
