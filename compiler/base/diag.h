// diag.h: the mistakes found so far, and how they are shown:
//
//   total.udf:2:10: error: unknown name `prise`
//     2 |   return prise * count;
//       |          ^^^^^
//     help: did you mean `price`?
#ifndef UDFC_DIAG_H
#define UDFC_DIAG_H
#include "base/source.h"

typedef struct Diag {
  Arena *arena;
  Span span; // With no source if the mistake has no place.
  const char *message;
  Strings remarks; // Each starts with "help: " or "note: ".
} Diag;

typedef struct Diags {
  Arena *arena;
  LIST(Diag *) all;
} Diags;

PRINTF_LIKE(3) Diag *diag_error(Diags *diags, Span span, const char *format, ...);
__attribute__((format(printf, 3, 0))) Diag *diag_verror(Diags *diags, Span span, const char *format,
                                                        va_list arguments);

// What to do about it, and what else bears on it. Both do nothing for NULL.
PRINTF_LIKE(2) void diag_help(Diag *diag, const char *format, ...);
PRINTF_LIKE(2) void diag_note(Diag *diag, const char *format, ...);

// The mistakes in order of place, each once; start with NULL. Gives NULL after the last.
const Diag *diags_next(const Diags *diags, const Diag *previous);

// Lays out the first few of them.
const char *diags_render(const Diags *diags, bool colour);

#endif
