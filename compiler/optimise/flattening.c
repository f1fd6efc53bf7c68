// Rule: the statements of a block that is evaluated first join those around it.
//
//   let x = { S; e };                   =>   S; let x = e;
//   let xs = collect { let p = a; S }   =>   let p = a; let xs = collect { S }
//   var x; x = e;                       =>   var x = e;
//   size({ S; e })                      =>   { S; size(e) }
#include "optimise/passes.h"

// Moves out the statements that `node` starts with.
static void lift(Optimiser *o, Node *node, Body *to) {
  while (node->kind == NODE_BLOCK && node->operands.count) {
    append_body(o, to, node->body);
    *node = *node->operands.items[0];
  }
  if (node->kind != NODE_COLLECT) return;
  for (Body *body = &node->body; body->count; body->items++, body->count--, body->capacity--) {
    Statement *first = body->items[0];
    if (first->kind != STATEMENT_LET || first->variables.items[0]->kind != VARIABLE_LET) break;
    PUSH(o->arena, *to, first);
  }
}

static Node *first_evaluated(const Statement *statement) {
  if (!statement->values.count || statement->shows_operands) return NULL;
  switch (statement->kind) {
  case STATEMENT_ASSIGN:
  case STATEMENT_APPEND:
    return node_is_path(statement->values.items[0]) ? statement->values.items[1] : NULL;
  case STATEMENT_LET:
  case STATEMENT_EVALUATE:
  case STATEMENT_IF:
  case STATEMENT_FOR:
  case STATEMENT_RETURN:
  case STATEMENT_YIELD: return statement->values.items[0];
  default: return NULL;
  }
}

// A loop takes only a call that is written as its subject one element at a time, so it may never
// meet an error of that call. Any other it must meet.
static bool must_stay_whole(const Statement *statement, Node *value) {
  return statement->kind == STATEMENT_FOR && node_streams(node_past_blocks(value));
}

static void add_flattened(Optimiser *o, Body *flat, Statement *statement) {
  size_t start = flat->count;
  Node *value = first_evaluated(statement);
  if (value && !must_stay_whole(statement, value)) lift(o, value, flat);
  if (statement->kind == STATEMENT_EVALUATE && value->kind == NODE_BLOCK)
    append_body(o, flat, value->body);
  else
    PUSH(o->arena, *flat, statement);
  if (flat->count == start || flat->items[start] == statement || !statement->comment) return;
  flat->items[start]->comment = statement->comment;
  statement->comment = NULL;
}

static bool gives_first_value(const Statement *let, const Statement *next) {
  if (let->kind != STATEMENT_LET || let->values.count || next->kind != STATEMENT_ASSIGN)
    return false;
  const Node *place = next->values.items[0];
  return place->kind == NODE_VARIABLE && place->variable == let->variables.items[0];
}

static void join_declarations(Optimiser *o, Body *body) {
  size_t kept = 0;
  for (size_t i = 0; i < body->count; i++) {
    Statement *statement = body->items[i];
    if (kept && gives_first_value(body->items[kept - 1], statement))
      PUSH(o->arena, body->items[kept - 1]->values, statement->values.items[1]);
    else
      body->items[kept++] = statement;
  }
  body->count = kept;
}

static void leave_body(void *pass, Body *body) {
  Body flat = {0};
  EACH (statement, *body) add_flattened(pass, &flat, *statement);
  join_declarations(pass, &flat);
  *body = flat;
}

static void leave_node(void *pass, Node *node) {
  Optimiser *o = pass;
  Node *first = node->operands.count ? node->operands.items[0] : NULL;
  if (!first) return;
  if (node->kind == NODE_BLOCK) {
    lift(o, first, &node->body);
  } else if (node->kind == NODE_SIZE || node->kind == NODE_ELEMENT) {
    Body before = {0};
    lift(o, first, &before);
    if (before.count) *node = *make_block_value(o, node->span, before, detach_node(o, node));
  }
}

void flatten_blocks(Optimiser *o) {
  walk_body(&(Visitor){o, .leave_node = leave_node, .leave_body = leave_body}, &o->body);
}
