// process.h: runs other programs, never through a shell.
#ifndef UDFC_PROCESS_H
#define UDFC_PROCESS_H
#include <stdbool.h>
#include <sys/types.h>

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

// Starts a program in a session of its own, so that it can outlive this one and its terminal. It
// is given only these descriptors, as standard input, standard output and PROCESS_HELD_DESCRIPTOR;
// the last may be -1. SIGHUP is blocked until it is ready for that. Returns its id, or -1.
enum { PROCESS_HELD_DESCRIPTOR = 3 };
pid_t process_start_detached(Arena *arena, Strings command, int input, int output, int held);

// What recursion may use: half of the main thread's stack, which leaves room for the C that the
// deepest call makes.
size_t process_stack_limit(void);

#endif
