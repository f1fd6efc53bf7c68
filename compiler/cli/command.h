// command.h: how a command describes itself, and what it is given when it runs.
// Parsing, --help, the man page and shell completion all come from these descriptions.
#ifndef UDFC_COMMAND_H
#define UDFC_COMMAND_H
#include <stdbool.h>

#include "base/arena.h"

typedef enum ExitStatus { EXIT_DONE, EXIT_FAULT, EXIT_USAGE } ExitStatus;

typedef struct Option {
  const char *name;
  char letter; // 0 if it has no short form.
  // NULL for a flag; else a placeholder such as "FILE", or the choices, as in "auto|tcc|cc".
  const char *value;
  const char *help;
} Option;

typedef struct Arguments Arguments;

typedef struct Command {
  const char *name;
  const char *synopsis;    // "[SPEC.udf...] QUERY"
  const char *summary;     // Half a line, in lower case, for the list of commands.
  const char *description; // Sentences. Help wraps them, and a line feed starts a paragraph.
  const Option *options;   // Ends with {0}. May be NULL.
  const char *examples;    // Command lines, each ending in a line feed.
  ExitStatus (*run)(const Arguments *arguments);
} Command;

// In commands.c, in the order that help lists them, ending with NULL.
extern const Command *const commands[];

typedef struct GivenOption {
  const Option *option;
  const char *value;
} GivenOption;

struct Arguments {
  Arena *arena; // Lasts as long as the command runs.
  const Command *command;
  Strings operands;
  LIST(GivenOption) options;
};

// Fails after printing what is wrong. argv[0] is the command's name. Every command takes --help.
bool arguments_parse(Arguments *arguments, int argc, char **argv);

// These take an option's long name.
bool option_given(const Arguments *arguments, const char *name);
const char *option_value(const Arguments *arguments, const char *name); // The last one, or NULL.
Strings option_values(const Arguments *arguments, const char *name);
// The position of the option's value among its choices, or `otherwise` if it was not given.
int option_choice(const Arguments *arguments, const char *name, int otherwise);
// A command's options, then --help.
typedef LIST(const Option *) Options;
Options command_options(Arena *arena, const Command *command);
// The choices of an option, or none if it takes any value.
Strings option_choices(Arena *arena, const Option *option);

// Options that several commands share.
#define JIT_OPTION                                                                                 \
  { "jit", 0, "auto|tcc|cc", "compile with libtcc, with cc, or with both as suits (the default)" }
#define LINK_OPTION                                                                                \
  { "link", 0, "FILE", "a C source, object or library, or -lNAME, for extern functions; repeats" }
#define WATCH_OPTION                                                                               \
  { "watch", 0, NULL, "run again whenever a spec changes" }

#endif
