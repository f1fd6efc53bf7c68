// positions.h: the library's functions that count characters, and their quicker forms.
#ifndef UDFC_OPTIMISE_POSITIONS_H
#define UDFC_OPTIMISE_POSITIONS_H
#include "optimise/tree.h"

typedef struct Positional {
  const char *symbol;
  size_t subject;      // Which operand is the string.
  const char *flagged; // Also takes whether that is all ASCII.
  const char *with_cursor;
} Positional;

// NULL for any other node.
const Positional *positional_call(const Node *node);

// The string that a chain of `substr`, `trim` and their like starts from.
const Node *node_past_slices(const Node *node);

// Makes a call one of another function of the library, which takes `more` as well.
void redirect_call(Optimiser *o, Node *call, const char *name, Nodes more);

#endif
