// Rule: a loop that pushes once in each turn, and whose turns can be counted, makes room first.
//
//   for i in 0..n { push(xs, e); }   =>   reserve(xs, n); and no check of room in the loop
#include "optimise/copy.h"
#include "optimise/effects.h"
#include "optimise/passes.h"
#include "optimise/usage.h"

// An expression for the number of turns that can be evaluated twice, or NULL.
static Node *turn_count(Optimiser *o, const Statement *loop) {
  Node *first = loop->values.items[0];
  if (loop->kind == STATEMENT_FOR) {
    bool is_sized = first->type->kind == UDF_ARRAY || first->type->kind == UDF_MAP;
    if (!node_is_path(first) || first->type->nullable || !(is_sized || type_is_bytes(first->type)))
      return NULL;
    Node *subject = duplicate(o, first);
    if (!is_sized) return make_library_call(o, "text_size", NODES(subject));
    return make_node(o, NODE_SIZE, loop->span, type_of_kind(o, UDF_INT), NODES(subject));
  }
  if (loop->kind != STATEMENT_RANGE || loop->values.count > 2 || !loop->is_safe ||
      effects_of(first) || effects_of(loop->values.items[1]))
    return NULL;
  Node *bounds[2];
  for (size_t i = 0; i < 2; i++) bounds[i] = duplicate(o, loop->values.items[i]);
  return make_library_call(
      o, "turns_between",
      NODES(bounds[0], bounds[1], make_integer(o, loop->span, UDF_BOOLEAN, loop->inclusive)));
}

static size_t changes_in(Optimiser *o, const Variable *variable, const Statement *loop) {
  size_t count = 0;
  EACH (change, usage_of(o, variable)->changes)
    count += change->position >= loop->site.start && change->position <= loop->site.end;
  return count;
}

// A push that each turn makes, to a variable that the loop does nothing else to.
static Node *regular_push(Optimiser *o, const Statement *loop, const Statement *statement) {
  enum { MOST_CHANGES = 64 };
  Node *push = statement->kind == STATEMENT_EVALUATE ? statement->values.items[0] : NULL;
  if (!push || push->kind != NODE_PUSH || push->operands.items[0]->kind != NODE_VARIABLE)
    return NULL;
  const Variable *array = push->operands.items[0]->variable;
  const Usage *usage = usage_of(o, array);
  bool is_alone = usage->changes.count <= MOST_CHANGES && changes_in(o, array, loop) == 1;
  return is_alone && !site_is_in(usage->declared, loop) ? push : NULL;
}

static void leave_statement(void *pass, Statement *loop) {
  Optimiser *o = pass;
  if (!statement_is_loop(loop) || body_may_stop_early(loop->bodies.items[0])) return;
  // Room for more turns than there is data for could be refused, where an error would have come.
  bool may_be_vast = loop->kind == STATEMENT_RANGE && !loop->is_short;
  if (may_be_vast && (effects_of_body(loop->bodies.items[0]) & (EFFECT_FAILS | EFFECT_COSTS)))
    return;
  Body reservations = {0};
  EACH (statement, loop->bodies.items[0]) {
    Node *push = regular_push(o, loop, *statement);
    Node *count = push ? turn_count(o, loop) : NULL;
    if (!count) continue;
    fired(o, "reserve", push->span);
    push->is_safe = loop->is_short = true;
    Node *array = detach_node(o, push->operands.items[0]);
    PUSH(o->arena, reservations,
         make_evaluation(o,
                         make_node(o, NODE_RESERVE, push->span, push->type, NODES(array, count))));
  }
  if (reservations.count) prepend_statements(o, loop, reservations);
}

void reserve_room(Optimiser *o) {
  find_usages(o);
  walk_body(&(Visitor){o, .leave_statement = leave_statement}, &o->body);
}
