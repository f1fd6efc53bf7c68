// specs.h: the spec files that a command is given.
#ifndef UDFC_SPECS_H
#define UDFC_SPECS_H
#include "cli/command.h"

// The operands, with each folder replaced by the .udf files under it, in order of path. Reports
// it and fails if there is no operand, or one gives no file.
ExitStatus specs_find(const Arguments *arguments, Strings *specs);

// Calls `run` once. With --watch, calls it in a child process, and again whenever one of `specs`,
// or a file that they import, embed or link, changes.
ExitStatus specs_watch(const Arguments *arguments, Strings specs,
                       ExitStatus (*run)(const Arguments *arguments));

#endif
