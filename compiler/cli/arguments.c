// arguments.c: reads a command line by a command's description of its options.
#include <getopt.h>
#include <string.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/report.h"

// getopt_long names a long option by this plus its position.
enum { OPERAND = 1, FIRST_LONG_OPTION = 256 };

static const Option help_option = {"help", 'h', NULL, "show this help"};

Options command_options(Arena *arena, const Command *command) {
  Options options = {0};
  for (const Option *option = command->options; option && option->name; option++)
    PUSH(arena, options, option);
  PUSH(arena, options, &help_option);
  return options;
}

Strings option_choices(Arena *arena, const Option *option) {
  Strings choices = {0};
  if (!option->value || !strchr(option->value, '|')) return choices;
  char *rest = arena_format(arena, "%s", option->value);
  while (rest) {
    const char *choice = strsep(&rest, "|");
    PUSH(arena, choices, choice);
  }
  return choices;
}

static int choice_position(Strings choices, const char *value) {
  for (size_t i = 0; i < choices.count; i++)
    if (strcmp(choices.items[i], value) == 0) return (int)i;
  return -1;
}

static struct option *long_options(Arena *arena, Options options) {
  struct option *table = NEW_ARRAY(arena, struct option, options.count + 1);
  for (size_t i = 0; i < options.count; i++) {
    const Option *option = options.items[i];
    table[i] = (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                               FIRST_LONG_OPTION + (int)i};
  }
  return table;
}

static const char *short_options(Arena *arena, Options options) {
  Text letters = {.arena = arena};
  text_put(&letters, "-:"); // Give operands in their place, and leave the messages to us.
  EACH (option, options) {
    if ((*option)->letter)
      text_format(&letters, "%c%s", (*option)->letter, (*option)->value ? ":" : "");
  }
  return letters.bytes;
}

static const Option *option_for(Options options, int code) {
  for (size_t i = 0; i < options.count; i++)
    if (code == FIRST_LONG_OPTION + (int)i || (code && code == options.items[i]->letter))
      return options.items[i];
  return NULL;
}

static void report_bad_option(const Command *command, const Option *option, const char *word) {
  if (option && option->value)
    report_usage(command, "--%s needs a value: --%s %s", option->name, option->name, option->value);
  else if (option)
    report_usage(command, "--%s takes no value", option->name);
  else if (optopt)
    report_usage(command, "`%s` has no option -%c", command->name, optopt);
  else
    report_usage(command, "`%s` has no option %s", command->name, word);
}

static bool add_option(Arguments *arguments, const Option *option, const char *value) {
  Strings choices = option_choices(arguments->arena, option);
  if (choices.count && choice_position(choices, value) < 0) {
    report_usage(arguments->command, "--%s takes %s, not `%s`", option->name, option->value, value);
    return false;
  }
  PUSH(arguments->arena, arguments->options, (GivenOption){option, value ? value : ""});
  return true;
}

bool arguments_parse(Arguments *arguments, int argc, char **argv) {
  Arena *arena = arguments->arena;
  Options options = command_options(arena, arguments->command);
  const char *letters = short_options(arena, options);
  const struct option *names = long_options(arena, options);
  optind = 0;
  for (int code; (code = getopt_long(argc, argv, letters, names, NULL)) != -1;) {
    const Option *option = option_for(options, code);
    if (code == OPERAND) {
      PUSH(arena, arguments->operands, optarg);
    } else if (!option) {
      report_bad_option(arguments->command, option_for(options, optopt), argv[optind - 1]);
      return false;
    } else if (!add_option(arguments, option, optarg)) {
      return false;
    }
  }
  for (int i = optind; i < argc; i++) PUSH(arena, arguments->operands, argv[i]);
  return true;
}

static const GivenOption *last_given(const Arguments *arguments, const char *name) {
  for (size_t i = arguments->options.count; i-- > 0;)
    if (strcmp(arguments->options.items[i].option->name, name) == 0)
      return &arguments->options.items[i];
  return NULL;
}

bool option_given(const Arguments *arguments, const char *name) {
  return last_given(arguments, name) != NULL;
}

const char *option_value(const Arguments *arguments, const char *name) {
  const GivenOption *given = last_given(arguments, name);
  return given ? given->value : NULL;
}

Strings option_values(const Arguments *arguments, const char *name) {
  Strings values = {0};
  for (size_t i = 0; i < arguments->options.count; i++) {
    const GivenOption *given = &arguments->options.items[i];
    if (strcmp(given->option->name, name) == 0) PUSH(arguments->arena, values, given->value);
  }
  return values;
}

int option_choice(const Arguments *arguments, const char *name, int otherwise) {
  const GivenOption *given = last_given(arguments, name);
  if (!given) return otherwise;
  return choice_position(option_choices(arguments->arena, given->option), given->value);
}
