// effects.h: what evaluating code may do, besides giving a value.
#ifndef UDFC_OPTIMISE_EFFECTS_H
#define UDFC_OPTIMISE_EFFECTS_H
#include "optimise/tree.h"

typedef enum Effect {
  EFFECT_FAILS = 1,   // Other than by running out of memory or stack, or being cancelled.
  EFFECT_SHOWS = 2,   // It matters how often and in what order it runs: `print`, `rand`, a state.
  EFFECT_CHANGES = 4, // A variable, perhaps only one of its own.
  EFFECT_COSTS = 8,   // More time than remembering its value would.
} Effect;

unsigned effects_of(const Node *node);
unsigned effects_of_body(Body body);

// Whether leaving it out would change nothing but the time.
static inline bool node_is_removable(const Node *node) {
  return !(effects_of(node) & ~(unsigned)EFFECT_COSTS);
}

// How an extern's C function gives its result; see docs/language.md.
bool extern_returns_status(const Instance *instance);

#endif
