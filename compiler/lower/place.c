// Changing variables and their parts.
#include "lower/lowerer.h"

static void add_indexes(Lowerer *l, const Node *place, Values *indexes) {
  if (place->kind == NODE_VARIABLE) return;
  add_indexes(l, place->operands.items[0], indexes);
  if (place->kind == NODE_FIELD) return;
  Value index = lower_values(l, (Nodes){place->operands.items + 1, 1, 1}).items[0];
  index = reusable_as(l, index, place->kind == NODE_LOOKUP ? "key" : "index");
  PUSH(l->arena, *indexes, index);
}

Values lower_indexes(Lowerer *l, const Node *place) {
  Values indexes = {0};
  add_indexes(l, place, &indexes);
  return indexes;
}

Value find_place(Lowerer *l, const Node *place, Values indexes) {
  if (place->kind == NODE_VARIABLE) return *place->variable->location;
  if (place->kind != NODE_FIELD) indexes.count--;
  Value whole = when_present(find_place(l, place->operands.items[0], indexes));
  if (place->kind == NODE_FIELD) return field_of(l, whole.type, whole.data, place->index);
  Value index = indexes.items[indexes.count];
  if (place->kind == NODE_LOOKUP)
    return field_of(l, whole.type, find_or_add_entry(l, whole, index), 1);
  attempt(l, CALL(l, "udf_check_index", l->cx, index.data, member(l, whole.data, "size")), NULL);
  return field_of(l, whole.type, record_at(l, whole.type, whole.data, index.data), 0);
}

static void assign(Lowerer *l, const Node *place, const Node *node) {
  Values indexes = lower_indexes(l, place);
  // A state must be left as it was if the value fails, since a run can go on past a bad row.
  bool is_direct = !indexes.count && !node->isolate && node_root(place)->kind == VARIABLE_VAR;
  if (is_direct) {
    lower_into(l, find_place(l, place, indexes), node);
    return;
  }
  Value value = lower_unremembered(l, node);
  bool is_plain_update = type_is_simple(value.type) && !indexes.count && !value.present;
  if (node->isolate && !is_plain_update) value = isolated(l, value);
  (node->kind == NODE_OPERATOR ? give : store)(l, find_place(l, place, indexes), value);
}

static void update(Lowerer *l, const Statement *statement) {
  const Node *target = statement->values.items[0];
  const Node *combined = statement->values.items[2];
  Values indexes = lower_indexes(l, target);
  Value operand = lower_value(l, statement->values.items[1]);
  if (statement->values.items[1]->isolate && indexes.count) operand = isolated(l, operand);
  Value place = find_place(l, target, indexes);
  bind(l, statement->variables.items[0], place);
  bind(l, statement->variables.items[1], operand);
  Value value = lower_unremembered(l, combined);
  (combined->kind == NODE_OPERATOR ? give : store)(l, place,
                                                   value.type->plain ? value : isolated(l, value));
}

static void append(Lowerer *l, const Statement *statement) {
  const Node *target = statement->values.items[0];
  Values indexes = lower_indexes(l, target);
  Values parts =
      concat_parts(l, (Nodes){statement->values.items + 1, statement->values.count - 1, 0});
  Value place = find_place(l, target, indexes);
  EACH (part, parts) append_text(l, place.data, *part);
}

void lower_assignment(Lowerer *l, const Statement *statement) {
  if (statement->kind == STATEMENT_ASSIGN)
    assign(l, statement->values.items[0], statement->values.items[1]);
  else if (statement->kind == STATEMENT_UPDATE)
    update(l, statement);
  else
    append(l, statement);
}

static Value pop(Lowerer *l, Value array, const Type *type) {
  Term *size = member(l, array.data, "size");
  fail_if(l, infix(l, size, "==", number(l, 0)), "pop from an empty array");
  perform(l, prefix(l, "--", size), NULL);
  Value last = field_of(l, array.type, record_at(l, array.type, array.data, size), 0);
  Value result = new_owner(l, type);
  if (type->plain) {
    store(l, result, last);
    return result;
  }
  if (result.present) set(l, result.present, last.present);
  add(l, (Instruction){
             .kind = INSTRUCTION_SWAP, .target = result.data, .source = last.data, .moved = type});
  return result;
}

Value lower_change(Lowerer *l, const Node *node) {
  const Node *target = node->operands.items[0];
  Values indexes = lower_indexes(l, target);
  Values operands = lower_values(l, (Nodes){node->operands.items + 1, node->operands.count - 1, 0});
  Value container = when_present(find_place(l, target, indexes));
  if (node->kind == NODE_POP) return pop(l, container, node->type);
  if (node->kind == NODE_PUSH)
    push_value(l, container, operands.items[0]);
  else
    attempt(l,
            CALL(l, "udf_map_remove", l->cx, descriptor(l, container.type),
                 address(l, container.data), pointer_to(l, operands.items[0])),
            NULL);
  return null_value(l, node->type);
}
