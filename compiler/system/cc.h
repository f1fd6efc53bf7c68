// cc.h: making shared libraries with the system's C compiler.
#ifndef UDFC_CC_H
#define UDFC_CC_H
#include "system/process.h"

// $CC or else cc, with the flags that all of udfc's C needs, then $UDFC_CFLAGS.
Strings cc_command(Arena *arena);

// Adds the values of --link, each as a file or a library and never as another option.
void cc_add_links(Arena *arena, Strings *command, Strings link);

// Runs the command with its output in `folder`, and adds the library's bytes to `image`. Otherwise
// `error` gets `blame` and the compiler's messages, or the reason that it did not start.
bool cc_run(Strings command, const char *folder, const char *blame, Text *image, Text *error);

// The `blame` for code that is all udfc's own.
extern const char cc_blame_udfc[];

#endif
