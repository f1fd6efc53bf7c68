// characters.h: which strings never hold more than one character.
#ifndef UDFC_OPTIMISE_CHARACTERS_H
#define UDFC_OPTIMISE_CHARACTERS_H
#include "optimise/tree.h"

// The variables that can be numbers: such strings, arrays of them, and maps with them as keys.
typedef struct Characters {
  Optimiser *o;
  PointerMap variables;
  bool has_changed;
} Characters;

Characters find_characters(Optimiser *o);

bool variable_has_characters(const Characters *c, const Variable *variable);

// For a string.
bool is_character(const Characters *c, Node *node);

// For an array or a map.
bool holds_characters(const Characters *c, Node *node);

#endif
