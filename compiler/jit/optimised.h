// optimised.h: the fast tier, which compiles expanded source with the system's C compiler.
// Each function that succeeds leaves the bytes of a shared library in `image`.
#ifndef UDFC_OPTIMISED_H
#define UDFC_OPTIMISED_H
#include <stdbool.h>

#include "system/cache.h"

// Makes the library from standard input to standard output, both of which must be files.
Strings optimised_command(Arena *arena);

CacheKey optimised_key(Arena *arena, const char *source);
bool optimised_find_cached(const char *source, Text *image);

// Fills the cache too, unless there is anything to link: that may depend on files we do not see.
bool optimised_compile(const char *source, Strings link, Text *image, Text *error);

// A library of the user's --link files alone, which keeps the symbols in `externs`.
bool optimised_compile_links(Strings link, Strings externs, Text *image, Text *error);

#endif
