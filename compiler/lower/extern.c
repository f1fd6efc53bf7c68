// Calls of functions that are written in C. docs/language.md gives the rules for their signatures.
#include "lower/lowerer.h"

bool extern_describes(const Type *pattern, bool is_result) {
  return pattern->is_generic && (is_result || pattern->kind != UDF_DECIMAL);
}

bool extern_returns_status(const Instance *instance) {
  const Type *pattern = LAST(instance->patterns);
  if (instance->checked || !pattern) return instance->checked;
  if (pattern->nullable || pattern->is_generic) return true;
  return !instance->slice && (!type_is_simple(pattern) || pattern->kind == UDF_DECIMAL);
}

static void pass_argument(Lowerer *l, Terms *list, const Variable *parameter, const Type *pattern,
                          Value value) {
  bool is_changed = parameter->kind == VARIABLE_VAR_PARAMETER;
  if (extern_describes(pattern, is_changed)) {
    Term *pointer = pointer_to(l, is_changed ? when_present(value) : value);
    PUSH(l->arena, *list, descriptor(l, parameter->type));
    PUSH(l->arena, *list, pointer);
    if (is_changed && pattern->nullable) PUSH(l->arena, *list, address(l, value.present));
    return;
  }
  (is_changed ? pass_result : pass)(l, list, parameter->type, value);
  if (!pattern->is_generic) return;
  PUSH(l->arena, *list, number(l, parameter->type->precision));
  PUSH(l->arena, *list, number(l, parameter->type->scale));
}

static bool is_pure(const Instance *callee) {
  EACH (parameter, callee->parameters)
    if ((*parameter)->kind == VARIABLE_VAR_PARAMETER) return false;
  return instance_is_library(callee) && !callee->is_volatile;
}

static Value call_plain(Lowerer *l, const Instance *callee, Term *call) {
  if (!callee->result) {
    perform(l, call, NULL);
    return null_value(l, scalar_type(l, UDF_VOID));
  }
  Value result = always(callee->result, call);
  return is_pure(callee) ? result : held(l, result);
}

Value lower_extern_call(Lowerer *l, const Instance *callee, Values arguments, const Value *place) {
  Term *symbol = new_term(
      l, (Term){.kind = TERM_SYMBOL, .text = callee->decl->text.text, .instance = callee}, 0, NULL);
  Terms list = {0};
  if (extern_returns_status(callee)) PUSH(l->arena, list, l->cx);
  for (size_t i = 0; i < arguments.count; i++)
    pass_argument(l, &list, callee->parameters.items[i], callee->patterns.items[i],
                  arguments.items[i]);
  if (!extern_returns_status(callee)) return call_plain(l, callee, call_term(l, symbol, list));

  const Type *pattern = LAST(callee->patterns);
  Value result = null_value(l, scalar_type(l, UDF_VOID));
  if (pattern) {
    const Type *type = type_nullable_if(callee->result->base, pattern->nullable);
    if (callee->slice || type->plain) place = NULL;
    result = place ? *place : callee->slice ? new_borrower(l, type) : new_owner(l, type);
    if (!place) hinted(result.data, callee->decl->name.key);
    if (extern_describes(pattern, true)) PUSH(l->arena, list, descriptor(l, type));
    pass_result(l, &list, type, result);
  }
  attempt(l, call_term(l, symbol, list), pattern ? result.data : NULL);
  l->heavy_count++;
  if (place && !pattern->nullable) mark_present(l, *place);
  return result;
}
