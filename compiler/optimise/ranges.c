// Rule: a check that cannot fail is left out, and a comparison whose answer is known is that
// answer.
//
//   for i in 0..size(xs) { xs[i] + (i + 1) }     no check of the index, or of i + 1
//
// Each integer gets an interval, and perhaps a container whose size it stays below. A variable has
// one interval for all that it is ever given, found by going over the code until none grows; an
// assignment or a test tells more, for as long as the variable stays as it is.
#include "optimise/ranges.h"

#include "optimise/passes.h"

enum { MOST_ROUNDS = 10, FEW_TURNS = 1 << 16 };

// A bigint that moves by steps this small would take years to go further than COUNTER_REACH.
enum { COUNTER_STEP = 16 };
#define COUNTER_REACH ((Wide)1 << 61)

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
  Range range = range_of(r, value);
  if (!type_is_integer(variable->type)) return;
  Knowledge *knowledge = knowledge_of(r, variable);
  if (knowledge->is_local && !counts(r, knowledge, variable, value))
    knowledge->given = interval_union(knowledge->given, range.values);
  learn_range(r, variable, range, site);
}

static bool always_leaves(Body body) { return body.count && statement_is_jump(LAST(body)); }

static void analyse_if(Ranges *r, const Statement *statement) {
  size_t lasting = r->facts.count;
  bool all_leave = true;
  for (size_t i = 0; i < statement->bodies.count; i++) {
    Node *test = i < statement->values.count ? statement->values.items[i] : NULL;
    if (test) range_of(r, test);
    size_t known = r->facts.count;
    if (test) assume_test(r, test, true, test->site);
    analyse_body(r, statement->bodies.items[i]);
    forget_facts_since(r, known);
    if (test) assume_test(r, test, false, test->site);
    all_leave &= always_leaves(statement->bodies.items[i]);
    if (all_leave) lasting = r->facts.count;
  }
  forget_facts_since(r, lasting);
}

static void analyse_range(Ranges *r, Statement *loop) {
  Range first = range_of(r, loop->values.items[0]);
  Range end = range_of(r, loop->values.items[1]);
  Interval step =
      loop->values.count > 2 ? range_of(r, loop->values.items[2]).values : (Interval){1, 1};
  Wide gap = !loop->inclusive;
  Range counter = {.values = interval_union(first.values, end.values)};
  if (step.least > 0)
    counter = range_shifted(end, (Interval){first.values.least, end.values.greatest - gap}, -gap);
  else if (step.greatest < 0)
    counter = range_shifted(first, (Interval){end.values.least + gap, first.values.greatest}, 0);
  counter.values = interval_intersection(counter.values, (Interval){INT64_MIN, INT64_MAX});
  learn_range(r, loop->variables.items[0], counter, loop->site);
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
  range_of(r, subject);
  if (node_is_table(subject) || subject->type->kind == UDF_MAP) return;
  if (type_is_bytes(subject->type) && type_is_integer(LAST(loop->variables)->type)) {
    Wide greatest = subject->type->kind == UDF_BINARY ? UINT8_MAX : LAST_CODE_POINT;
    learn_range(r, LAST(loop->variables), (Range){.values = {0, greatest}}, loop->site);
  }
  Range position = {{0, INT32_MAX}, node_is_path(subject) ? subject : NULL, -1, subject->site};
  if (subject->type->kind == UDF_ARRAY && !node_streams(subject)) position.values.greatest--;
  if (loop->variables.count == 2) learn_range(r, loop->variables.items[0], position, loop->site);
}

static void analyse_statement(Ranges *r, Statement *statement) {
  Node *const *values = statement->values.items;
  size_t known = r->facts.count;
  switch (statement->kind) {
  case STATEMENT_LET:
    track_local(r, statement->variables.items[0]);
    if (statement->values.count)
      assign(r, statement->variables.items[0], values[0], statement->site);
    return;
  case STATEMENT_ASSIGN:
    range_of(r, values[0]);
    if (values[0]->kind == NODE_VARIABLE)
      assign(r, values[0]->variable, values[1], statement->site);
    else
      range_of(r, values[1]);
    return;
  case STATEMENT_IF: analyse_if(r, statement); return;
  case STATEMENT_RANGE: analyse_range(r, statement); break;
  case STATEMENT_FOR: analyse_for(r, statement); break;
  case STATEMENT_WHILE:
    range_of(r, values[0]);
    assume_test(r, values[0], true, values[0]->site);
    break;
  default:
    for (size_t i = statement->shows_operands; i < statement->values.count; i++)
      range_of(r, values[i]);
  }
  EACH (body, statement->bodies) analyse_body(r, *body);
  forget_facts_since(r, known);
}

void analyse_body(Ranges *r, Body body) {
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
  forget_facts_since(r, 0);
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
