// Rule: a check that cannot fail is left out, and a comparison whose answer is known is that
// answer.
//
//   for i in 0..size(xs) { xs[i] + (i + 1) }     no check of the index, or of i + 1
//
// Each integer gets an interval, and perhaps a container whose size it stays below. A variable has
// one interval for all that it is ever given, found by going over the code until none grows; an
// assignment or a test tells more, for as long as the variable stays as it is.
#include "optimise/effects.h"
#include "optimise/interval.h"
#include "optimise/operations.h"
#include "optimise/passes.h"
#include "optimise/usage.h"

enum { MOST_ROUNDS = 10, FEW_TURNS = 1 << 16 };

// A bigint that moves by steps this small would take years to go further than COUNTER_REACH.
enum { COUNTER_STEP = 16 };
#define COUNTER_REACH ((Wide)1 << 61)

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

static Range any_of(const Type *type) { return (Range){.values = interval_of_type(type)}; }

// ---- Variables ----

static Knowledge *knowledge_of(Ranges *r, const Variable *variable) {
  return ENTRY_FOR(r->o->arena, &r->variables, variable, Knowledge);
}

static void learn(Ranges *r, const Variable *variable, Range range, Site site) {
  Knowledge *knowledge = knowledge_of(r, variable);
  Fact *fact = NEW(r->o->arena, Fact);
  *fact = (Fact){range, site, knowledge, knowledge->fact};
  knowledge->fact = fact;
  PUSH(r->o->arena, r->facts, fact);
}

static void forget_since(Ranges *r, size_t fact_count) {
  for (; r->facts.count > fact_count; r->facts.count--)
    LAST(r->facts)->about->fact = LAST(r->facts)->replaced;
}

static Range range_of_variable(Ranges *r, const Node *read) {
  const Knowledge *knowledge = knowledge_of(r, read->variable);
  const Fact *fact = knowledge->fact;
  if (fact && !changes_between(r->o, read, fact->learnt, read->site)) return fact->range;
  Range range = any_of(read->type);
  if (knowledge->is_local && !r->has_given_up)
    range.values = interval_intersection(range.values, knowledge->assumed);
  return range;
}

static void declare(Ranges *r, const Variable *variable) {
  Knowledge *knowledge = knowledge_of(r, variable);
  if (knowledge->is_local || variable->kind != VARIABLE_VAR || !type_is_integer(variable->type) ||
      (usage_of(r->o, variable)->change_kinds & ~(unsigned)CHANGE_ASSIGN))
    return;
  *knowledge = (Knowledge){true, no_values, no_values, no_values, false, false, knowledge->fact};
  PUSH(r->o->arena, r->locals, knowledge);
}

// ---- Expressions ----

static Range evaluate(Ranges *r, Node *node);
static void analyse_body(Ranges *r, Body body);

static bool is_within_size(Ranges *r, Range range, const Node *sized, Wide excess, Site site) {
  return range.sized && range.excess <= excess && nodes_match(range.sized, sized) &&
         !shrinks_between(r->o, sized, range.measured, site);
}

static void mark_safe(Ranges *r, Node *node, bool is_safe, const char *rule) {
  if (!r->is_last_round || !is_safe || node->is_safe) return;
  node->is_safe = true;
  fired(r->o, rule, node->span);
}

// Of a literal array or binary, or a constant that is one; else -1.
static int64_t literal_size(const Node *node) {
  if (node->kind == NODE_CALL && node->callee->decl->kind == DECL_CONST)
    node = node->callee->body.items[0]->values.items[0];
  if (node->kind == NODE_LITERAL) return (int64_t)node->literal->bytes.size;
  return node->kind == NODE_ARRAY ? (int64_t)node->operands.count : -1;
}

static Range size_of(const Node *node, Interval values) {
  const Node *sized = node->operands.items[0];
  return (Range){values, node_is_path(sized) ? sized : NULL, 0, node->site};
}

static Range shifted(Range range, Interval values, Wide by) {
  range.values = values;
  range.excess += by;
  return range;
}

static Range either(Range a, Range b) {
  if (a.values.least > a.values.greatest) return b;
  if (b.values.least > b.values.greatest) return a;
  return (Range){.values = interval_union(a.values, b.values)};
}

// Narrows what is known of `node`, if it is a variable give or take a literal.
static void limit(Ranges *r, const Node *node, Range bounds, Site site) {
  Node *const *operands = node->operands.items;
  if (node->kind == NODE_CONVERT && type_is_integer(operands[0]->type))
    limit(r, operands[0], bounds, site);
  if (node->kind == NODE_OPERATOR && (node->op == OP_ADD || node->op == OP_SUBTRACT) &&
      LAST(node->operands)->kind == NODE_LITERAL) {
    Wide by = (Wide)LAST(node->operands)->literal->integer * (node->op == OP_ADD ? -1 : 1);
    Interval values = {bounds.values.least + by, bounds.values.greatest + by};
    limit(r, operands[0], shifted(bounds, values, by), site);
  }
  if (node->kind != NODE_VARIABLE || changes_between(r->o, node, node->site, site)) return;
  Node later = *node;
  later.site = site;
  Range known = range_of_variable(r, &later);
  Range range = bounds.sized ? bounds : known;
  range.values = interval_intersection(known.values, bounds.values);
  learn(r, node->variable, range, site);
}

static void assume_at_most(Ranges *r, const Node *a, const Node *b, Wide gap, Site site) {
  const Range *left = pointer_get(&r->compared, a);
  const Range *right = pointer_get(&r->compared, b);
  if (!left || !right) return;
  limit(r, a, shifted(*right, (Interval){INT64_MIN, right->values.greatest - gap}, -gap), site);
  limit(r, b, (Range){.values = {left->values.least + gap, INT64_MAX}}, site);
}

// Learns from a condition that is true, or else false or null.
static void assume(Ranges *r, const Node *test, bool holds, Site site) {
  if (test->kind != NODE_OPERATOR || (!holds && test->type->nullable)) return;
  const Node *a = test->operands.items[0];
  const Node *b = LAST(test->operands);
  Operator op = test->op;
  if (op == OP_NOT) assume(r, a, !holds, site);
  if (op == (holds ? OP_AND : OP_OR))
    EACH (operand, test->operands) assume(r, *operand, holds, site);
  if (op == (holds ? OP_EQUAL : OP_NOT_EQUAL)) {
    assume_at_most(r, a, b, 0, site);
    assume_at_most(r, b, a, 0, site);
  }
  if (op < OP_LESS || op > OP_GREATER_EQUAL) return;
  bool is_strict = (op == OP_LESS || op == OP_GREATER) == holds;
  bool is_ascending = (op <= OP_LESS_EQUAL) == holds;
  assume_at_most(r, is_ascending ? a : b, is_ascending ? b : a, is_strict, site);
}

static void evaluate_junction(Ranges *r, Node *node) {
  size_t known = r->facts.count;
  EACH (operand, node->operands) {
    evaluate(r, *operand);
    // After a null, `and` goes on too.
    if (!(*operand)->type->nullable) assume(r, *operand, node->op == OP_AND, (*operand)->site);
  }
  forget_since(r, known);
}

static int answer_by_size(Ranges *r, const Node *test, Range left) {
  const Node *size = test->operands.items[1];
  while (size->kind == NODE_CONVERT && type_is_integer(size->operands.items[0]->type))
    size = size->operands.items[0];
  if (size->kind != NODE_SIZE || (test->op != OP_LESS && test->op != OP_GREATER_EQUAL) ||
      !is_within_size(r, left, size->operands.items[0], -1, test->site))
    return -1;
  return test->op == OP_LESS;
}

static void evaluate_comparison(Ranges *r, Node *test, Range a, Range b) {
  Optimiser *o = r->o;
  if (!type_is_integer(test->operands.items[0]->type) || test->op == OP_SAME) return;
  *ENTRY_FOR(o->arena, &r->compared, test->operands.items[0], Range) = a;
  *ENTRY_FOR(o->arena, &r->compared, test->operands.items[1], Range) = b;
  if (!r->is_last_round || test->type->nullable) return;
  int answer = interval_comparison(test->op, a.values, b.values);
  if (answer < 0) answer = answer_by_size(r, test, a);
  if (answer < 0 || !node_is_removable(test)) return;
  fired(o, "known-comparison", test->span);
  Site site = test->site;
  *test = *make_integer(o, test->span, UDF_BOOLEAN, answer);
  test->site = site;
}

static Range evaluate_operator(Ranges *r, Node *node) {
  Range a = evaluate(r, node->operands.items[0]);
  Range b = a;
  for (size_t i = 1; i < node->operands.count; i++) b = evaluate(r, node->operands.items[i]);
  r->last_operand = b.values;
  const Type *type = node->operands.items[0]->type;
  Range any = any_of(node->type);
  if (operator_compares(node->op)) {
    evaluate_comparison(r, node, a, b);
    return any;
  }
  bool divides = node->op >= OP_DIVIDE && node->op <= OP_REMAINDER;
  if (divides && type->kind != UDF_DECIMAL) mark_safe(r, node, b.values.least > 0, "known-divisor");
  if (!type_is_integer(type) || !type_is_integer(node->type)) return any;
  Interval exact = interval_after(node->op, type, a.values, b.values);
  if (!divides && node->op <= OP_MULTIPLY && node->op != OP_BIT_NOT)
    mark_safe(r, node, interval_includes(any.values, exact), "no-overflow");
  Interval values = interval_intersection(exact, any.values);
  if (node->op == OP_ADD) return shifted(a, values, b.values.greatest);
  if (node->op == OP_SUBTRACT) return shifted(a, values, -b.values.least);
  if (node->op == OP_REMAINDER && b.values.least >= 0) return shifted(b, values, -1);
  if (node->op == OP_DIV && a.values.least >= 0 && b.values.least > 0) return shifted(a, values, 0);
  return (Range){.values = values};
}

static Range evaluate_choice(Ranges *r, Node *node) {
  size_t known = r->facts.count;
  Range range = {.values = no_values};
  for (size_t i = 0; i + 1 < node->operands.count; i += 2) {
    Node *test = node->operands.items[i];
    evaluate(r, test);
    size_t before = r->facts.count;
    assume(r, test, true, test->site);
    range = either(range, evaluate(r, node->operands.items[i + 1]));
    forget_since(r, before);
    assume(r, test, false, test->site);
  }
  range = either(range, evaluate(r, LAST(node->operands)));
  forget_since(r, known);
  return range;
}

static Range evaluate_extreme(Ranges *r, Node *node) {
  Range best = evaluate(r, node->operands.items[0]);
  for (size_t i = 1; i < node->operands.count; i++) {
    Range next = evaluate(r, node->operands.items[i]);
    Interval values = interval_union(best.values, next.values);
    bool has_both =
        !node->operands.items[0]->type->nullable && !node->operands.items[i]->type->nullable;
    Interval common = {
        best.values.least > next.values.least ? best.values.least : next.values.least,
        best.values.greatest < next.values.greatest ? best.values.greatest : next.values.greatest};
    if (has_both && node->op == OP_LESS) {
      best = shifted(next.sized ? next : best, (Interval){values.least, common.greatest}, 0);
    } else {
      bool are_alike =
          has_both && best.sized && is_within_size(r, next, best.sized, best.excess, node->site);
      best = are_alike ? best : (Range){0};
      best.values = (Interval){has_both ? common.least : values.least, values.greatest};
    }
  }
  return best;
}

static Range evaluate_conversion(Ranges *r, Node *node) {
  const Type *from = node->operands.items[0]->type;
  Range range = evaluate(r, node->operands.items[0]);
  Range any = any_of(node->type);
  if (!type_is_integer(from)) return any;
  // Of a floating-point number only the sign is of use, for a divisor.
  if (!type_is_integer(node->type))
    return type_is_floating(node->type) ? (Range){.values = range.values} : any;
  bool fits = interval_includes(any.values, range.values);
  if (node->kind == NODE_WRAP) return fits ? range : any;
  mark_safe(r, node, fits && from->kind > node->type->kind, "no-overflow");
  return shifted(range, interval_intersection(range.values, any.values), 0);
}

static Range evaluate_element(Ranges *r, Node *node) {
  const Node *whole = node->operands.items[0];
  evaluate(r, node->operands.items[0]);
  Range index = evaluate(r, node->operands.items[1]);
  int64_t size = literal_size(whole);
  bool is_inside = index.values.greatest < size || is_within_size(r, index, whole, -1, node->site);
  mark_safe(r, node, index.values.least >= 0 && is_inside, "known-index");
  return whole->type->kind == UDF_BINARY ? (Range){.values = {0, UINT8_MAX}} : any_of(node->type);
}

static Range evaluate_other(Ranges *r, Node *node) {
  size_t known = r->facts.count;
  analyse_body(r, node->body);
  Range range = {.values = no_values};
  size_t sure = r->facts.count;
  EACH (operand, node->operands) {
    range = either(range, evaluate(r, *operand));
    forget_since(r, sure);
  }
  forget_since(r, known);
  if (picks_operand(node, 0) || node->kind == NODE_MEMO) return range;
  if (node->kind == NODE_SIZE) {
    int64_t size = literal_size(node->operands.items[0]);
    return size_of(node, size < 0 ? (Interval){0, INT32_MAX} : (Interval){size, size});
  }
  const Operation *operation = operation_for(node_symbol(node));
  Interval values = {operation->least, operation->greatest};
  if (!values.greatest) return any_of(node->type);
  return operation->traits & OPERATION_MEASURES ? size_of(node, values) : (Range){.values = values};
}

static Range evaluate(Ranges *r, Node *node) {
  switch (node->kind) {
  case NODE_NULL: return (Range){.values = no_values};
  case NODE_LITERAL:
    if (!type_is_integer(node->type)) return any_of(node->type);
    return (Range){.values = {node->literal->integer, node->literal->integer}};
  case NODE_VARIABLE:
    return type_is_integer(node->type) ? range_of_variable(r, node) : any_of(node->type);
  case NODE_CHOICE: return evaluate_choice(r, node);
  case NODE_EXTREME: return evaluate_extreme(r, node);
  case NODE_CONVERT:
  case NODE_WRAP: return evaluate_conversion(r, node);
  case NODE_ELEMENT: return evaluate_element(r, node);
  case NODE_OPERATOR:
    if (node->op < OP_AND) return evaluate_operator(r, node);
    evaluate_junction(r, node);
    return any_of(node->type);
  default: return evaluate_other(r, node);
  }
}

// ---- Statements ----

static bool counts(Ranges *r, Knowledge *knowledge, const Variable *variable, const Node *value) {
  if (value->kind != NODE_OPERATOR || (value->op != OP_ADD && value->op != OP_SUBTRACT) ||
      value->type->kind != UDF_BIGINT || value->operands.items[0]->kind != NODE_VARIABLE ||
      value->operands.items[0]->variable != variable)
    return false;
  Interval step = r->last_operand;
  if (!interval_includes((Interval){-COUNTER_STEP, COUNTER_STEP}, step)) return false;
  knowledge->counts_up |= value->op == OP_ADD ? step.greatest > 0 : step.least < 0;
  knowledge->counts_down |= value->op == OP_ADD ? step.least < 0 : step.greatest > 0;
  return true;
}

static void assign(Ranges *r, const Variable *variable, Node *value, Site site) {
  Range range = evaluate(r, value);
  if (!type_is_integer(variable->type)) return;
  Knowledge *knowledge = knowledge_of(r, variable);
  if (knowledge->is_local && !counts(r, knowledge, variable, value))
    knowledge->given = interval_union(knowledge->given, range.values);
  learn(r, variable, range, site);
}

static bool always_leaves(Body body) { return body.count && statement_is_jump(LAST(body)); }

static void analyse_if(Ranges *r, const Statement *statement) {
  size_t lasting = r->facts.count;
  bool all_leave = true;
  for (size_t i = 0; i < statement->bodies.count; i++) {
    Node *test = i < statement->values.count ? statement->values.items[i] : NULL;
    if (test) evaluate(r, test);
    size_t known = r->facts.count;
    if (test) assume(r, test, true, test->site);
    analyse_body(r, statement->bodies.items[i]);
    forget_since(r, known);
    if (test) assume(r, test, false, test->site);
    all_leave &= always_leaves(statement->bodies.items[i]);
    if (all_leave) lasting = r->facts.count;
  }
  forget_since(r, lasting);
}

static void analyse_range(Ranges *r, Statement *loop) {
  Range first = evaluate(r, loop->values.items[0]);
  Range end = evaluate(r, loop->values.items[1]);
  Interval step =
      loop->values.count > 2 ? evaluate(r, loop->values.items[2]).values : (Interval){1, 1};
  Wide gap = !loop->inclusive;
  Range counter = {.values = interval_union(first.values, end.values)};
  if (step.least > 0)
    counter = shifted(end, (Interval){first.values.least, end.values.greatest - gap}, -gap);
  else if (step.greatest < 0)
    counter = shifted(first, (Interval){end.values.least + gap, first.values.greatest}, 0);
  counter.values = interval_intersection(counter.values, (Interval){INT64_MIN, INT64_MAX});
  learn(r, loop->variables.items[0], counter, loop->site);
  if (!r->is_last_round) return;
  const Type *type = loop->variables.items[0]->type;
  bool has_direction = step.least > 0 || step.greatest < 0;
  loop->is_safe |=
      has_direction &&
      interval_includes(interval_of_type(type), interval_after(OP_ADD, type, counter.values, step));
  loop->counts_down = step.greatest < 0;
  loop->is_short |=
      counter.values.least >= -FEW_TURNS &&
      (counter.values.greatest <= FEW_TURNS || (counter.sized && counter.excess <= FEW_TURNS));
}

static void analyse_for(Ranges *r, const Statement *loop) {
  enum { LAST_CODE_POINT = 0x10ffff };
  Node *subject = loop->values.items[0];
  evaluate(r, subject);
  if (node_is_table(subject) || subject->type->kind == UDF_MAP) return;
  if (type_is_bytes(subject->type) && type_is_integer(LAST(loop->variables)->type)) {
    Wide greatest = subject->type->kind == UDF_BINARY ? UINT8_MAX : LAST_CODE_POINT;
    learn(r, LAST(loop->variables), (Range){.values = {0, greatest}}, loop->site);
  }
  Range position = {{0, INT32_MAX}, node_is_path(subject) ? subject : NULL, -1, subject->site};
  if (subject->type->kind == UDF_ARRAY && !node_streams(subject)) position.values.greatest--;
  if (loop->variables.count == 2) learn(r, loop->variables.items[0], position, loop->site);
}

static void analyse_statement(Ranges *r, Statement *statement) {
  Node *const *values = statement->values.items;
  size_t known = r->facts.count;
  switch (statement->kind) {
  case STATEMENT_LET:
    declare(r, statement->variables.items[0]);
    if (statement->values.count)
      assign(r, statement->variables.items[0], values[0], statement->site);
    return;
  case STATEMENT_ASSIGN:
    evaluate(r, values[0]);
    if (values[0]->kind == NODE_VARIABLE)
      assign(r, values[0]->variable, values[1], statement->site);
    else
      evaluate(r, values[1]);
    return;
  case STATEMENT_IF: analyse_if(r, statement); return;
  case STATEMENT_RANGE: analyse_range(r, statement); break;
  case STATEMENT_FOR: analyse_for(r, statement); break;
  case STATEMENT_WHILE:
    evaluate(r, values[0]);
    assume(r, values[0], true, values[0]->site);
    break;
  default:
    for (size_t i = statement->shows_operands; i < statement->values.count; i++)
      evaluate(r, values[i]);
  }
  EACH (body, statement->bodies) analyse_body(r, *body);
  forget_since(r, known);
}

static void analyse_body(Ranges *r, Body body) {
  EACH (statement, body) analyse_statement(r, *statement);
}

// Takes in what a round has found, and says whether that was anything new.
static bool widen(Ranges *r) {
  bool has_grown = false;
  EACH (each, r->locals) {
    Knowledge *local = *each;
    local->given = local->widened = interval_widened(local->widened, local->given);
    Interval found = local->given;
    if (found.least > found.greatest) continue;
    found.least -= local->counts_down ? COUNTER_REACH : 0;
    found.greatest += local->counts_up ? COUNTER_REACH : 0;
    has_grown |= !interval_includes(local->assumed, found);
    local->assumed = found;
  }
  return has_grown;
}

static void run_round(Ranges *r) {
  analyse_body(r, r->o->body);
  forget_since(r, 0);
}

void analyse_ranges(Optimiser *o) {
  find_usages(o);
  Ranges r = {.o = o};
  int round = 0;
  do {
    run_round(&r);
    r.has_given_up = ++round == MOST_ROUNDS;
  } while (!r.has_given_up && widen(&r));
  r.is_last_round = true;
  run_round(&r);
}
