// Rule: an array that is collected after all is a variable, and each `yield` pushes to it.
//
//   collect { … yield e; … }   =>   { var xs = array(); … push(xs, e); … xs }
#include "optimise/passes.h"

static Body building(Optimiser *o, const Node *collect, Variable *array) {
  Body yields = statements_of_kind(o, collect->body, STATEMENT_YIELD);
  EACH (each, yields) {
    Statement *yield = *each;
    yield->kind = STATEMENT_EVALUATE;
    yield->values.items[0] =
        make_node(o, NODE_PUSH, yield->span, type_of_kind(o, UDF_VOID),
                  NODES(make_read(o, yield->span, array), yield->values.items[0]));
  }
  Body body = {0};
  Node *empty = make_node(o, NODE_ARRAY, collect->span, collect->type, (Nodes){0});
  PUSH(o->arena, body, make_declaration(o, collect->span, array, empty));
  append_body(o, &body, collect->body);
  return body;
}

static bool enter_node(void *pass, Node *node) {
  Optimiser *o = pass;
  if (node->kind != NODE_COLLECT) return true;
  Variable *array = make_variable(o, VARIABLE_VAR, node->text, node->type);
  *node =
      *make_block_value(o, node->span, building(o, node, array), make_read(o, node->span, array));
  return true;
}

// A variable that starts as such an array is that variable.
static bool enter_statement(void *pass, Statement *let) {
  Optimiser *o = pass;
  if (let->kind != STATEMENT_LET || !let->values.count || o->all->is_off) return true;
  Variable *variable = let->variables.items[0];
  const Node *value = let->values.items[0];
  if (value->kind != NODE_COLLECT || variable->kind == VARIABLE_STATE ||
      variable->type != value->type)
    return true;
  variable->kind = VARIABLE_VAR;
  const char *comment = let->comment;
  *let = *make_block(o, let->span, building(o, value, variable));
  let->comment = comment;
  return true;
}

void build_arrays(Optimiser *o) {
  walk_body(&(Visitor){o, .enter_node = enter_node, .enter_statement = enter_statement}, &o->body);
}
