// Rule: a `let` that only gives another name to a value is that value, and one that nothing reads
// goes, unless it could fail.
//
//   let p = xs; f(p)   =>   f(xs)      while xs stays as it is
//   var n = e;         =>   let n = e; if nothing changes n
#include "optimise/copy.h"
#include "optimise/effects.h"
#include "optimise/passes.h"
#include "optimise/usage.h"

typedef struct Propagation {
  Optimiser *o;
  PointerMap values;
} Propagation;

static bool can_stand_for(Optimiser *o, const Node *value, const Usage *usage) {
  enum { LONGEST_REPEATED = 64 };
  if (value->kind == NODE_LITERAL)
    return value->literal->bytes.size <= LONGEST_REPEATED || usage->uses == 1;
  if (value->kind == NODE_NULL) return !type_is_container(value->type);
  // A number is better kept in a register than read from its struct again.
  bool is_name = value->kind == NODE_VARIABLE || (node_is_path(value) && !value->type->plain);
  return is_name && !changes_between(o, value, usage->declared, usage->last_use);
}

static void remove_declaration(Optimiser *o, Statement *let, Node *kept) {
  const char *comment = let->comment;
  *let = kept ? *make_evaluation(o, kept) : *make_block(o, let->span, (Body){0});
  let->comment = comment;
}

static void propagate_declaration(Propagation *p, Statement *let) {
  Optimiser *o = p->o;
  Variable *variable = let->variables.items[0];
  Node *value = let->values.items[0];
  const Usage *usage = usage_of(o, variable);
  if (variable->kind == VARIABLE_STATE || usage->changes.count) return;
  variable->kind = VARIABLE_LET;
  if (!usage->uses) {
    remove_declaration(o, let, node_is_removable(value) ? NULL : value);
  } else if (can_stand_for(o, value, usage)) {
    fired(o, "propagate", let->span);
    pointer_set(o->arena, &p->values, variable, value);
    remove_declaration(o, let, NULL);
  } else if (!value->type->nullable) {
    variable->type = variable->type->base;
  }
}

static bool is_empty_block(const Statement *statement) {
  return statement->kind == STATEMENT_BLOCK && !statement->bodies.items[0].count &&
         !statement->comment;
}

static void leave_body(void *pass, Body *body) {
  (void)pass;
  size_t kept = 0;
  for (size_t i = 0; i < body->count; i++)
    if (!is_empty_block(body->items[i])) body->items[kept++] = body->items[i];
  body->count = kept;
}

static void leave_statement(void *pass, Statement *statement) {
  Propagation *p = pass;
  if (statement->kind == STATEMENT_LET && statement->values.count)
    propagate_declaration(p, statement);
  else
    fold_statement(p->o, statement);
}

static void leave_node(void *pass, Node *node) {
  Propagation *p = pass;
  if (node->kind != NODE_VARIABLE) {
    fold_node(p->o, node);
    return;
  }
  const Node *value = pointer_get(&p->values, node->variable);
  if (value)
    replace_read(p->o, node, value);
  else if (!node->variable->type->nullable)
    node->type = node->type->base;
}

void propagate_values(Optimiser *o) {
  find_usages(o);
  walk_body(&(Visitor){&(Propagation){o, {0}}, .leave_node = leave_node,
                       .leave_statement = leave_statement, .leave_body = leave_body},
            &o->body);
}
