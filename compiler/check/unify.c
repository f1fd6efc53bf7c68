// Finding the one type that several values share.
#include <assert.h>

#include "check/checker.h"

static const Type *common_decimal(Checker *c, const Type *a, const Type *b) {
  int scale = a->scale > b->scale ? a->scale : b->scale;
  int whole = a->precision - a->scale;
  if (b->precision - b->scale > whole) whole = b->precision - b->scale;
  if (whole + scale > DECIMAL_DIGITS) scale = DECIMAL_DIGITS - whole;
  return type_decimal(c->types, whole + scale, scale);
}

static const Type *common_number(Checker *c, const Type *a, const Type *b) {
  if (type_is_floating(a) || type_is_floating(b)) return scalar(c, UDF_DOUBLE);
  if (a->kind == UDF_DECIMAL || b->kind == UDF_DECIMAL)
    return common_decimal(c, type_as_decimal(c->types, a), type_as_decimal(c->types, b));
  return a->kind > b->kind ? a : b;
}

// Structs meet by position, and keep the names of the first.
static const Type *common_container(Checker *c, const Type *a, const Type *b) {
  if (a->kind != b->kind || a->fields.count != b->fields.count) return NULL;
  Fields fields = {0};
  for (size_t i = 0; i < a->fields.count; i++) {
    const Type *part = common_type(c, type_field(a, i), type_field(b, i));
    if (!part) return NULL;
    PUSH(c->arena, fields, (Field){a->fields.items[i].name, part});
  }
  return type_with_fields(c->types, a, fields);
}

static const Type *common_base(Checker *c, const Type *a, const Type *b) {
  if (a == b || a->is_error) return a;
  if (a->kind == UDF_VOID || b->is_error) return b;
  if (b->kind == UDF_VOID) return a;
  if (type_is_number(a) && type_is_number(b)) return common_number(c, a, b);
  if (type_is_time(a) && type_is_time(b)) return scalar(c, UDF_TIMESTAMP);
  return type_is_container(a) ? common_container(c, a, b) : NULL;
}

const Type *common_type(Checker *c, const Type *a, const Type *b) {
  const Type *common = common_base(c, a->base, b->base);
  return common ? type_nullable_if(common, a->nullable || b->nullable) : NULL;
}

const Type *type_beside_number(Checker *c, const Type *type, const Node *number) {
  if (number_as(c, number, type)) return type;
  const Node *decimal = type->kind == UDF_DECIMAL ? number_as_decimal(c, number) : NULL;
  return common_type(c, type, (decimal ? decimal : number)->type);
}

// Values that can adapt have their say last.
typedef enum Firmness { FIRM, CONSTRUCTED, GUESSED, NUMBER, FIRMNESS_COUNT } Firmness;

static Firmness firmness(const Node *node) {
  if (is_flexible_number(node)) return NUMBER;
  if (is_guessed(node)) return GUESSED;
  return node->kind == NODE_ARRAY || node->kind == NODE_MAP || node->kind == NODE_STRUCT
             ? CONSTRUCTED
             : FIRM;
}

// `only_guesses` says that every value so far is a guessed column, which any other may overrule.
static const Type *widen(Checker *c, const Type *type, const Node *node, bool only_guesses) {
  assert(type);
  const Type *wider = is_flexible_number(node) ? type_beside_number(c, type, node)
                                               : common_type(c, type, node->type);
  if (wider) {
    bool adapts = firmness(node) == CONSTRUCTED && type->kind != UDF_VOID && !only_guesses &&
                  conversion_cost(c, node, type) <= COST_LITERAL + 50 &&
                  !has_stray_null(node->type, type);
    return adapts ? type : wider;
  }
  if (is_guessed(node) && !only_guesses)
    return type_is_integer(type) ? scalar(c, UDF_BIGINT) : type;
  if (!only_guesses) return NULL;
  return scalar(c, is_flexible_number(node) ? UDF_DOUBLE : UDF_STRING);
}

const Type *unify(Checker *c, Nodes nodes, const char *what) {
  if (any_error(nodes)) return c->types->error;
  const Type *type = scalar(c, UDF_VOID);
  bool only_guesses = true;
  for (Firmness turn = FIRM; turn < FIRMNESS_COUNT; turn++) {
    EACH (each, nodes) {
      const Node *node = *each;
      if (firmness(node) != turn) continue;
      const Type *wider = widen(c, type, node, only_guesses && turn >= GUESSED);
      if (!wider) {
        Diag *diag = report(c, node->span, "%s have no common type: %s and %s", what,
                            type->base->name, node->type->base->name);
        if (!type_is_container(type) && !type_is_container(node->type))
          diag_help(diag, "convert one with `cast(… as %s)`", type->base->name);
        return c->types->error;
      }
      type = wider;
      only_guesses &= turn == GUESSED || node->type->kind == UDF_VOID;
    }
  }
  EACH (node, nodes) *node = coerce(c, *node, type);
  return type_nullable_if(type->base, any_nullable(nodes));
}
