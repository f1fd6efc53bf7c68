// Evaluating once what is the same on every row. The value is worked out where it is first needed,
// so its errors come when they would have, and then stays with the context.
#include "lower/lowerer.h"

static bool is_costly(const Node *node, void *lowerer) {
  if (is_constructor(node)) return node->operands.count && !node->type->plain;
  if (node->kind == NODE_CONVERT)
    return !type_is_number(node->operands.items[0]->type) &&
           node->operands.items[0]->type->kind != UDF_VOID;
  if (node->kind != NODE_CALL) return false;
  const Instance *callee = node->callee;
  if (callee->decl->is_extern) return !instance_is_library(callee) || extern_returns_status(callee);
  return !is_inlined(lowerer, callee) ||
         node_any(callee->body.items[0]->values.items[0], is_costly, lowerer);
}

// The keys, the value, and whether that is ready. `name` makes the type, and so the memo, unique.
static const Type *memo_type(Lowerer *l, Variables keys, const char *name, const Type *type) {
  Fields fields = {0};
  EACH (key, keys) PUSH(l->arena, fields, (Field){(*key)->name, (*key)->type});
  PUSH(l->arena, fields, (Field){name, type});
  PUSH(l->arena, fields, (Field){"is ready", scalar_type(l, UDF_BOOLEAN)});
  return type_struct(l->all->types, fields);
}

static Term *context_memo(Lowerer *l, const Type *type) {
  Term *memo =
      hinted(new_value(l, STORAGE_WRITER, type).data, type->kind == UDF_ARRAY ? "memos" : "memo");
  // A generator may be resumed with another context.
  memo->slot->is_lasting = l->loop_depth && !routine_is_generator(l->routine);
  memo->slot->may_point_nowhere = true;
  begin_block(l);
  attempt_pointer(l, memo, CALL(l, "udf_memo", l->cx, descriptor(l, type)));
  end_if(l, memo->slot->is_lasting ? negation(l, address(l, memo)) : NULL);
  return memo;
}

static Term *memo_for_keys(Lowerer *l, const Type *type, Variables keys) {
  const Type *memos_type = type_array(l->all->types, type);
  // A suspended generator borrows from its memo, which another could displace if they shared one.
  Term *memos = routine_is_generator(l->routine) ? new_owner(l, memos_type).data
                                                 : context_memo(l, memos_type);
  Values values = {0};
  EACH (key, keys) PUSH(l->arena, values, *(*key)->location);
  Term *memo = hinted(new_value(l, STORAGE_WRITER, type).data, "memo");
  Term *pointers = pointer_list(l, values);
  attempt_pointer(
      l, memo,
      CALL(l, "udf_memo_for", l->cx, descriptor(l, memos_type), address(l, memos), pointers));
  return memo;
}

static Value remember(Lowerer *l, const Node *node, Variables keys, const char *name) {
  const Type *type = memo_type(l, keys, name, node->type);
  int line = enter_line(l, node->span);
  Term *memo = keys.count ? memo_for_keys(l, type, keys) : context_memo(l, type);
  Value value = field_of(l, type, memo, keys.count);
  Term *is_ready = field_of(l, type, memo, keys.count + 1).data;
  size_t heavy_count = l->heavy_count;
  begin_block(l);
  l->memo_depth++;
  store(l, value, lower_unremembered(l, node));
  l->memo_depth--;
  set(l, is_ready, truth(l, true));
  end_if(l, negation(l, is_ready));
  l->heavy_count = heavy_count;
  l->line = line;
  return value;
}

// A memo with keys is borrowed until the routine ends, so the routine must not run again meanwhile.
static bool find_keys(const Routine *routine, Variables *keys, Arena *arena) {
  if (routine->is_fixed) return true;
  EACH (parameter, routine->instance->parameters) {
    if ((*parameter)->kind == VARIABLE_LAMBDA) return false;
    if (variable_is_const(*parameter)) PUSH(arena, *keys, *parameter);
  }
  return !routine->instance->recursive;
}

bool remembered(Lowerer *l, const Node *node, Constancy constancy, Value *value) {
  const Instance *callee = node->callee;
  if (node->kind == NODE_CALL && callee->decl->kind == DECL_CONST && !is_inlined(l, callee)) {
    *value = remember(l, node, (Variables){0}, callee->decl->name.key);
    return true;
  }
  const Instance *own = l->routine->instance;
  bool runs_once = own && (own->decl->kind == DECL_TEST || own->decl->kind == DECL_CONST);
  if (runs_once || l->all->options.unoptimised || l->memo_depth || node->kind == NODE_LAMBDA ||
      node_has_no_value(node))
    return false;
  if (constancy == CONSTANT ? !is_costly(node, l) : !node_any(node, is_costly, l)) return false;
  Constancy actual = node_constancy(node);
  Variables keys = {0};
  if (actual > constancy ||
      (actual == CONSTANT_FOR_CALLER && !find_keys(l->routine, &keys, l->arena)))
    return false;
  *value = remember(l, node, keys, arena_format(l->arena, "memo %zu", ++l->all->memo_count));
  return true;
}
