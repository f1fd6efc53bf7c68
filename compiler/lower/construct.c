// Values that are built from parts: arrays, maps, structs and `||`.
#include "lower/lowerer.h"

// The term for an array's last record names the array twice, so it doubles with each level.
enum { RECORD_SIZE_LIMIT = 12 };

static bool is_concat(const Node *node) {
  return node->kind == NODE_OPERATOR && node->op == OP_CONCAT;
}

bool is_constructor(const Node *node) {
  return node->kind == NODE_ARRAY || node->kind == NODE_MAP || node->kind == NODE_STRUCT ||
         is_concat(node);
}

// ---- Text ----

static void add_parts(Lowerer *l, Nodes operands, Values *parts) {
  EACH (operand, operands) {
    if (is_concat(*operand) && !(*operand)->isolate) {
      add_parts(l, (*operand)->operands, parts);
      continue;
    }
    Value part = lower_values(l, (Nodes){(Node **)operand, 1, 1}).items[0];
    PUSH(l->arena, *parts, part);
  }
}

Values concat_parts(Lowerer *l, Nodes operands) {
  Values parts = {0};
  add_parts(l, operands, &parts);
  return parts;
}

void append_text(Lowerer *l, Term *string, Value part) {
  if (type_is_bytes(part.type) && !part.present)
    attempt(l, CALL(l, "udf_string_append", l->cx, address(l, string), view(l, part.data)), string);
  else
    attempt(l,
            CALL(l, "udf_append_text", l->cx, address(l, string), descriptor(l, part.type),
                 pointer_to(l, part)),
            string);
}

// ---- Containers ----

Term *push_record(Lowerer *l, Value array) {
  attempt(l, CALL(l, "udf_array_push", l->cx, descriptor(l, array.type), address(l, array.data)),
          array.data);
  Term *last = record_at(l, array.type, array.data,
                         infix(l, member(l, array.data, "size"), "-", number(l, 1)));
  if (last->size <= RECORD_SIZE_LIMIT) return last;
  Term *record = record_pointer(l, STORAGE_WRITER, array.type);
  set(l, address(l, record), address(l, last));
  return record;
}

void push_value(Lowerer *l, Value array, Value element) {
  store(l, field_of(l, array.type, push_record(l, array), 0), element);
}

static void construct_map(Lowerer *l, Value map, Nodes operands) {
  perform(l, CALL(l, "udf_map_clear", address(l, map.data)), map.data);
  for (size_t i = 0; i < operands.count; i += 2) {
    Values pair = lower_values(l, (Nodes){operands.items + i, 2, 2});
    fail_if(l, negation(l, pair.items[0].present), "a map's key cannot be null");
    Term *entry = record_pointer(l, STORAGE_WRITER, map.type);
    attempt_pointer(l, entry,
                    CALL(l, "udf_map_add_distinct", l->cx, descriptor(l, map.type),
                         address(l, map.data), pointer_to(l, when_present(pair.items[0]))));
    store(l, field_of(l, map.type, entry, 1), pair.items[1]);
  }
}

// For text and for variadic arguments, which are null if one of their parts is.
static void fill(Lowerer *l, Value place, Values parts) {
  bool is_array = place.type->kind == UDF_ARRAY;
  bool starts_with_text = !is_array && parts.count && type_is_bytes(parts.items[0].type);
  if (!starts_with_text)
    set(l, member(l, is_array ? place.data : view(l, place.data), "size"), number(l, 0));
  EACH (part, parts) {
    if (is_array)
      push_value(l, place, when_present(*part));
    else if (starts_with_text && part == parts.items)
      attempt(l, CALL(l, "udf_string_set", l->cx, address(l, place.data), view(l, part->data)),
              place.data);
    else
      append_text(l, place.data, when_present(*part));
  }
}

void construct(Lowerer *l, Value place, const Node *node) {
  Nodes operands = node->operands;
  if (is_concat(node)) {
    fill(l, place, concat_parts(l, operands));
  } else if (node->kind == NODE_MAP) {
    construct_map(l, place, operands);
  } else if (node->kind == NODE_ARRAY) {
    fill(l, place, (Values){0});
    EACH (element, operands)
      lower_into(l, field_of(l, place.type, push_record(l, place), 0), *element);
  } else {
    for (size_t i = 0; i < operands.count; i++)
      lower_into(l, field_of(l, place.type, place.data, i), operands.items[i]);
  }
}

Value lower_constructor(Lowerer *l, const Node *node) {
  Value result = new_owner(l, node->type->base);
  hinted(result.data, is_concat(node) ? "text" : "built");
  if (!node->type->nullable) {
    construct(l, result, node);
    return result;
  }
  Values parts =
      is_concat(node) ? concat_parts(l, node->operands) : lower_values(l, node->operands);
  Term *guard = begin_guard(l, all_present(l, parts));
  fill(l, result, parts);
  return end_guard(l, guard, result);
}
