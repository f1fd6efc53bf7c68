// Rule: an element that is about to be replaced by something made from it is taken out, not copied.
//
//   m[k] = f(m[k]);   =>   var old = take(m[k]); m[k] = f(old);
//   let xs = coalesce(a, b); …extend(ys, xs)   =>   var xs = …, since it is to be copied anyway
//
// What is then left for moves.c to see is a variable that dies.
#include "optimise/effects.h"
#include "optimise/passes.h"
#include "optimise/usage.h"

typedef struct Reads {
  const Node *place;
  Node *found;
  size_t mentions;
} Reads;

static bool find_read(void *pass, Node *node) {
  Reads *reads = pass;
  reads->mentions += node->kind == NODE_VARIABLE && node->variable == node_root(reads->place);
  // It must be taken at most once, and only once it is sure to be replaced.
  if (!reads->found && nodes_match(node, reads->place) &&
      node->site.loop == reads->place->site.loop)
    reads->found = node;
  return true;
}

static bool is_inside_lambda(const Node *node, void *unused) {
  (void)unused;
  return node->kind == NODE_LAMBDA || node->kind == NODE_MEMO;
}

// A state must be whole after an error, so there the value may fail only where nothing was taken.
static bool fails_only_by_missing(Node *value, Node *read) {
  const Type *type = read->type;
  Node kept = *read;
  *read = (Node){.kind = NODE_NULL, .type = type->base};
  bool fails = effects_of(value) & EFFECT_FAILS;
  *read = kept;
  return !fails;
}

static void take_element(Optimiser *o, Statement *assignment) {
  const Node *place = assignment->values.items[0];
  Node *value = assignment->values.items[1];
  if (node_is_path(place) || place->type->plain || place->kind == NODE_FIELD ||
      !node_is_path(place->operands.items[0]) || (effects_of(place) & EFFECT_SHOWS) ||
      node_any(value, is_inside_lambda, NULL))
    return;
  Reads reads = {place, NULL, 0};
  walk_node(&(Visitor){&reads, .enter_node = find_read}, value);
  if (!reads.found || reads.mentions != 1 ||
      (node_root(place)->kind != VARIABLE_VAR && !fails_only_by_missing(value, reads.found)))
    return;
  fired(o, "take-element", assignment->span);
  Node *read = reads.found;
  *read = *make_node(o, NODE_TAKE, read->span, read->type, NODES(detach_node(o, read)));
}

static void own_if_copied(Optimiser *o, const Node *value) {
  if (value->kind != NODE_VARIABLE || value->variable->kind != VARIABLE_LET) return;
  const Usage *usage = usage_of(o, value->variable);
  const Statement *let = usage->declaration;
  if (!let || let->kind != STATEMENT_LET || usage->uses != 1 || let->site.loop != value->site.loop)
    return;
  const Node *start = let->values.items[0];
  if (start->kind == NODE_CHOICE || start->kind == NODE_COALESCE)
    value->variable->kind = VARIABLE_VAR;
}

static void leave_node(void *pass, Node *node) {
  if (node->kind == NODE_EXTEND) own_if_copied(pass, node->operands.items[1]);
}

static void leave_statement(void *pass, Statement *statement) {
  if (statement->kind == STATEMENT_ASSIGN) take_element(pass, statement);
}

void take_elements(Optimiser *o) {
  find_usages(o);
  walk_body(&(Visitor){o, .leave_node = leave_node, .leave_statement = leave_statement}, &o->body);
}
