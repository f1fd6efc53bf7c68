// optimise.h: rewrites the typed tree of one routine, so that natural code lowers to fast code.
//
// The checker's tree is left as it is. The copy gives the same value, and fails exactly when the
// original does, though of two errors it may meet the other first. It has no NODE_BIND,
// NODE_COLLECT or STATEMENT_UNROLLED, and it says which values must be copied rather than borrowed.
#ifndef UDFC_OPTIMISE_H
#define UDFC_OPTIMISE_H
#include "check/check.h"

typedef struct Rewrite {
  const char *rule;
  Span span;
} Rewrite;

// What all routines of a program share.
typedef struct Optimisation {
  Program *program;
  bool is_off; // Only what lowering cannot do without is done.
  LIST(Rewrite) rewrites;
} Optimisation;

// `body` is one of the instance's.
Body optimise_body(Optimisation *all, const Instance *instance, Body body);

// For a function that yields an array's elements: a body that returns the array.
Body optimise_collecting_body(Optimisation *all, const Instance *instance);

const Plan *optimise_plan(Optimisation *all, const Plan *plan);

void note_rewrite(Optimisation *all, const char *rule, Span span);

#endif
