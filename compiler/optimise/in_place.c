// Rule: a value that only grows is changed where it is, and an array is copied as a whole.
//
//   p[i] = p[i] || e;               =>   p[i] ||= e;
//   for x in xs { push(ys, x); }    =>   extend(ys, xs), which takes over an `xs` that dies
//   map_contains_key(m, k)          =>   a probe like that of m[k]
#include <string.h>

#include "optimise/effects.h"
#include "optimise/passes.h"

// Whether two places are the same one, however often they are evaluated.
static bool is_same_place(const Node *place, const Node *read) {
  return nodes_match(place, read) && !(effects_of(read) & EFFECT_SHOWS);
}

static void append_in_place(Optimiser *o, Statement *assignment) {
  const Node *value = assignment->values.items[1];
  if (!node_is_concat(value) || value->type->nullable) return;
  while (node_is_concat(value->operands.items[0])) value = value->operands.items[0];
  if (!is_same_place(assignment->values.items[0], value->operands.items[0]) ||
      value->operands.items[0]->type != value->type)
    return;
  fired(o, "append-in-place", assignment->span);
  Node *whole = assignment->values.items[1];
  Node *first = value->operands.items[0];
  *first = *make_node(o, NODE_LITERAL, first->span, first->type, (Nodes){0});
  first->literal = NEW(o->arena, Literal);
  first->literal->bytes.data = "";
  assignment->kind = STATEMENT_APPEND;
  assignment->values.items[1] = whole;
}

static void extend_as_a_whole(Optimiser *o, Statement *loop) {
  Body body = loop->bodies.items[0];
  if (loop->variables.count != 1 || body.count != 1 || body.items[0]->kind != STATEMENT_EVALUATE)
    return;
  Node *subject = loop->values.items[0];
  Node *push = body.items[0]->values.items[0];
  if (push->kind != NODE_PUSH || subject->type->nullable || node_streams(subject)) return;
  Node *array = push->operands.items[0];
  const Node *element = push->operands.items[1];
  if (!node_is_path(array) || array->type->base != subject->type ||
      element->kind != NODE_VARIABLE || element->variable != loop->variables.items[0])
    return;
  fired(o, "extend", loop->span);
  const char *comment = loop->comment;
  *loop =
      *make_evaluation(o, make_node(o, NODE_EXTEND, push->span, push->type, NODES(array, subject)));
  loop->comment = comment;
}

static void leave_statement(void *pass, Statement *statement) {
  if (statement->kind == STATEMENT_ASSIGN) append_in_place(pass, statement);
  if (statement->kind == STATEMENT_FOR) extend_as_a_whole(pass, statement);
}

static void leave_node(void *pass, Node *node) {
  (void)pass;
  if (strcmp(node_symbol(node), "udf_map_has_key") != 0) return;
  node->kind = NODE_HAS_KEY;
  node->callee = NULL;
}

void update_in_place(Optimiser *o) {
  walk_body(&(Visitor){o, .leave_node = leave_node, .leave_statement = leave_statement}, &o->body);
}
