// ranges.h: what the parts of the range analysis share; ranges.c states its rules.
#ifndef UDFC_OPTIMISE_RANGES_H
#define UDFC_OPTIMISE_RANGES_H
#include "optimise/interval.h"
#include "optimise/usage.h"

typedef struct Range {
  Interval values;
  // If set, the value is at most `excess` more than the size that `sized` had at `measured`.
  const Node *sized;
  Wide excess;
  Site measured;
} Range;

typedef struct Fact {
  Range range;
  Site learnt;
  struct Knowledge *about;
  struct Fact *replaced;
} Fact;

typedef struct Knowledge {
  bool is_local;           // Whatever it is given, this pass sees.
  Interval given, widened; // Apart from counting.
  Interval assumed;
  bool counts_up, counts_down;
  Fact *fact;
} Knowledge;

typedef struct Ranges {
  Optimiser *o;
  PointerMap variables, compared;
  LIST(Knowledge *) locals;
  LIST(Fact *) facts;
  Interval last_operand; // Of the operator that was evaluated last.
  bool is_last_round, has_given_up;
} Ranges;

static inline Range range_of_type(const Type *type) {
  return (Range){.values = interval_of_type(type)};
}

// The same bound, for a value that is `by` greater.
static inline Range range_shifted(Range range, Interval values, Wide by) {
  range.values = values;
  range.excess += by;
  return range;
}

// ---- range_facts.c ----

Knowledge *knowledge_of(Ranges *r, const Variable *variable);
void track_local(Ranges *r, const Variable *variable);
void learn_range(Ranges *r, const Variable *variable, Range range, Site site);
void forget_facts_since(Ranges *r, size_t fact_count);
Range range_of_variable(Ranges *r, const Node *read);

// Learns from a condition that is true, or else false or null.
void assume_test(Ranges *r, const Node *test, bool holds, Site site);

// ---- range_expressions.c, ranges.c ----

// In the last round these also mark the checks that cannot fail.
Range range_of(Ranges *r, Node *node);
void analyse_body(Ranges *r, Body body);

#endif
