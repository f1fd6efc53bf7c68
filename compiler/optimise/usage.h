// usage.h: where each variable is declared, read and changed.
//
// Everything is numbered in the order of evaluation. Jumps go only forwards, apart from a loop's,
// so whatever can happen between two sites lies between them, or in a loop around the second alone.
#ifndef UDFC_OPTIMISE_USAGE_H
#define UDFC_OPTIMISE_USAGE_H
#include "optimise/tree.h"

typedef enum ChangeKind {
  CHANGE_ASSIGN = 1,
  CHANGE_APPEND = 2, // To a string.
  CHANGE_GROW = 4,
  CHANGE_SHRINK = 8,
  CHANGE_REORDER = 16,
  CHANGE_UNKNOWN = 32, // By a call.
  CHANGE_ANY = 63
} ChangeKind;

typedef struct Change {
  ChangeKind kind;
  const Node *place;
  const Node *value; // If the place is simply given one.
  uint32_t position;
} Change;

typedef struct Usage {
  Statement *declaration; // NULL for what comes from outside.
  Site declared, last_use;
  size_t uses; // With those that change it.
  LIST(Change) changes;
  unsigned change_kinds;
} Usage;

// Sets every site, and forgets what was known before.
void find_usages(Optimiser *o);

Usage *usage_of(Optimiser *o, const Variable *variable);

// How a call changes its operand at `position`, or 0.
ChangeKind change_to_operand(const Node *node, size_t position);

// Whether `path`, a variable or a part of one, may differ at `to` from what it was after `from`.
bool changes_between(Optimiser *o, const Node *path, Site from, Site to);

// Likewise, whether it may have fewer parts.
bool shrinks_between(Optimiser *o, const Node *path, Site from, Site to);

bool changes_within(Optimiser *o, const Node *path, const Statement *statement);

bool resized_within(Optimiser *o, const Node *path, const Statement *statement);

// Whether a state or a `var` parameter changes in this stretch, so that it matters when an error
// comes.
bool changes_what_outlives(Optimiser *o, Site from, Site to);

// Whether what lies at `site` is repeated by `loop`.
bool site_is_in(Site site, const Statement *loop);

#endif
