// Rule: costly work that a loop does not change is done in only one of its turns.
//
//   for … { … f(a) … }   =>   var ready = false; var kept;
//                             for … { … { if not ready { kept = f(a); ready = true; } kept } … }
//
// It stays where it was, since it may fail, and the loop may never reach it. Only what a `while`
// starts its test with is simply done before.
#include <string.h>

#include "optimise/effects.h"
#include "optimise/invariance.h"
#include "optimise/passes.h"

typedef struct Hoisting {
  Nest nest;
  const Node *streamed;
  const Node *copied; // What a variable is about to be given.
} Hoisting;

static bool is_quick_with_a_cursor(const Node *node) {
  while (node->kind == NODE_CONVERT) node = node->operands.items[0];
  return strcmp(node_symbol(node), "udf_char_count") == 0 && node_is_path(LAST(node->operands));
}

static bool is_worth_keeping(const Node *node) {
  if (node->kind == NODE_VARIABLE || node->kind == NODE_LITERAL || node_has_no_value(node) ||
      node_is_table(node) || node_is_literal_data(node) || is_quick_with_a_cursor(node))
    return false;
  // A part of a container is better borrowed than copied.
  if (node_root(node) && !node->type->plain) return false;
  return effects_of(node) & EFFECT_COSTS;
}

static bool count_costly_step(void *count, Node *node) {
  *(int *)count +=
      node->kind == NODE_COLLECT || (node->kind == NODE_CALL && !is_quick_with_a_cursor(node));
  return true;
}

static bool is_as_quick_as_a_copy(Node *node) {
  int count = 0;
  walk_node(&(Visitor){&count, .enter_node = count_costly_step}, node);
  return count == 1 && node_past_blocks(node)->kind == NODE_COLLECT &&
         type_field(node->type, 0)->plain;
}

static void evaluate_once(Hoisting *h, Node *node, Statement *loop) {
  Optimiser *o = h->nest.o;
  Span span = node->span;
  fired(o, "hoist", span);
  Variable *ready = declare_before(&h->nest, loop, "is_ready", type_of_kind(o, UDF_BOOLEAN),
                                   make_integer(o, span, UDF_BOOLEAN, false));
  Variable *kept = declare_before(&h->nest, loop, "invariant", node->type, NULL);
  ready->is_set_once = kept->is_set_once = true;
  Node *is_first = make_node(o, NODE_OPERATOR, span, ready->type, NODES(make_read(o, span, ready)));
  is_first->op = OP_NOT;
  Statement *first_time =
      make_if(o, is_first,
              STATEMENTS(make_assignment(o, kept, detach_node(o, node)),
                         make_assignment(o, ready, make_integer(o, span, UDF_BOOLEAN, true))));
  Site site = node->site;
  *node = *make_block_value(o, span, STATEMENTS(first_time), make_read(o, span, kept));
  node->site = site;
}

static Visitor hoisting_visitor(Hoisting *h);

static bool starts_with(const Node *test, const Node *node) {
  if (test == node) return true;
  if (test->kind == NODE_TRY || test->kind == NODE_LAMBDA || test->body.count) return false;
  for (size_t i = 0; i < test->operands.count && (!i || !node_is_lazy(test)); i++)
    if (starts_with(test->operands.items[i], node)) return true;
  return false;
}

static void evaluate_before(Hoisting *h, Node *node, Statement *loop) {
  Optimiser *o = h->nest.o;
  fired(o, "hoist", node->span);
  Variable *kept = declare_before(&h->nest, loop, "invariant", node->type, detach_node(o, node));
  Site site = node->site;
  *node = *make_read(o, node->span, kept);
  node->site = site;
}

static bool enter_node(void *pass, Node *node) {
  Hoisting *h = pass;
  // A lambda's code cannot change the variables around it.
  if (node->kind == NODE_LAMBDA || node->kind == NODE_MEMO) return false;
  if (!h->nest.loops.count || node == h->streamed) return true;
  if (node == h->copied && is_as_quick_as_a_copy(node)) return true;
  Statement *loop = outermost_invariant_loop(&h->nest, node, 0);
  if (loop && loop->kind == STATEMENT_WHILE && node->type->plain &&
      (effects_of(node) & EFFECT_COSTS) && starts_with(loop->values.items[0], node)) {
    evaluate_before(h, node, loop);
    return false;
  }
  if (!loop || !is_worth_keeping(node)) return true;
  // Its own loops may have invariants too.
  Hoisting inner = {.nest = {.o = h->nest.o}};
  Visitor visitor = hoisting_visitor(&inner);
  walk_node(&visitor, node);
  evaluate_once(h, node, loop);
  return false;
}

static bool enter_statement(void *pass, Statement *statement) {
  Hoisting *h = pass;
  if (statement->kind == STATEMENT_FOR && node_streams(statement->values.items[0]))
    h->streamed = statement->values.items[0];
  bool starts_var =
      statement->kind == STATEMENT_LET && statement->variables.items[0]->kind == VARIABLE_VAR;
  if (statement->values.count && (starts_var || statement->kind == STATEMENT_ASSIGN))
    h->copied = LAST(statement->values);
  return statement->kind != STATEMENT_FAIL && nest_enter_statement(h, statement);
}

static Visitor hoisting_visitor(Hoisting *h) {
  return (Visitor){h, .enter_node = enter_node, .enter_statement = enter_statement,
                   .leave_statement = nest_leave_statement, .enter_loop = nest_enter_loop};
}

void hoist_invariants(Optimiser *o) {
  find_usages(o);
  Hoisting hoisting = {.nest = {.o = o}};
  Visitor visitor = hoisting_visitor(&hoisting);
  walk_body(&visitor, &o->body);
}
