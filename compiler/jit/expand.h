// expand.h: generated C as one text, which needs no file of udfc's to compile.
#ifndef UDFC_EXPAND_H
#define UDFC_EXPAND_H
#include "base/text.h"
#include "compiler.h"

// Adds the source, with its own header and the runtime's in place of the lines that include them.
// Gives the offset in `out` at which the last of those ends.
size_t expand_includes(Text *out, const GeneratedC *code);

// If `line` is `#include "NAME"` or `#include <NAME>`, gives NAME.
const char *included_name(Arena *arena, const char *line);

// The start of the line after this one, or the text's terminator.
const char *next_line(const char *line);

#endif
