// help.h: the text of --help.
#ifndef UDFC_HELP_H
#define UDFC_HELP_H
#include "base/text.h"
#include "cli/command.h"

extern const char udfc_summary[];
extern const char udfc_version[];

const char *help_overview(Arena *arena);
const char *help_for(Arena *arena, const Command *command);

// "-o, --output FILE"
const char *option_spelling(Arena *arena, const Option *option);

#endif
