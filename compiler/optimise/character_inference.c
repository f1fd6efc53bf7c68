// Finds the variables that hold only single characters. Each local of a fitting type is taken to,
// until it is given anything else or, for a container, is used in a way that needs its text.
#include <string.h>

#include "optimise/characters.h"
#include "optimise/usage.h"
#include "udf_utf8.h"

// A chain of variables settles at least one link in each round.
enum { MOST_ROUNDS = 12 };

bool variable_has_characters(const Characters *c, const Variable *variable) {
  return pointer_get(&c->variables, variable) != NULL;
}

static bool call_gives_character(const Node *call) {
  const char *symbol = node_symbol(call);
  bool cuts = strcmp(symbol, "udf_substr") == 0 || strcmp(symbol, "udf_left") == 0 ||
              strcmp(symbol, "udf_right") == 0;
  return cuts ? node_is_integer(LAST(call->operands), 1)
              : strcmp(symbol, "udf_from_code_point") == 0;
}

bool is_character(const Characters *c, Node *node) {
  if (node->kind == NODE_NULL) return true;
  if (node->type->kind != UDF_STRING) return false;
  switch (node->kind) {
  case NODE_LITERAL:
    return udf_utf8_length(udf_str_of(node->literal->bytes.data, node->literal->bytes.size)) <= 1;
  case NODE_VARIABLE: return variable_has_characters(c, node->variable);
  case NODE_ELEMENT:
  case NODE_POP: return holds_characters(c, node->operands.items[0]);
  case NODE_CALL: return call_gives_character(node);
  default: break;
  }
  for (size_t i = 0; i < node->operands.count; i++)
    if (picks_operand(node, i) && !is_character(c, node->operands.items[i])) return false;
  return node->operands.count && picks_operand(node, node->operands.count - 1);
}

bool holds_characters(const Characters *c, Node *node) {
  node = node_past_blocks(node);
  return node->kind == NODE_VARIABLE && type_is_container(node->type) &&
         variable_has_characters(c, node->variable);
}

// ---- Taking back ----

static void rule_out(Characters *c, const Variable *variable) {
  if (!variable_has_characters(c, variable)) return;
  pointer_set(c->o->arena, &c->variables, variable, NULL);
  c->has_changed = true;
}

static void rule_out_container(Characters *c, Node *node) {
  if (holds_characters(c, node)) rule_out(c, node_past_blocks(node)->variable);
}

static void keep_alike(Characters *c, Node *a, Node *b) {
  if (!holds_characters(c, a)) rule_out_container(c, b);
  if (!holds_characters(c, b)) rule_out_container(c, a);
}

static bool lists_characters(const Characters *c, const Node *node) {
  if (node->kind != NODE_ARRAY && node->kind != NODE_MAP) return false;
  // A repeated key is an error that shows the key.
  if (node->kind == NODE_MAP) return !node->operands.count;
  EACH (element, node->operands)
    if (!is_character(c, *element)) return false;
  return true;
}

static void note_value(Characters *c, Variable *variable, Node *value) {
  if (!type_is_container(variable->type)) {
    if (!is_character(c, value)) rule_out(c, variable);
  } else if (!lists_characters(c, value)) {
    keep_alike(c, make_read(c->o, value->span, variable), value);
  }
}

// Whatever is stored as an element or a key on the way to a place must be a character.
static void note_place(Characters *c, const Node *place, Node *value) {
  for (; place->kind != NODE_VARIABLE; place = place->operands.items[0], value = NULL) {
    Node *stored = place->kind == NODE_LOOKUP ? place->operands.items[1] : value;
    if (!stored || !is_character(c, stored)) rule_out_container(c, place->operands.items[0]);
  }
}

// Whether what `node` does with its container operand at `position` works on numbers too.
static bool can_take_numbers(const Node *node, size_t position) {
  switch (node->kind) {
  case NODE_BLOCK:
  case NODE_EXTEND: return true;
  case NODE_OPERATOR: return operator_compares(node->op);
  case NODE_CALL: return change_to_operand(node, position) == CHANGE_REORDER;
  case NODE_ELEMENT:
  case NODE_LOOKUP:
  case NODE_HAS_KEY:
  case NODE_SIZE:
  case NODE_PUSH:
  case NODE_POP:
  case NODE_REMOVE: return position == 0;
  default: return false;
  }
}

static bool examine_node(void *pass, Node *node) {
  Characters *c = pass;
  Node *const *operands = node->operands.items;
  for (size_t i = 0; i < node->operands.count; i++) {
    if (!can_take_numbers(node, i)) rule_out_container(c, operands[i]);
    if (!change_to_operand(node, i)) continue;
    note_place(c, operands[i], NULL);
    if (operands[i]->kind == NODE_VARIABLE && !type_is_container(operands[i]->type))
      rule_out(c, operands[i]->variable);
  }
  if (node->kind == NODE_PUSH && !is_character(c, operands[1])) rule_out_container(c, operands[0]);
  if (node->kind == NODE_EXTEND || (node->kind == NODE_OPERATOR && operator_compares(node->op)))
    keep_alike(c, operands[0], operands[1]);
  return true;
}

static void note_loop(Characters *c, const Statement *loop) {
  Node *subject = loop->values.items[0];
  bool gives_characters = subject->type->kind == UDF_STRING || holds_characters(c, subject);
  size_t given = subject->type->kind == UDF_MAP ? 0 : loop->variables.count - 1;
  for (size_t i = 0; i < loop->variables.count; i++)
    if (i != given || !gives_characters) rule_out(c, loop->variables.items[i]);
}

static void note_assignment(Characters *c, const Statement *statement) {
  Node *place = statement->values.items[0];
  Node *value = statement->values.items[1];
  bool replaces = statement->kind == STATEMENT_ASSIGN;
  if (place->kind == NODE_VARIABLE && replaces) {
    note_value(c, place->variable, value);
    return;
  }
  if (place->kind == NODE_VARIABLE) rule_out(c, place->variable);
  note_place(c, place, replaces ? value : NULL);
  for (size_t i = 1; i < statement->values.count; i++)
    rule_out_container(c, statement->values.items[i]);
}

static bool examine_statement(void *pass, Statement *statement) {
  Characters *c = pass;
  switch (statement->kind) {
  case STATEMENT_LET:
    EACH (value, statement->values) note_value(c, statement->variables.items[0], *value);
    break;
  case STATEMENT_FOR: note_loop(c, statement); break;
  case STATEMENT_ASSIGN:
  case STATEMENT_UPDATE:
  case STATEMENT_APPEND: note_assignment(c, statement); break;
  default: EACH (value, statement->values) rule_out_container(c, *value);
  }
  if (statement->shows_operands)
    EACH (operand, statement->values.items[0]->operands) rule_out_container(c, *operand);
  return true;
}

// ---- The search ----

static bool could_hold_characters(const Variable *variable) {
  const Type *type = variable->type;
  if (variable->kind == VARIABLE_STATE) return false;
  bool is_list = type->kind == UDF_ARRAY || type->kind == UDF_MAP;
  return (is_list ? type_field(type, 0) : type)->kind == UDF_STRING;
}

static bool add_candidates(void *pass, Statement *statement) {
  Characters *c = pass;
  EACH (variable, statement->variables)
    if (statement->kind != STATEMENT_UPDATE && could_hold_characters(*variable))
      pointer_set(c->o->arena, &c->variables, *variable, *variable);
  return true;
}

Characters find_characters(Optimiser *o) {
  Characters c = {.o = o};
  walk_body(&(Visitor){&c, .enter_statement = add_candidates}, &o->body);
  c.has_changed = c.variables.count;
  for (int round = 0; c.has_changed; round++) {
    if (round == MOST_ROUNDS) return (Characters){.o = o};
    c.has_changed = false;
    walk_body(&(Visitor){&c, .enter_node = examine_node, .enter_statement = examine_statement},
              &o->body);
  }
  return c;
}
