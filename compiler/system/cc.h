// cc.h: running the system's C compiler.
#ifndef UDFC_CC_H
#define UDFC_CC_H
#include "system/process.h"

// `compiler`, or for NULL $CC or else cc; the flags that all of udfc's C needs; then $UDFC_CFLAGS.
Strings cc_command(Arena *arena, const char *compiler);

// Adds the values of --link, each as a file or a library and never as another option.
void cc_add_links(Arena *arena, Strings *command, Strings link);

// Completes the command to make an object or a shared library in `folder`, runs it, and adds the
// result's bytes to `image`. Otherwise `error` gets `blame` and the compiler's messages, or the
// reason that it did not start.
bool cc_compile(Strings command, const char *folder, const char *blame, Text *image, Text *error);
bool cc_link(Strings command, const char *folder, const char *blame, Text *image, Text *error);

extern const char cc_link_flags[];

// The `blame` for code that is all udfc's own.
extern const char cc_blame_udfc[];

#endif
