// invariance.h: for passes that keep something from one turn of a loop to the next.
#ifndef UDFC_OPTIMISE_INVARIANCE_H
#define UDFC_OPTIMISE_INVARIANCE_H
#include "optimise/usage.h"

// The loops around the point that a walk has reached, the outermost first.
typedef struct Nest {
  Optimiser *o;
  LIST(Statement *) loops;
  PointerMap preludes; // For a loop, the statements to put before it.
} Nest;

// For a Visitor whose pass starts with a Nest. Usages must have been found.
void nest_enter_loop(void *pass, Statement *loop);
bool nest_enter_statement(void *pass, Statement *statement);
void nest_leave_statement(void *pass, Statement *statement);

// The outermost of the loops in all of whose turns `node` has the same value, or NULL. Changes of
// the kinds in `overlooked` do not count.
Statement *outermost_invariant_loop(Nest *nest, const Node *node, unsigned overlooked);

// Declares a `var` just before `loop`, once the walk has left it.
Variable *declare_before(Nest *nest, Statement *loop, const char *name, const Type *type,
                         Node *value);

#endif
