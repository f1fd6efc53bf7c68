// Rule: a string that never holds more than one character is its code point, or -1 if it is empty.
//
//   for c in s { if c >= 'a' { out ||= c; } }   =>   c is an int, compared with 97
//   chars(s), counts[c]                         =>   an array<int>, a map with int keys
//   instr('aeiou', c), c rlike '[a-z]'          =>   a look in a table
//
// Where its text is needed after all, character_text gives it. spec/std/characters.udf has the
// functions that take the place of the library's own.
#include "optimise/characters.h"

#include <string.h>

#include "optimise/passes.h"
#include "udf_regex.h"
#include "udf_utf8.h"

// A table has a byte for '', and then one for each ASCII character.
enum { ENTRIES = 1 + 128 };

// Calls whose operand at `position` may be a number.
static const struct {
  const char *symbol, *for_character;
  size_t position;
} character_calls[] = {
    {"udf_first_code_point", "character_code_point", 0},
    {"udf_upper", "character_upper", 0},
    {"udf_lower", "character_lower", 0},
    {"udf_contains", "contains_character", 1},
    {"udf_locate", "locate_character", 0},
};

static const Type *numbered_type(Optimiser *o, const Type *type) {
  const Type *code = type_of_kind(o, UDF_INT);
  if (!type_is_container(type)) return type_nullable_if(code, type->nullable);
  Types *types = &o->all->program->types;
  code = type_nullable_if(code, type_field(type, 0)->nullable);
  return type_nullable_if(type->kind == UDF_ARRAY ? type_array(types, code)
                                                  : type_map(types, code, type_field(type, 1)),
                          type->nullable);
}

static void call_instead(Optimiser *o, Node *node, const char *name, Nodes arguments) {
  Span span = node->span;
  *node = *make_library_call(o, name, arguments);
  node->span = span;
}

// ---- From text to numbers ----

static void number_call(Optimiser *o, Node *call) {
  const char *symbol = node_symbol(call);
  Node *subject = call->operands.items[0];
  if (strcmp(symbol, "udf_from_code_point") == 0) {
    call_instead(o, call, "checked_code_point", NODES(subject));
    return;
  }
  Node *position = call->operands.count == 3
                       ? call->operands.items[1]
                       : make_integer(o, call->span, UDF_INT, strcmp(symbol, "udf_left") ? -1 : 1);
  call_instead(o, call, "character_at", NODES(subject, position));
}

// `node` is a character.
static void number(Characters *c, Node *node) {
  Optimiser *o = c->o;
  if (node->kind == NODE_LITERAL) {
    Bytes text = node->literal->bytes;
    *node = *make_integer(o, node->span, UDF_INT, text.size ? udf_utf8_decode(text.data) : -1);
    node->literal->is_character = true;
  } else if (node->kind == NODE_CALL) {
    number_call(o, node);
  } else {
    for (size_t i = 0; i < node->operands.count; i++)
      if (picks_operand(node, i)) number(c, node->operands.items[i]);
    node->type = numbered_type(o, node->type);
  }
}

// Any string, for comparing with characters: a longer one gives a number that none has.
static void number_any(Characters *c, Node *node) {
  if (is_character(c, node))
    number(c, node);
  else
    call_instead(c->o, node, "character_of", NODES(detach_node(c->o, node)));
}

// Whether it is cheaper as a number than as text.
static bool is_number_already(const Characters *c, Node *node) {
  return node->kind != NODE_LITERAL && node->kind != NODE_NULL && is_character(c, node);
}

static void number_comparison(Characters *c, Node *test) {
  Node *a = test->operands.items[0];
  Node *b = test->operands.items[1];
  bool orders = test->op >= OP_LESS && test->op <= OP_GREATER_EQUAL;
  if (!is_number_already(c, a) && !is_number_already(c, b)) return;
  if (orders && !(is_character(c, a) && is_character(c, b))) return;
  fired(c->o, "character", test->span);
  number_any(c, a);
  number_any(c, b);
}

static Node *table_literal(Optimiser *o, Span span, const char *entries) {
  Node *table = make_integer(o, span, UDF_BINARY, 0);
  table->literal->bytes = (Bytes){entries, ENTRIES};
  return table;
}

// Where each ASCII character first stands in a short ASCII literal.
static Node *position_table(Optimiser *o, const Node *text) {
  Bytes bytes = text->kind == NODE_LITERAL ? text->literal->bytes : (Bytes){0};
  if (!bytes.size || bytes.size > UINT8_MAX || !udf_is_ascii(udf_str_of(bytes.data, bytes.size)))
    return NULL;
  char *positions = arena_allocate(o->arena, ENTRIES);
  positions[0] = 1;
  for (size_t i = bytes.size; i > 0; i--) positions[1 + bytes.data[i - 1]] = (char)i;
  return table_literal(o, text->span, positions);
}

// Which ASCII characters a literal pattern matches, as the runtime itself finds; NULL if it fails.
static Node *match_table(Optimiser *o, const Node *pattern) {
  if (pattern->kind != NODE_LITERAL) return NULL;
  udf_str text = udf_str_of(pattern->literal->bytes.data, pattern->literal->bytes.size);
  char *matches = arena_allocate(o->arena, ENTRIES);
  udf_context cx = {0};
  udf_status status = UDF_OK;
  for (int entry = 0; entry < ENTRIES && !status; entry++) {
    bool is_match = false;
    status = udf_rlike(&cx, udf_str_of(&(char){(char)(entry - 1)}, entry > 0), text, &is_match);
    matches[entry] = (char)is_match;
  }
  udf_context_drop(&cx);
  return status ? NULL : table_literal(o, pattern->span, matches);
}

static bool match_in_table(Characters *c, Node *call) {
  Node *const *operands = call->operands.items;
  Node *table = is_number_already(c, operands[0]) ? match_table(c->o, operands[1]) : NULL;
  if (!table) return false;
  fired(c->o, "search-table", call->span);
  number(c, operands[0]);
  call_instead(c->o, call, "character_matches", NODES(table, operands[0], operands[1]));
  return true;
}

static bool search_in_table(Optimiser *o, Node *call, size_t position) {
  bool locates = call->operands.count == 3;
  if (call->operands.count < 2 || (locates && !node_is_integer(LAST(call->operands), 1)))
    return false;
  Node *table = position_table(o, call->operands.items[1 - position]);
  if (!table) return false;
  fired(o, "search-table", call->span);
  call_instead(o, call, locates ? "position_in_table" : "is_in_table",
               NODES(table, call->operands.items[position]));
  return true;
}

// Gives whether it is now a call that must be written out.
static bool number_arguments(Characters *c, Node *call) {
  const char *symbol = node_symbol(call);
  if (strcmp(symbol, "udf_rlike") == 0) return match_in_table(c, call);
  for (size_t i = 0; *symbol && i < COUNT_OF(character_calls); i++) {
    size_t position = character_calls[i].position;
    if (strcmp(symbol, character_calls[i].symbol) != 0 ||
        !is_number_already(c, call->operands.items[position]))
      continue;
    if (call->operands.count == 3 && !node_is_integer(LAST(call->operands), 1)) return false;
    number(c, call->operands.items[position]);
    if (!search_in_table(c->o, call, position))
      call_instead(c->o, call, character_calls[i].for_character, call->operands);
    return true;
  }
  return false;
}

static bool number_digit(Characters *c, Node *cast) {
  Node *operand = cast->operands.items[0];
  if ((cast->type->kind != UDF_INT && cast->type->kind != UDF_BIGINT) ||
      !is_number_already(c, operand))
    return false;
  number(c, operand);
  call_instead(c->o, cast, cast->type->kind == UDF_INT ? "digit_as_int" : "digit_as_bigint",
               NODES(operand));
  return true;
}

// ---- The pass ----

typedef struct Numbering {
  Characters characters;
  PointerMap specialised; // Calls to write out, once their arguments are done.
  Variables declared;
} Numbering;

static void number_container(Characters *c, Node *node) {
  for (; node->kind == NODE_BLOCK; node = node->operands.items[0])
    node->type = numbered_type(c->o, node->type);
  node->type = numbered_type(c->o, node->type);
}

static void read_as_text(Characters *c, Node *node) {
  Node *code = detach_node(c->o, node);
  number(c, code);
  call_instead(c->o, node, "character_text", NODES(code));
}

static bool is_still_text(const Node *node) {
  return (type_is_container(node->type) ? type_field(node->type, 0) : node->type)->kind ==
         UDF_STRING;
}

static bool enter_node(void *pass, Node *node) {
  Numbering *n = pass;
  Characters *c = &n->characters;
  Node *const *operands = node->operands.items;
  bool is_stored =
      node->kind == NODE_VARIABLE || node->kind == NODE_ELEMENT || node->kind == NODE_POP;
  if ((is_stored || strcmp(node_symbol(node), "udf_from_code_point") == 0) &&
      is_character(c, node)) {
    read_as_text(c, node);
  } else if (holds_characters(c, node) && is_still_text(node)) {
    number_container(c, node);
  } else if (node->kind == NODE_OPERATOR && operator_compares(node->op)) {
    number_comparison(c, node);
  } else if (node->operands.count == 2 && node->kind != NODE_ELEMENT && node->kind != NODE_EXTEND &&
             node->kind != NODE_CALL && holds_characters(c, operands[0])) {
    number_any(c, operands[1]);
  } else if ((node->kind == NODE_CALL && number_arguments(c, node)) ||
             (node->kind == NODE_CONVERT && number_digit(c, node))) {
    pointer_set(c->o->arena, &n->specialised, node, node);
  }
  return true;
}

static void leave_node(void *pass, Node *node) {
  Numbering *n = pass;
  if (pointer_get(&n->specialised, node) && !node->callee->decl->is_extern)
    inline_call(n->characters.o, node);
}

static void number_value(Characters *c, const Variable *variable, Node *value) {
  if (!variable_has_characters(c, variable)) return;
  if (!type_is_container(variable->type)) {
    number(c, value);
  } else if (node_is_constructor(value)) {
    EACH (element, value->operands) number(c, *element);
    value->type = numbered_type(c->o, value->type);
  }
}

static bool enter_statement(void *pass, Statement *statement) {
  Numbering *n = pass;
  Characters *c = &n->characters;
  Node *const *values = statement->values.items;
  EACH (variable, statement->variables)
    if (variable_has_characters(c, *variable)) PUSH(c->o->arena, n->declared, *variable);
  if (statement->kind == STATEMENT_LET && statement->values.count)
    number_value(c, statement->variables.items[0], values[0]);
  for (size_t i = 1; statement->kind == STATEMENT_APPEND && i < statement->values.count; i++)
    if (is_number_already(c, values[i]) && !values[i]->type->nullable) read_as_text(c, values[i]);
  if (statement->kind != STATEMENT_ASSIGN) return true;
  if (is_character(c, values[0])) {
    number(c, values[0]);
    number(c, values[1]);
  } else if (values[0]->kind == NODE_VARIABLE) {
    number_value(c, values[0]->variable, values[1]);
  }
  return true;
}

void number_characters(Optimiser *o) {
  Numbering n = {find_characters(o), {0}, {0}};
  walk_body(&(Visitor){&n, enter_node, leave_node, enter_statement, NULL, NULL, NULL}, &o->body);
  EACH (variable, n.declared) {
    fired(o, type_is_container((*variable)->type) ? "character-container" : "character",
          (*variable)->span);
    (*variable)->type = numbered_type(o, (*variable)->type);
  }
}
