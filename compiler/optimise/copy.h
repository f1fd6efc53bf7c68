// copy.h: copies of code, each with variables of its own.
#ifndef UDFC_OPTIMISE_COPY_H
#define UDFC_OPTIMISE_COPY_H
#include "optimise/tree.h"

// What changes on the way. All zeros changes nothing but the variables that the code declares.
typedef struct Substitution {
  PointerMap
      values; // A variable to the node that stands for it, or a lambda parameter to a lambda.
  PointerMap blocks; // Each to its copy.
  const Span *span;  // If set, the library's code is put there, so that its errors are.
} Substitution;

void substitute_variable(Optimiser *o, Substitution *with, const Variable *variable, Node *value);

// A read of a variable becomes `value`, which stays known not to be null if the read was.
void replace_read(Optimiser *o, Node *read, const Node *value);

Node *copy_expression(Optimiser *o, Substitution *with, const Node *node);
Node *duplicate(Optimiser *o, const Node *node); // With nothing substituted.
Statement *copy_statement(Optimiser *o, Substitution *with, const Statement *statement);
Body copy_body(Optimiser *o, Substitution *with, Body body);

// A STATEMENT_EXPECT for a copy of the plan. Its values are the plan's own scalar expressions, so
// whatever rewrites them rewrites the plan.
Statement *copy_plan(Optimiser *o, Substitution *with, const Plan *plan);

#endif
