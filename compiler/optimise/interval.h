// interval.h: the values that an integer may have, and arithmetic on those.
#ifndef UDFC_OPTIMISE_INTERVAL_H
#define UDFC_OPTIMISE_INTERVAL_H
#include "check/typed.h"

// Wide enough for the exact result of any operation on bigints, and aligned as an arena is.
__extension__ typedef __int128 Wide __attribute__((aligned(8)));

// Empty if `least` is the greater.
typedef struct Interval {
  Wide least, greatest;
} Interval;

static const Interval no_values = {INT64_MAX, INT64_MIN};

Interval interval_of_type(const Type *type);
Interval interval_union(Interval a, Interval b);
Interval interval_intersection(Interval a, Interval b);
bool interval_includes(Interval outer, Interval inner);

// Takes each end that has moved out to one of a few stops, so that it cannot move for long.
Interval interval_widened(Interval before, Interval after);

// With no regard for overflow. `type` is that of the operands.
Interval interval_after(Operator op, const Type *type, Interval a, Interval b);

// 1 or 0 if a comparison always has that answer; else -1.
int interval_comparison(Operator op, Interval a, Interval b);

#endif
