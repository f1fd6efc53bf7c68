// main.c: finds the command and runs it.
#include <errno.h>
#include <string.h>

#include "cli/help.h"
#include "cli/report.h"
#include "jit/jit.h"
#include "system/files.h"

static bool is_any(const char *word, const char *name, const char *option, const char *letter) {
  return strcmp(word, name) == 0 || strcmp(word, option) == 0 || strcmp(word, letter) == 0;
}

static const Command *find_command(const char *name) {
  for (const Command *const *command = commands; *command; command++)
    if (strcmp((*command)->name, name) == 0) return *command;
  if (path_ends_with(name, ".udf") || strchr(name, ' '))
    report_usage(NULL, "a command comes first, as in `udfc run SPEC.udf QUERY`");
  else
    report_usage(NULL, "there is no command `%s`", name);
  return NULL;
}

static ExitStatus show_help(Arena *arena, const char *topic) {
  const Command *command = topic ? find_command(topic) : NULL;
  if (topic && !command) return EXIT_USAGE;
  fputs(command ? help_for(arena, command) : help_overview(arena), stdout);
  return EXIT_DONE;
}

static ExitStatus dispatch(Arena *arena, int argc, char **argv) {
  if (argc < 2) {
    fputs(help_overview(arena), stderr);
    return EXIT_USAGE;
  }
  if (is_any(argv[1], "help", "--help", "-h")) return show_help(arena, argv[2]);
  if (is_any(argv[1], "version", "--version", "-V")) {
    printf("udfc %s\n", udfc_version);
    return EXIT_DONE;
  }
  Arguments arguments = {.arena = arena, .command = find_command(argv[1])};
  if (!arguments.command || !arguments_parse(&arguments, argc - 1, argv + 1)) return EXIT_USAGE;
  if (option_given(&arguments, "help")) return show_help(arena, argv[1]);
  return arguments.command->run(&arguments);
}

int main(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], JIT_BACKGROUND_ARGUMENT) == 0) return jit_background_main();
  Arena arena = {0};
  ExitStatus status = dispatch(&arena, argc, argv);
  if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_DONE)
    status = report_error("cannot write to standard output: %s", strerror(errno));
  arena_free(&arena);
  return (int)status;
}
