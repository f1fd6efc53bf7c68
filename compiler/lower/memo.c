// Evaluating once what is the same on every row. The value is worked out where it is first needed,
// so its errors come when they would have, and then stays with the context.
#include "lower/lowerer.h"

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
  Term *memo = keys.count ? memo_for_keys(l, type, keys) : context_memo(l, type);
  Value value = field_of(l, type, memo, keys.count);
  Term *is_ready = field_of(l, type, memo, keys.count + 1).data;
  size_t heavy_count = l->heavy_count;
  begin_block(l);
  store(l, value, node->kind == NODE_CALL ? lower_call(l, node, NULL) : lower_value(l, node));
  set(l, is_ready, truth(l, true));
  end_if(l, negation(l, is_ready));
  l->heavy_count = heavy_count;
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

Value lower_memo(Lowerer *l, const Node *memo) {
  const Node *node = memo->operands.items[0];
  Variables keys = {0};
  if (memo->index == CONSTANT_FOR_CALLER && !find_keys(l->routine, &keys, l->arena))
    return lower_value(l, node);
  return remember(l, node, keys, arena_format(l->arena, "memo %zu", ++l->all->memo_count));
}

Value lower_constant(Lowerer *l, const Node *call) {
  const Node *value = call->callee->body.items[0]->values.items[0];
  if (is_static_array(l, value)) return static_array(l, value);
  return remember(l, call, (Variables){0}, call->callee->decl->name.key);
}
