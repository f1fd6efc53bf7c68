// format_layout.h: what the formatter's two steps share.
//
// The first step walks the tree and says what may stand before each token: nothing, a space or a
// new line. The second prints the tokens in order and chooses among the new lines. Since neither
// rebuilds text from the tree, no token or comment can be lost.
#ifndef UDFC_FORMAT_LAYOUT_H
#define UDFC_FORMAT_LAYOUT_H
#include "syntax/parse.h"

// When a token starts a line. Those in the middle depend on whether a stretch of tokens fits.
typedef enum Break {
  BREAK_NEVER,
  BREAK_IF_IT_HELPS, // The tokens from here to `last` fit only on a new line.
  BREAK_TO_FILL,     // The tokens from here to `last` do not fit.
  BREAK_TOGETHER,    // The tokens from `anchor` to `last` do not fit.
  BREAK_ALWAYS,
} Break;

// What stands before a token. Tokens are given by their positions.
typedef struct Gap {
  bool is_tight; // No space.
  Break when;
  size_t anchor, last;
  int levels; // A new line is indented this much further than the line that holds `anchor`.
} Gap;

// A gap for each token.
Gap *format_gaps(Arena *arena, const SpecFile *file, Tokens tokens);

const char *format_print(Arena *arena, const SpecFile *file, Tokens tokens, const Gap *gaps);

#endif
