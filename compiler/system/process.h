// process.h: runs other programs, never through a shell.
#ifndef UDFC_PROCESS_H
#define UDFC_PROCESS_H
#include <stdbool.h>

#include "base/text.h"

// Adds each word of `line`, such as "ccache gcc -m64", to a command.
void process_add_words(Arena *arena, Strings *command, const char *line);

typedef enum ProcessResult {
  PROCESS_SUCCEEDED,
  PROCESS_FAILED,
  PROCESS_NOT_STARTED // errno says why.
} ProcessResult;

// Finds the program on PATH, runs it with no input and waits for it. What it writes to standard
// output and standard error is added to `output` and `messages`, which may be the same.
ProcessResult process_run(Strings command, Text *output, Text *messages);

#endif
