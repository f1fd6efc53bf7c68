// report.h: what commands say on standard error. Control characters are made visible.
#ifndef UDFC_REPORT_H
#define UDFC_REPORT_H
#include <stdio.h>

#include "cli/command.h"
#include "compiler.h"

// True on a terminal, unless NO_COLOR is set or TERM is dumb.
bool wants_colour(FILE *stream);

typedef enum Colour { COLOUR_RED = 31, COLOUR_GREEN = 32 } Colour;
void print_coloured(FILE *stream, Colour colour, const char *text);

// Writes text that may hold a user's bytes, keeping only its line feeds and tabs as they are.
void print_visible(FILE *stream, const char *text);

// "udfc: error: ...". Returns EXIT_FAULT.
PRINTF_LIKE(1) ExitStatus report_error(const char *format, ...);

// The same, followed by a pointer to the command's help, or udfc's for NULL. Returns EXIT_USAGE.
PRINTF_LIKE(2) ExitStatus report_usage(const Command *command, const char *format, ...);

// "udfc: ...", for what is neither a result nor an error.
PRINTF_LIKE(1) void report_note(const char *format, ...);

// The compiler's errors. Returns EXIT_FAULT.
ExitStatus report_diagnostics(Compilation *compilation);

#endif
