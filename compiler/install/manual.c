// manual.c: writes the man page or the bash completion, from the table of commands.
#include <stdio.h>
#include <string.h>

#include "cli/help.h"

// ---- The man page ----

static void put_roff(const char *text, const char *line_end) {
  fputs("\\&", stdout);
  for (; *text; text++) {
    switch (*text) {
    case '\\': fputs("\\e", stdout); break;
    case '-': fputs("\\-", stdout); break;
    case '\'': fputs("\\(aq", stdout); break;
    case '`': fputs("\\(ga", stdout); break;
    case '\n': fputs(text[1] ? line_end : "", stdout); break;
    default: putchar(*text);
    }
  }
  putchar('\n');
}

static void put_item(const char *term, const char *meaning) {
  fputs(".TP\n.B\n", stdout);
  put_roff(term, "");
  put_roff(meaning, "");
}

static void put_command(Arena *arena, const Command *command) {
  fputs(".SS\n", stdout);
  put_roff(arena_format(arena, "udfc %s %s", command->name, command->synopsis), "");
  put_roff(command->description, "\n.PP\n\\&");
  for (const Option *option = command->options; option && option->name; option++)
    put_item(option_spelling(arena, option), option->help);
  fputs(".PP\n.EX\n", stdout);
  put_roff(command->examples, "\n\\&");
  fputs(".EE\n", stdout);
}

static void put_man_page(Arena *arena) {
  printf(".TH UDFC 1 \"\" \"udfc %s\"\n.SH NAME\nudfc \\- %s\n", udfc_version, udfc_summary);
  puts(".SH SYNOPSIS\n.B udfc\n.I command\n.RI [ option ...]\n.RI [ operand ...]\n.SH COMMANDS");
  for (const Command *const *command = commands; *command; command++) put_command(arena, *command);
  puts(".SH EXIT STATUS");
  put_item("0", "Done.");
  put_item("1", "A fault in the spec, the query, the data or a test.");
  put_item("2", "Wrong usage.");
  puts(".SH ENVIRONMENT");
  put_item("CC", "The C compiler, with any arguments; by default cc.");
  put_item("UDFC_CFLAGS", "More arguments for the C compiler.");
  put_item("UDFC_CACHE", "The folder for compiled code; by default udfc under XDG_CACHE_HOME or "
                         "~/.cache. It is safe to delete.");
  put_item("NO_COLOR", "Turns colour off.");
}

// ---- Completion ----

// Offers an option's choices, and leaves a file or any other value to the shell.
static void put_value_case(Arena *arena, const Option *option) {
  printf("    --%s", option->name);
  if (option->letter) printf(" | -%c", option->letter);
  fputs(") words='", stdout);
  Strings choices = option_choices(arena, option);
  EACH (choice, choices) printf("%s ", *choice);
  puts("' ;;");
}

static void put_command_case(Arena *arena, const Command *command) {
  Options options = command_options(arena, command);
  printf("  %s)\n    case $previous in\n", command->name);
  EACH (option, options) {
    if ((*option)->value) put_value_case(arena, *option);
  }
  fputs("    *) [[ $current == -* ]] && words='", stdout);
  EACH (option, options) printf("--%s ", (*option)->name);
  puts("' ;;\n    esac\n    ;;");
}

static void put_completion(Arena *arena) {
  puts("# Completes udfc's commands and options in bash.\n"
       "_udfc() {\n"
       "  local current=$2 previous=$3 words=\n"
       "  case ${COMP_WORDS[1]} in");
  for (const Command *const *command = commands; *command; command++)
    put_command_case(arena, *command);
  fputs("  esac\n  ((COMP_CWORD == 1)) && words='", stdout);
  for (const Command *const *command = commands; *command; command++)
    printf("%s ", (*command)->name);
  puts("--help --version'\n"
       "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
       "}\n"
       "complete -o default -F _udfc udfc");
}

int main(int argc, char **argv) {
  Arena arena = {0};
  if (argc == 2 && strcmp(argv[1], "completion") == 0)
    put_completion(&arena);
  else
    put_man_page(&arena);
  arena_free(&arena);
  return fflush(stdout) != 0;
}
