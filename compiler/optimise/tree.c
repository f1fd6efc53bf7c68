// Walking the tree, and simple questions about it.
#include "optimise/tree.h"

#include <string.h>

// ---- Walking ----

static void walk_nodes(const Visitor *visitor, Nodes nodes) {
  EACH (node, nodes) walk_node(visitor, *node);
}

void walk_node(const Visitor *visitor, Node *node) {
  if (visitor->enter_node && !visitor->enter_node(visitor->pass, node)) return;
  if (node->body.count) walk_body(visitor, &node->body);
  walk_nodes(visitor, node->operands);
  if (visitor->leave_node) visitor->leave_node(visitor->pass, node);
}

static void walk_parts(const Visitor *visitor, Statement *statement) {
  if (statement->kind == STATEMENT_IF) {
    for (size_t i = 0; i < statement->bodies.count; i++) {
      if (i < statement->values.count) walk_node(visitor, statement->values.items[i]);
      walk_body(visitor, &statement->bodies.items[i]);
    }
    return;
  }
  bool repeats_values = statement->kind == STATEMENT_WHILE;
  if (repeats_values && visitor->enter_loop) visitor->enter_loop(visitor->pass, statement);
  EACH (value, statement->values) {
    if (statement->shows_operands && value == statement->values.items)
      walk_nodes(visitor, (*value)->operands);
    else
      walk_node(visitor, *value);
  }
  if (statement_is_loop(statement) && !repeats_values && visitor->enter_loop)
    visitor->enter_loop(visitor->pass, statement);
  EACH (body, statement->bodies) walk_body(visitor, body);
}

void walk_statement(const Visitor *visitor, Statement *statement) {
  if (visitor->enter_statement && !visitor->enter_statement(visitor->pass, statement)) return;
  walk_parts(visitor, statement);
  if (visitor->leave_statement) visitor->leave_statement(visitor->pass, statement);
}

void walk_body(const Visitor *visitor, Body *body) {
  EACH (statement, *body) walk_statement(visitor, *statement);
  if (visitor->leave_body) visitor->leave_body(visitor->pass, body);
}

static void find_statements(Optimiser *o, Body body, StatementKind kind, Body *found) {
  EACH (statement, body) {
    if ((*statement)->kind == kind) PUSH(o->arena, *found, *statement);
    EACH (inner, (*statement)->bodies) find_statements(o, *inner, kind, found);
  }
}

Body statements_of_kind(Optimiser *o, Body body, StatementKind kind) {
  Body found = {0};
  find_statements(o, body, kind, &found);
  return found;
}

void redirect_jumps(Body body, Statement *at_break, Statement *at_continue) {
  EACH (each, body) {
    Statement *statement = *each;
    if (statement->kind == STATEMENT_BREAK || statement->kind == STATEMENT_CONTINUE) {
      statement->target = statement->kind == STATEMENT_BREAK ? at_break : at_continue;
      statement->kind = STATEMENT_LEAVE;
    } else if (!statement_is_loop(statement)) {
      EACH (inner, statement->bodies) redirect_jumps(*inner, at_break, at_continue);
    }
  }
}

size_t node_size(const Node *node) {
  size_t size = 1 + body_size(node->body);
  EACH (operand, node->operands) size += node_size(*operand);
  return size;
}

size_t body_size(Body body) {
  size_t size = body.count;
  EACH (statement, body) {
    EACH (value, (*statement)->values) size += node_size(*value);
    EACH (inner, (*statement)->bodies) size += body_size(*inner);
  }
  return size;
}

// ---- Questions ----

bool statement_is_loop(const Statement *statement) {
  return statement->kind >= STATEMENT_WHILE && statement->kind <= STATEMENT_FOR;
}

bool statement_is_jump(const Statement *statement) {
  StatementKind kind = statement->kind;
  return kind == STATEMENT_BREAK || kind == STATEMENT_CONTINUE || kind == STATEMENT_LEAVE ||
         kind == STATEMENT_RETURN || kind == STATEMENT_FAIL;
}

bool node_is_integer(const Node *node, int64_t value) {
  return node->kind == NODE_LITERAL && node->type->kind <= UDF_BIGINT &&
         node->literal->integer == value;
}

bool body_may_stop_early(Body body) {
  EACH (statement, body) {
    if (statement_is_jump(*statement) || (*statement)->kind == STATEMENT_YIELD) return true;
    EACH (inner, (*statement)->bodies)
      if (body_may_stop_early(*inner)) return true;
  }
  return false;
}

bool picks_operand(const Node *node, size_t position) {
  switch (node->kind) {
  case NODE_CHOICE: return position % 2 || position + 1 == node->operands.count;
  case NODE_BLOCK:
  case NODE_COALESCE:
  case NODE_EXTREME:
  case NODE_MUST:
  case NODE_TRY: return true;
  default: return false;
  }
}

bool node_is_lazy(const Node *node) {
  return node->kind == NODE_CHOICE || node->kind == NODE_COALESCE ||
         (node->kind == NODE_OPERATOR && node->op >= OP_AND);
}

bool node_is_path(const Node *node) {
  while (node->kind == NODE_FIELD) node = node->operands.items[0];
  return node->kind == NODE_VARIABLE;
}

static bool literals_match(const Literal *a, const Literal *b) {
  return a->integer == b->integer && a->real == b->real &&
         !__builtin_signbit(a->real) == !__builtin_signbit(b->real) &&
         a->decimal.low == b->decimal.low && a->decimal.high == b->decimal.high &&
         a->bytes.size == b->bytes.size &&
         (!a->bytes.size || memcmp(a->bytes.data, b->bytes.data, a->bytes.size) == 0);
}

bool nodes_match(const Node *a, const Node *b) {
  if (a->kind != b->kind || a->op != b->op || a->type->base != b->type->base ||
      a->variable != b->variable || a->callee != b->callee || a->index != b->index ||
      a->operands.count != b->operands.count || a->body.count || b->body.count ||
      a->kind == NODE_LAMBDA)
    return false;
  for (size_t i = 0; i < a->operands.count; i++)
    if (!nodes_match(a->operands.items[i], b->operands.items[i])) return false;
  return a->kind != NODE_LITERAL || literals_match(a->literal, b->literal);
}

Node *node_past_blocks(Node *node) {
  while (node->kind == NODE_BLOCK && node->operands.count) node = node->operands.items[0];
  return node;
}

const char *node_symbol(const Node *node) {
  bool is_extern = node->kind == NODE_CALL && node->callee->decl->is_extern;
  return is_extern && instance_is_library(node->callee) ? node->callee->decl->text.text : "";
}
