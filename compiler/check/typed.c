// Questions about the typed tree that both the checker and the lowering ask.
#include "check/typed.h"

#include <string.h>

#include "base/text.h"

bool instance_has_const_parameters(const Instance *instance) {
  EACH (parameter, instance->parameters)
    if (variable_is_const(*parameter)) return true;
  return false;
}

bool instance_takes_rest(const Instance *instance, size_t position) {
  const Parameters *declared = &instance->decl->parameters;
  if (position < declared->count && declared->items[position].is_rest) return true;
  if (position >= declared->count || !declared->items[position].variadic) return false;
  // A pack's members have names of their own.
  return instance->parameters.items[position]->name == declared->items[position].name.text;
}

static const char *parameter_text(Arena *arena, const Instance *instance, size_t position) {
  const Variable *parameter = instance->parameters.items[position];
  const Parameters *declared = &instance->decl->parameters;
  const Parameter *written = position < declared->count ? &declared->items[position] : NULL;
  bool is_rest = instance_takes_rest(instance, position) && parameter->type->kind == UDF_ARRAY;
  Text text = {.arena = arena};
  if (variable_is_const(parameter)) text_put(&text, "const ");
  if (parameter->constancy == CONSTANT_WHILE_CACHED) text_put(&text, "cached ");
  if (parameter->kind == VARIABLE_VAR_PARAMETER) text_put(&text, "var ");
  text_format(&text, "%s: %s%s", quoted_name(arena, parameter->name),
              (is_rest ? type_field(parameter->type, 0) : parameter->type)->name,
              is_rest ? "..." : "");
  if (written && written->default_value)
    text_format(&text, " = %s", span_text(arena, written->default_value->span));
  return text_string(&text);
}

const char *decl_head(Arena *arena, const Decl *decl) {
  Text text = {.arena = arena};
  Span head = decl->head;
  head.start = decl->name.span.start;
  for (const char *rest = span_text(arena, head); *rest; rest += strspn(rest, " \t\r\n")) {
    size_t size = strcspn(rest, " \t\r\n");
    text_join(&text, " ", arena_copy(arena, rest, size));
    rest += size;
  }
  return text_string(&text);
}

const char *instance_signature(Arena *arena, const Instance *instance) {
  static const char *const kinds[] = {"udf", "udaf", "udtf", "fn"};
  const Decl *decl = instance->decl;
  if (instance->is_erased)
    return arena_format(arena, "%s %s", kinds[decl->kind], decl_head(arena, decl));
  Text parameters = {.arena = arena};
  for (size_t i = 0; i < instance->parameters.count; i++)
    text_join(&parameters, ", ", parameter_text(arena, instance, i));
  Text text = {.arena = arena};
  text_format(&text, "%s %s(%s)", kinds[decl->kind], quoted_name(arena, decl->name.key),
              text_string(&parameters));
  if (decl->kind == DECL_UDTF) {
    Text columns = {.arena = arena};
    EACH (column, instance->result->fields)
      text_join(
          &columns, ", ",
          arena_format(arena, "%s: %s", quoted_name(arena, column->name), column->type->name));
    text_format(&text, " -> (%s)", text_string(&columns));
  } else if (instance->result) {
    text_format(&text, " -> %s", instance->result->name);
  }
  return text_string(&text);
}

bool node_is_table(const Node *node) {
  if (node->kind == NODE_CALL) return node->callee->decl->kind == DECL_UDTF;
  return node->kind == NODE_INLINE;
}

bool node_has_no_value(const Node *node) {
  if (node->kind == NODE_CALL) return !node->callee->result;
  if (node->kind == NODE_BLOCK) return !node->operands.count;
  return node->kind == NODE_PUSH || node->kind == NODE_REMOVE || node->kind == NODE_PRINT ||
         node->kind == NODE_ASSERT_FAILS || node->kind == NODE_EXTEND || node->kind == NODE_RESERVE;
}

bool node_streams(const Node *node) {
  if (node->kind != NODE_CALL || !node->callee->yields) return false;
  return node_is_table(node) || (!node->callee->recursive && !node->variable);
}

bool node_calls_library(const Node *node, const char *name, udf_kind argument) {
  return node->kind == NODE_CALL && instance_is_library(node->callee) &&
         strcmp(node->callee->decl->name.key, name) == 0 &&
         node->operands.items[0]->type->kind == argument;
}

bool node_is_concat(const Node *node) {
  return node->kind == NODE_OPERATOR && node->op == OP_CONCAT;
}

bool node_is_constructor(const Node *node) {
  return node->kind == NODE_ARRAY || node->kind == NODE_MAP || node->kind == NODE_STRUCT ||
         node_is_concat(node);
}

Variable *node_root(const Node *node) {
  while (node->kind == NODE_FIELD || node->kind == NODE_ELEMENT || node->kind == NODE_LOOKUP)
    node = node->operands.items[0];
  return node->kind == NODE_VARIABLE ? node->variable : NULL;
}

static bool body_any(Body body, bool (*visit)(const Node *, void *), void *context) {
  EACH (statement, body) {
    EACH (value, (*statement)->values)
      if (node_any(*value, visit, context)) return true;
    EACH (inner, (*statement)->bodies)
      if (body_any(*inner, visit, context)) return true;
  }
  return false;
}

bool node_any(const Node *node, bool (*visit)(const Node *, void *), void *context) {
  if (visit(node, context) || body_any(node->body, visit, context)) return true;
  EACH (operand, node->operands)
    if (node_any(*operand, visit, context)) return true;
  return false;
}

static bool is_use_of(const Node *node, void *variable) { return node->variable == variable; }

bool node_mentions(const Node *node, const Variable *variable) {
  return node_any(node, is_use_of, (void *)variable);
}

// ---- Which variables are used ----

typedef struct Uses {
  Arena *arena;
  Table seen;
  Variables found;
} Uses;

static bool see(Uses *uses, Variable *variable) {
  const char *key = arena_format(uses->arena, "%p", (void *)variable);
  if (table_get(&uses->seen, key)) return false;
  table_set(uses->arena, &uses->seen, key, variable);
  return true;
}

static void see_declarations(Uses *uses, Body body) {
  EACH (statement, body) {
    EACH (variable, (*statement)->variables) see(uses, *variable);
    EACH (inner, (*statement)->bodies) see_declarations(uses, *inner);
  }
}

// A definition is visited before its uses, so marking it as seen keeps it out of the list.
static bool note_use(const Node *node, void *context) {
  Uses *uses = context;
  EACH (parameter, node->parameters) see(uses, *parameter);
  see_declarations(uses, node->body);
  if (node->variable && see(uses, node->variable) && node->kind != NODE_BIND)
    PUSH(uses->arena, uses->found, node->variable);
  return false;
}

Variables node_free_variables(Arena *arena, const Node *node) {
  Uses uses = {.arena = arena};
  node_any(node, note_use, &uses);
  return uses.found;
}

Variables plan_carried(Arena *arena, const Plan *plan, size_t step) {
  Uses uses = {.arena = arena};
  EACH (output, plan->outputs) node_any(*output, note_use, &uses);
  for (size_t later = step + 1; later < plan->steps.count; later++) {
    EACH (value, plan->steps.items[later]->values) node_any(*value, note_use, &uses);
    EACH (value, plan->steps.items[later]->aggregates) node_any(*value, note_use, &uses);
  }
  Variables carried = {0};
  EACH (each, uses.found) {
    Variable *variable = *each;
    if (variable->kind == VARIABLE_INPUT ||
        (variable->kind == VARIABLE_COLUMN && variable->step < step))
      PUSH(arena, carried, variable);
  }
  return carried;
}

Variables plan_inputs(Arena *arena, const Plan *plan) { return plan_carried(arena, plan, 0); }

// ---- Constancy ----

// What is erased differs from one caller to the next.
static Constancy own_constancy(const Node *node) {
  if (node->type->has_erased || (node->kind == NODE_CALL && node->callee->is_erased)) return VARIES;
  switch (node->kind) {
  case NODE_VARIABLE: return node->variable->constancy;
  case NODE_CALL:
    return node->variable || node->callee->is_volatile || node->callee->prints ? VARIES : CONSTANT;
  case NODE_APPLY:
  case NODE_BLOCK:
  case NODE_COLLECT:
  case NODE_PRINT:
  case NODE_ASSERT_FAILS: return VARIES;
  default: return CONSTANT;
  }
}

static void set_bound_constancy(const Node *node, Constancy constancy) {
  EACH (parameter, node->parameters) (*parameter)->constancy = constancy;
  if (node->kind == NODE_BIND) node->variable->constancy = constancy;
}

// What a node binds varies inside it, but seen from outside it adds no variation of its own.
Constancy node_constancy(const Node *node) {
  Constancy constancy = own_constancy(node);
  set_bound_constancy(node, CONSTANT);
  for (size_t i = 0; i < node->operands.count && constancy != VARIES; i++) {
    Constancy part = node_constancy(node->operands.items[i]);
    if (part > constancy) constancy = part;
  }
  set_bound_constancy(node, VARIES);
  return constancy;
}
