#include "optimise/interval.h"

static Wide lesser(Wide a, Wide b) { return a < b ? a : b; }
static Wide greater(Wide a, Wide b) { return a > b ? a : b; }
static bool is_empty(Interval a) { return a.least > a.greatest; }

Interval interval_of_type(const Type *type) {
  if (type->kind == UDF_BOOLEAN) return (Interval){0, 1};
  Wide half = (Wide)1 << ((type_is_integer(type) ? type_bits(type) : 64) - 1);
  return (Interval){-half, half - 1};
}

Interval interval_union(Interval a, Interval b) {
  if (is_empty(a) || is_empty(b)) return is_empty(a) ? b : a;
  return (Interval){lesser(a.least, b.least), greater(a.greatest, b.greatest)};
}

Interval interval_intersection(Interval a, Interval b) {
  Interval both = {greater(a.least, b.least), lesser(a.greatest, b.greatest)};
  return is_empty(both) ? no_values : both;
}

bool interval_includes(Interval outer, Interval inner) {
  return is_empty(inner) || (outer.least <= inner.least && inner.greatest <= outer.greatest);
}

static Wide next_stop(Wide magnitude) {
  static const int bits[] = {0, 1, 8, 21, 32, 58};
  for (size_t i = 0; i < COUNT_OF(bits); i++)
    if (magnitude < (Wide)1 << bits[i]) return ((Wide)1 << bits[i]) - 1;
  return (Wide)1 << 63;
}

Interval interval_widened(Interval before, Interval after) {
  if (is_empty(before)) return after;
  return (Interval){after.least < before.least ? -next_stop(-after.least) : before.least,
                    after.greatest > before.greatest ? next_stop(after.greatest) : before.greatest};
}

static Interval spanning(Wide a, Wide b, Wide c, Wide d) {
  return (Interval){lesser(lesser(a, b), lesser(c, d)), greater(greater(a, b), greater(c, d))};
}

static Wide all_ones_above(Wide value) {
  Wide ones = 0;
  while (ones < value) ones = 2 * ones + 1;
  return ones;
}

static Interval after_bit_operator(Operator op, const Type *type, Interval a, Interval b) {
  Interval any = interval_of_type(type);
  bool are_positive = a.least >= 0 && b.least >= 0;
  if (op == OP_BIT_AND && (a.least >= 0 || b.least >= 0))
    return (Interval){0, lesser(a.least >= 0 ? a.greatest : any.greatest,
                                b.least >= 0 ? b.greatest : any.greatest)};
  if (op <= OP_BIT_XOR)
    return are_positive ? (Interval){0, all_ones_above(greater(a.greatest, b.greatest))} : any;
  if (b.least < 0 || b.greatest >= type_bits(type))
    return op != OP_SHIFT_LEFT && a.least >= 0 ? (Interval){0, a.greatest} : any;
  if (op == OP_SHIFT_LEFT) {
    Interval shifted = {0, a.greatest * ((Wide)1 << b.greatest)};
    return are_positive && interval_includes(any, shifted) ? shifted : any;
  }
  if (op == OP_SHIFT_RIGHT_UNSIGNED && a.least < 0)
    return b.least ? (Interval){0, (2 * any.greatest + 1) >> b.least} : any;
  return spanning(a.least >> b.least, a.least >> b.greatest, a.greatest >> b.least,
                  a.greatest >> b.greatest);
}

Interval interval_after(Operator op, const Type *type, Interval a, Interval b) {
  if (is_empty(a) || is_empty(b)) return no_values;
  Wide largest_divisor = greater(greater(b.greatest, -b.least), 1);
  switch (op) {
  case OP_NEGATE: return (Interval){-a.greatest, -a.least};
  case OP_ADD: return (Interval){a.least + b.least, a.greatest + b.greatest};
  case OP_SUBTRACT: return (Interval){a.least - b.greatest, a.greatest - b.least};
  case OP_MULTIPLY:
    return spanning(a.least * b.least, a.least * b.greatest, a.greatest * b.least,
                    a.greatest * b.greatest);
  case OP_DIV:
    if (b.least <= 0)
      return spanning(a.least, a.greatest, b.least ? -a.least : 0, b.least ? -a.greatest : 0);
    return spanning(a.least / b.least, a.least / b.greatest, a.greatest / b.least,
                    a.greatest / b.greatest);
  case OP_REMAINDER:
    return (Interval){greater(lesser(a.least, 0), 1 - largest_divisor),
                      lesser(greater(a.greatest, 0), largest_divisor - 1)};
  default: break;
  }
  bool is_bitwise = op >= OP_BIT_AND && op <= OP_SHIFT_RIGHT_UNSIGNED;
  return is_bitwise ? after_bit_operator(op, type, a, b) : interval_of_type(type);
}

int interval_comparison(Operator op, Interval a, Interval b) {
  if (is_empty(a) || is_empty(b)) return -1;
  switch (op) {
  case OP_LESS: return a.greatest < b.least ? 1 : a.least >= b.greatest ? 0 : -1;
  case OP_LESS_EQUAL: return a.greatest <= b.least ? 1 : a.least > b.greatest ? 0 : -1;
  case OP_GREATER: return interval_comparison(OP_LESS, b, a);
  case OP_GREATER_EQUAL: return interval_comparison(OP_LESS_EQUAL, b, a);
  default: break;
  }
  if (a.least == b.greatest && a.greatest == b.least) return op != OP_NOT_EQUAL;
  return is_empty(interval_intersection(a, b)) ? op == OP_NOT_EQUAL : -1;
}
