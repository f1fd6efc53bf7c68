// Copying code. The checker's spellings that only save it work are spelt out on the way.
#include "optimise/copy.h"

void substitute_variable(Optimiser *o, Substitution *with, const Variable *variable, Node *value) {
  pointer_set(o->arena, &with->values, variable, value);
}

void replace_read(Optimiser *o, Node *read, const Node *value) {
  Node *copy = duplicate(o, value);
  if (!read->type->nullable) copy->type = copy->type->base;
  copy->span = read->span;
  copy->site = read->site;
  *read = *copy;
}

static Span span_for(const Substitution *with, Span span) {
  return with->span && span.source && span.source->is_library ? *with->span : span;
}

// A state's variables are the same in all of a function's routines.
static Variable *renamed(Optimiser *o, Substitution *with, Variable *variable) {
  if (variable->kind == VARIABLE_STATE) return variable;
  Variable *fresh =
      make_variable(o, variable->kind, variable->name ? variable->name : "value", variable->type);
  fresh->span = variable->span;
  fresh->is_set_once = variable->is_set_once;
  substitute_variable(o, with, variable, make_read(o, variable->span, fresh));
  return fresh;
}

static Variables all_renamed(Optimiser *o, Substitution *with, Variables variables) {
  Variables fresh = {0};
  EACH (variable, variables) {
    Variable *one = renamed(o, with, *variable);
    PUSH(o->arena, fresh, one);
  }
  return fresh;
}

static Nodes copy_nodes(Optimiser *o, Substitution *with, Nodes nodes) {
  Nodes copies = {NEW_ARRAY(o->arena, Node *, nodes.count), nodes.count, nodes.count};
  for (size_t i = 0; i < nodes.count; i++)
    copies.items[i] = copy_expression(o, with, nodes.items[i]);
  return copies;
}

static Statement *copy_as_let(Optimiser *o, Substitution *with, Variable *variable, Node *value) {
  Variable *fresh = renamed(o, with, variable);
  fresh->kind = VARIABLE_LET;
  return make_declaration(o, value->span, fresh, value);
}

// ---- Expressions ----

// f(a, b), where f is (x, y) -> e   =>   { let x = a; let y = b; e }
static Node *applied(Optimiser *o, const Node *lambda, Nodes arguments, Span span) {
  Substitution with = {0};
  Body lets = {0};
  for (size_t i = 0; i < arguments.count; i++) {
    Statement *let = copy_as_let(o, &with, lambda->parameters.items[i], arguments.items[i]);
    PUSH(o->arena, lets, let);
  }
  return make_block_value(o, span, lets, copy_expression(o, &with, lambda->operands.items[0]));
}

Node *copy_expression(Optimiser *o, Substitution *with, const Node *node) {
  Span span = span_for(with, node->span);
  Node *const *operands = node->operands.items;
  const Node *value = pointer_get(&with->values, node->variable);
  if (node->kind == NODE_APPLY && value)
    return applied(o, value, copy_nodes(o, with, node->operands), span);
  if (node->kind == NODE_BIND) {
    Statement *let = copy_as_let(o, with, node->variable, copy_expression(o, with, operands[0]));
    return make_block_value(o, span, STATEMENTS(let), copy_expression(o, with, operands[1]));
  }
  Node *copy = detach_node(o, node);
  copy->span = span;
  copy->parameters = all_renamed(o, with, node->parameters);
  copy->body = copy_body(o, with, node->body);
  copy->operands = copy_nodes(o, with, node->operands);
  if (node->kind == NODE_VARIABLE && value) replace_read(o, copy, value);
  return copy;
}

Node *duplicate(Optimiser *o, const Node *node) {
  return copy_expression(o, &(Substitution){0}, node);
}

// ---- Queries ----

static void add_scalars(Optimiser *o, Nodes *scalars, Nodes nodes) {
  EACH (node, nodes) PUSH(o->arena, *scalars, *node);
}

static void add_arguments_of_table(Optimiser *o, Nodes *scalars, const Node *table) {
  bool explodes = table->kind == NODE_INLINE || node_calls_library(table, "explode", UDF_ARRAY) ||
                  node_calls_library(table, "posexplode", UDF_ARRAY);
  if (explodes && node_streams(table->operands.items[0])) table = table->operands.items[0];
  add_scalars(o, scalars, table->operands);
}

static Step *copy_step(Optimiser *o, Substitution *with, const Step *step, Nodes *scalars) {
  Step *copy = NEW(o->arena, Step);
  *copy = *step;
  copy->values = copy_nodes(o, with, step->values);
  copy->aggregates = copy_nodes(o, with, step->aggregates);
  if (step->kind == STEP_ROWS)
    add_arguments_of_table(o, scalars, copy->values.items[0]);
  else
    add_scalars(o, scalars, copy->values);
  EACH (call, copy->aggregates) add_scalars(o, scalars, (*call)->operands);
  return copy;
}

static void copy_plan_into(Optimiser *o, Substitution *with, const Plan *plan, Statement *expect) {
  Plan *copy = expect->plan = NEW(o->arena, Plan);
  *copy = *plan;
  copy->steps.items = NEW_ARRAY(o->arena, Step *, plan->steps.capacity);
  for (size_t i = 0; i < plan->steps.count; i++)
    copy->steps.items[i] = copy_step(o, with, plan->steps.items[i], &expect->values);
  copy->outputs = copy_nodes(o, with, plan->outputs);
  add_scalars(o, &expect->values, copy->outputs);
}

Statement *copy_plan(Optimiser *o, Substitution *with, const Plan *plan) {
  Statement *expect = make_statement(o, STATEMENT_EXPECT, plan->span, (Nodes){0});
  copy_plan_into(o, with, plan, expect);
  return expect;
}

// ---- Statements ----

static Statement *copy_unrolled(Optimiser *o, Substitution *with, const Statement *loop) {
  Span span = span_for(with, loop->span);
  Statement *turns = make_block(o, span, (Body){0});
  EACH (body, loop->bodies) {
    Statement *turn = make_block(o, span, copy_body(o, with, *body));
    redirect_jumps(turn->bodies.items[0], turns, turn);
    PUSH(o->arena, turns->bodies.items[0], turn);
  }
  return turns;
}

// x += e   =>   x = x + e
static Statement *copy_as_assignment(Optimiser *o, Substitution *with, const Statement *update) {
  Node *place = copy_expression(o, with, update->values.items[0]);
  substitute_variable(o, with, update->variables.items[0], place);
  Statement *let = copy_as_let(o, with, update->variables.items[1],
                               copy_expression(o, with, update->values.items[1]));
  Node *combined = copy_expression(o, with, update->values.items[2]);
  Span span = span_for(with, update->span);
  return make_statement(o, STATEMENT_ASSIGN, span,
                        NODES(place, make_block_value(o, span, STATEMENTS(let), combined)));
}

static bool shows_operands(const Optimiser *o, const Statement *statement) {
  if (statement->kind != STATEMENT_ASSERT || !optimises_test(o)) return false;
  const Node *condition = statement->values.items[0];
  return condition->kind == NODE_OPERATOR && operator_compares(condition->op);
}

static Statement *copy_as_it_is(Optimiser *o, Substitution *with, const Statement *statement) {
  Statement *copy = detach_statement(o, statement);
  if (statement->kind == STATEMENT_BLOCK) pointer_set(o->arena, &with->blocks, statement, copy);
  Statement *target = statement->target ? pointer_get(&with->blocks, statement->target) : NULL;
  if (target) copy->target = target;
  copy->span = span_for(with, statement->span);
  copy->shows_operands |= !with->span && shows_operands(o, statement);
  copy->variables = all_renamed(o, with, statement->variables);
  Nodes values = statement->values;
  if (statement->plan) values.count = 1; // The rest are the plan's.
  copy->values = copy_nodes(o, with, values);
  if (statement->plan) copy_plan_into(o, with, statement->plan, copy);
  copy->bodies.items = NEW_ARRAY(o->arena, Body, statement->bodies.count);
  copy->bodies.capacity = statement->bodies.count;
  for (size_t i = 0; i < statement->bodies.count; i++)
    copy->bodies.items[i] = copy_body(o, with, statement->bodies.items[i]);
  return copy;
}

Statement *copy_statement(Optimiser *o, Substitution *with, const Statement *statement) {
  bool updates_path =
      statement->kind == STATEMENT_UPDATE && node_is_path(statement->values.items[0]);
  Statement *copy = statement->kind == STATEMENT_UNROLLED ? copy_unrolled(o, with, statement)
                    : updates_path                        ? copy_as_assignment(o, with, statement)
                                                          : copy_as_it_is(o, with, statement);
  copy->comment = statement->comment && *statement->comment ? statement->comment : NULL;
  return copy;
}

Body copy_body(Optimiser *o, Substitution *with, Body body) {
  Body copies = {NEW_ARRAY(o->arena, Statement *, body.count), body.count, body.count};
  for (size_t i = 0; i < body.count; i++) copies.items[i] = copy_statement(o, with, body.items[i]);
  return copies;
}
