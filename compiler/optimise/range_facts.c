// What is known of each variable: from all that it is given, and from the latest assignment or
// test.
#include "optimise/ranges.h"

Knowledge *knowledge_of(Ranges *r, const Variable *variable) {
  return ENTRY_FOR(r->o->arena, &r->variables, variable, Knowledge);
}

void learn_range(Ranges *r, const Variable *variable, Range range, Site site) {
  Knowledge *knowledge = knowledge_of(r, variable);
  Fact *fact = NEW(r->o->arena, Fact);
  *fact = (Fact){range, site, knowledge, knowledge->fact};
  knowledge->fact = fact;
  PUSH(r->o->arena, r->facts, fact);
}

void forget_facts_since(Ranges *r, size_t fact_count) {
  for (; r->facts.count > fact_count; r->facts.count--)
    LAST(r->facts)->about->fact = LAST(r->facts)->replaced;
}

Range range_of_variable(Ranges *r, const Node *read) {
  const Knowledge *knowledge = knowledge_of(r, read->variable);
  const Fact *fact = knowledge->fact;
  if (fact && !changes_between(r->o, read, fact->learnt, read->site)) return fact->range;
  Range range = range_of_type(read->type);
  if (knowledge->is_local && !r->has_given_up)
    range.values = interval_intersection(range.values, knowledge->assumed);
  return range;
}

void track_local(Ranges *r, const Variable *variable) {
  Knowledge *knowledge = knowledge_of(r, variable);
  if (knowledge->is_local || variable->kind != VARIABLE_VAR || !type_is_integer(variable->type) ||
      (usage_of(r->o, variable)->change_kinds & ~(unsigned)CHANGE_ASSIGN))
    return;
  *knowledge = (Knowledge){true, no_values, no_values, no_values, false, false, knowledge->fact};
  PUSH(r->o->arena, r->locals, knowledge);
}

// ---- Tests ----

// Narrows what is known of `node`, if it is a variable give or take a literal.
static void limit(Ranges *r, const Node *node, Range bounds, Site site) {
  Node *const *operands = node->operands.items;
  if (node->kind == NODE_CONVERT && type_is_integer(operands[0]->type))
    limit(r, operands[0], bounds, site);
  if (node->kind == NODE_OPERATOR && (node->op == OP_ADD || node->op == OP_SUBTRACT) &&
      LAST(node->operands)->kind == NODE_LITERAL) {
    Wide by = (Wide)LAST(node->operands)->literal->integer * (node->op == OP_ADD ? -1 : 1);
    Interval values = {bounds.values.least + by, bounds.values.greatest + by};
    limit(r, operands[0], range_shifted(bounds, values, by), site);
  }
  if (node->kind != NODE_VARIABLE || changes_between(r->o, node, node->site, site)) return;
  Node later = *node;
  later.site = site;
  Range known = range_of_variable(r, &later);
  Range range = bounds.sized ? bounds : known;
  range.values = interval_intersection(known.values, bounds.values);
  learn_range(r, node->variable, range, site);
}

static void assume_at_most(Ranges *r, const Node *a, const Node *b, Wide gap, Site site) {
  const Range *left = pointer_get(&r->compared, a);
  const Range *right = pointer_get(&r->compared, b);
  if (!left || !right) return;
  limit(r, a, range_shifted(*right, (Interval){INT64_MIN, right->values.greatest - gap}, -gap),
        site);
  limit(r, b, (Range){.values = {left->values.least + gap, INT64_MAX}}, site);
}

void assume_test(Ranges *r, const Node *test, bool holds, Site site) {
  if (test->kind != NODE_OPERATOR || (!holds && test->type->nullable)) return;
  const Node *a = test->operands.items[0];
  const Node *b = LAST(test->operands);
  Operator op = test->op;
  if (op == OP_NOT) assume_test(r, a, !holds, site);
  if (op == (holds ? OP_AND : OP_OR))
    EACH (operand, test->operands) assume_test(r, *operand, holds, site);
  if (op == (holds ? OP_EQUAL : OP_NOT_EQUAL)) {
    assume_at_most(r, a, b, 0, site);
    assume_at_most(r, b, a, 0, site);
  }
  if (op < OP_LESS || op > OP_GREATER_EQUAL) return;
  bool is_strict = (op == OP_LESS || op == OP_GREATER) == holds;
  bool is_ascending = (op <= OP_LESS_EQUAL) == holds;
  assume_at_most(r, is_ascending ? a : b, is_ascending ? b : a, is_strict, site);
}
