// Rule: a value that is compared with many literals is looked up among them instead.
//
//   x = 'a' or x = 'b' or …                  =>   the constant map has the key x
//   case x when 'a' then 1 when … else e     =>   coalesce(the constant map's [x], e)
#include "base/text.h"
#include "optimise/passes.h"

// Below these a C compiler does better, above all with numbers, for which it has `switch`.
enum { MANY_STRINGS = 16, MANY_NUMBERS = 128 };

// The literal that `test` compares the variable with, or NULL.
static Node *compared_literal(const Node *test, const Node *variable) {
  if (test->kind != NODE_OPERATOR || test->op != OP_EQUAL) return NULL;
  Node *key = test->operands.items[1];
  bool is_keyed = key->kind == NODE_LITERAL && key->type == variable->type->base &&
                  nodes_match(test->operands.items[0], variable);
  return is_keyed ? key : NULL;
}

// What the first test compares, if there are enough tests and it can be a key.
static Node *subject_of(const Node *test, size_t count) {
  if (test->kind != NODE_OPERATOR || test->op != OP_EQUAL) return NULL;
  Node *subject = test->operands.items[0];
  bool is_text = subject->type->kind == UDF_STRING;
  if (!node_is_path(subject) || !(is_text || type_is_integer(subject->type))) return NULL;
  return count >= (is_text ? MANY_STRINGS : MANY_NUMBERS) ? subject : NULL;
}

typedef struct Entries {
  Nodes parts;
  Table keys;
} Entries;

// Of equal keys the first wins.
static void add_entry(Optimiser *o, Entries *entries, Node *key, Node *value) {
  Bytes bytes = key->literal->bytes;
  Text name = {.arena = o->arena};
  text_format(&name, "%lld", (long long)key->literal->integer);
  for (size_t i = 0; i < bytes.size; i++) text_format(&name, " %d", bytes.data[i]);
  if (table_get(&entries->keys, text_string(&name))) return;
  table_set(o->arena, &entries->keys, text_string(&name), key);
  PUSH(o->arena, entries->parts, key);
  PUSH(o->arena, entries->parts, value);
}

static Node *constant_map(Optimiser *o, Span span, Nodes parts) {
  const Type *type = type_map(&o->all->program->types, parts.items[0]->type, parts.items[1]->type);
  fired(o, "dispatch", span);
  return make_node(o, NODE_MEMO, span, type, NODES(make_node(o, NODE_MAP, span, type, parts)));
}

static void dispatch_any(Optimiser *o, Node *node) {
  Node *subject = subject_of(node->operands.items[0], node->operands.count);
  Entries entries = {0};
  for (size_t i = 0; subject && i < node->operands.count; i++) {
    Node *key = compared_literal(node->operands.items[i], subject);
    if (!key) return;
    add_entry(o, &entries, key, make_integer(o, node->span, UDF_BOOLEAN, true));
  }
  if (entries.parts.count)
    *node = *make_node(o, NODE_HAS_KEY, node->span, node->type,
                       NODES(constant_map(o, node->span, entries.parts), subject));
}

static void dispatch_choice(Optimiser *o, Node *node) {
  Node *subject = subject_of(node->operands.items[0], node->operands.count / 2);
  Entries entries = {0};
  for (size_t i = 0; subject && i + 1 < node->operands.count; i += 2) {
    Node *key = compared_literal(node->operands.items[i], subject);
    Node *value = node->operands.items[i + 1];
    if (!key || value->kind != NODE_LITERAL || value->type != node->type->base) return;
    add_entry(o, &entries, key, value);
  }
  if (!entries.parts.count) return;
  Node *found = make_node(o, NODE_LOOKUP, node->span, node->type->optional,
                          NODES(constant_map(o, node->span, entries.parts), subject));
  *node = *make_node(o, NODE_COALESCE, node->span, node->type, NODES(found, LAST(node->operands)));
}

static void leave_node(void *pass, Node *node) {
  if (node->kind == NODE_CHOICE) dispatch_choice(pass, node);
  if (node->kind == NODE_OPERATOR && node->op == OP_OR) dispatch_any(pass, node);
}

void dispatch_by_table(Optimiser *o) {
  walk_body(&(Visitor){o, .leave_node = leave_node}, &o->body);
}
