// report.c: what commands say on standard error.
#include "cli/report.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

bool wants_colour(FILE *stream) {
  const char *no_colour = getenv("NO_COLOR");
  const char *terminal = getenv("TERM");
  return isatty(fileno(stream)) && !(no_colour && *no_colour) &&
         !(terminal && strcmp(terminal, "dumb") == 0);
}

void print_coloured(FILE *stream, Colour colour, const char *text) {
  if (wants_colour(stream))
    fprintf(stream, "\033[1;%dm%s\033[0m", (int)colour, text);
  else
    fputs(text, stream);
}

void print_visible(FILE *stream, const char *text) {
  Arena arena = {0};
  Text visible = {.arena = &arena};
  while (*text) {
    size_t size = strcspn(text, "\n\t");
    size_t spaces = strspn(text + size, "\n\t");
    text_put_visible(&visible, text, size);
    text_append(&visible, text + size, spaces);
    text += size + spaces;
  }
  fputs(text_string(&visible), stream);
  arena_free(&arena);
}

__attribute__((format(printf, 2, 0))) static void report(bool is_error, const char *format,
                                                         va_list arguments) {
  Arena arena = {0};
  const char *message = arena_vformat(&arena, format, arguments);
  fflush(stdout);
  fputs("udfc: ", stderr);
  if (is_error) print_coloured(stderr, COLOUR_RED, "error: ");
  print_visible(stderr, message);
  if (!*message || message[strlen(message) - 1] != '\n') fputc('\n', stderr);
  arena_free(&arena);
}

ExitStatus report_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(true, format, arguments);
  va_end(arguments);
  return EXIT_FAULT;
}

ExitStatus report_usage(const Command *command, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(true, format, arguments);
  va_end(arguments);
  if (command)
    fprintf(stderr, "usage: udfc %s %s\n`udfc %s --help` lists the options, with examples.\n",
            command->name, command->synopsis, command->name);
  else
    fputs("`udfc --help` lists the commands.\n", stderr);
  return EXIT_USAGE;
}

void report_note(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(false, format, arguments);
  va_end(arguments);
}

ExitStatus report_diagnostics(Compilation *compilation) {
  fflush(stdout);
  fputs(compilation_errors(compilation, wants_colour(stderr)), stderr);
  return EXIT_FAULT;
}
