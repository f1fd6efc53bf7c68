#include "optimise/effects.h"

#include "optimise/operations.h"
#include "optimise/usage.h"

bool extern_returns_status(const Instance *instance) {
  const Type *pattern = LAST(instance->patterns);
  if (instance->checked || !pattern) return instance->checked;
  if (pattern->nullable || pattern->is_generic) return true;
  return !instance->slice && (!type_is_simple(pattern) || pattern->kind == UDF_DECIMAL);
}

static unsigned call_effects(const Node *call) {
  const Instance *callee = call->callee;
  const char *symbol = node_symbol(call);
  bool is_total =
      *symbol && (!extern_returns_status(callee) || operation_has(symbol, OPERATION_TOTAL));
  bool is_quick = callee->decl->kind == DECL_CONST || operation_has(symbol, OPERATION_QUICK);
  bool shows = call->variable || callee->is_volatile || callee->prints ||
               (callee->decl->is_extern && !callee->result && !*symbol);
  return (is_total ? 0 : EFFECT_FAILS) | (is_quick ? 0 : EFFECT_COSTS) | (shows ? EFFECT_SHOWS : 0);
}

static unsigned operator_effects(const Node *node) {
  const Type *type = node->operands.items[0]->type;
  if (node->op == OP_CONCAT) return EFFECT_COSTS;
  if (operator_compares(node->op)) return type_is_container(type) ? EFFECT_COSTS : 0;
  bool divides = node->op >= OP_DIVIDE && node->op <= OP_REMAINDER;
  bool overflows = node->op == OP_NEGATE || (node->op >= OP_ADD && node->op <= OP_MULTIPLY);
  if (node->is_safe || !(divides || (overflows && !type_is_floating(type)))) return 0;
  return type->kind == UDF_DECIMAL ? EFFECT_FAILS | EFFECT_COSTS : EFFECT_FAILS;
}

static unsigned conversion_effects(const Node *node) {
  const Type *from = node->operands.items[0]->type->base;
  const Type *to = node->type->base;
  if (from == to || from->kind == UDF_VOID) return 0;
  if (from->kind > UDF_DOUBLE || to->kind > UDF_DOUBLE)
    return type_is_bytes(to) ? EFFECT_COSTS : EFFECT_COSTS | EFFECT_FAILS;
  return type_is_integer(to) && from->kind > to->kind && !node->is_safe ? EFFECT_FAILS : 0;
}

static unsigned own_effects(const Node *node) {
  switch (node->kind) {
  case NODE_CALL: return call_effects(node);
  case NODE_OPERATOR: return operator_effects(node);
  case NODE_CONVERT: return conversion_effects(node);
  case NODE_ELEMENT: return node->is_safe ? 0 : EFFECT_FAILS;
  case NODE_MUST: return node->operands.items[0]->type->nullable ? EFFECT_FAILS : 0;
  case NODE_POP: return EFFECT_FAILS;
  case NODE_MAP: return node->operands.count ? EFFECT_FAILS | EFFECT_COSTS : 0;
  case NODE_ARRAY:
  case NODE_STRUCT: return node->operands.count && !node->type->plain ? EFFECT_COSTS : 0;
  case NODE_COLLECT:
  case NODE_LOOKUP: return EFFECT_COSTS;
  case NODE_APPLY:
  case NODE_PRINT:
  case NODE_ASSERT_FAILS: return EFFECT_FAILS | EFFECT_SHOWS;
  default: return 0;
  }
}

unsigned effects_of(const Node *node) {
  unsigned effects = own_effects(node) | effects_of_body(node->body);
  for (size_t i = 0; i < node->operands.count; i++)
    effects |=
        effects_of(node->operands.items[i]) | (change_to_operand(node, i) ? EFFECT_CHANGES : 0);
  if (node->kind == NODE_TRY) return effects & ~(unsigned)EFFECT_FAILS;
  return node->kind == NODE_MEMO ? effects & ~(unsigned)EFFECT_COSTS : effects;
}

static unsigned statement_effects(const Statement *statement) {
  switch (statement->kind) {
  case STATEMENT_ASSIGN:
  case STATEMENT_UPDATE:
  case STATEMENT_APPEND: return EFFECT_CHANGES;
  case STATEMENT_WHILE:
  case STATEMENT_FOR: return EFFECT_COSTS;
  case STATEMENT_RANGE: // A step of 0 is an error.
    return statement->values.count > 2 && !statement->is_safe ? EFFECT_COSTS | EFFECT_FAILS
                                                              : EFFECT_COSTS;
  case STATEMENT_FAIL:
  case STATEMENT_ASSERT: return EFFECT_FAILS;
  case STATEMENT_ITERATE:
  case STATEMENT_EXPECT: return EFFECT_FAILS | EFFECT_SHOWS | EFFECT_CHANGES;
  default: return 0;
  }
}

unsigned effects_of_body(Body body) {
  unsigned effects = 0;
  EACH (statement, body) {
    effects |= statement_effects(*statement);
    EACH (value, (*statement)->values) effects |= effects_of(*value);
    EACH (inner, (*statement)->bodies) effects |= effects_of_body(*inner);
  }
  return effects;
}
