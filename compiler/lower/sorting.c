// ORDER BY. Its rows hold the sort keys and then the other values that later steps use.
//
// Under a LIMIT they are now and then cut down to the best, and the last of those then turns most
// rows away before they are copied.
#include "lower/plan.h"

enum { FIELD_ROWS, FIELD_IS_CUT, CUT_SLACK = 1024, CUT_LIMIT = 1 << 28 };

// A column that is only selected is read apart from the one that is sorted by, but may be the same.
static bool same_values(const Variable *a, const Variable *b) {
  return a == b || (a->kind == VARIABLE_INPUT && b->kind == VARIABLE_INPUT &&
                    a->source == b->source && a->type == b->type);
}

// The position among the sort keys of one that is just `variable`, or their count.
static size_t key_position(const Step *step, const Variable *variable) {
  size_t i = 0;
  for (; i < step->values.count; i++) {
    const Node *key = step->values.items[i];
    if (key->kind == NODE_VARIABLE && same_values(key->variable, variable) &&
        key->type == variable->type)
      break;
  }
  return i;
}

static Variables payload(Lowerer *l, const Pipeline *p, size_t position) {
  const Step *step = p->plan->steps.items[position];
  Variables carried = plan_carried(l->arena, p->plan, position);
  Variables others = {0};
  EACH (variable, carried)
    if (key_position(step, *variable) == step->values.count) PUSH(l->arena, others, *variable);
  return others;
}

const Type *sorter_type(Lowerer *l, const Pipeline *p, size_t position) {
  TypeList columns = node_types(l, p->plan->steps.items[position]->values);
  Variables others = payload(l, p, position);
  EACH (variable, others) PUSH(l->arena, columns, (*variable)->type);
  Field fields[] = {{"rows", type_array(l->all->types, tuple_type(l, columns))},
                    {"is cut", scalar_type(l, UDF_BOOLEAN)}};
  return type_struct(l->all->types, (Fields){fields, COUNT_OF(fields), 0});
}

// How many rows are wanted, or 0 for all.
static int64_t limit_after(const Pipeline *p, size_t position) {
  const Step *next =
      position + 1 < p->plan->steps.count ? p->plan->steps.items[position + 1] : NULL;
  return next && next->kind == STEP_LIMIT && next->limit < CUT_LIMIT ? next->limit : 0;
}

static void sort(Lowerer *l, const Step *step, Value rows) {
  attempt(l,
          CALL(l, "udf_sort_rows", l->cx, descriptor(l, rows.type), address(l, rows.data),
               text_literal(l, step->order)),
          NULL);
}

static void cut_if_long(Lowerer *l, const Step *step, Value sorter, int64_t limit) {
  Value rows = step_state(l, sorter, FIELD_ROWS);
  Term *size = member(l, rows.data, "size");
  begin_block(l);
  sort(l, step, rows);
  set(l, size, number(l, limit));
  set(l, step_state(l, sorter, FIELD_IS_CUT).data, truth(l, true));
  end_if(l, infix(l, size, ">", number(l, 2 * limit + CUT_SLACK)));
}

static Term *is_too_late(Lowerer *l, const Step *step, Value sorter, Value key, int64_t limit) {
  Value rows = step_state(l, sorter, FIELD_ROWS);
  Value last = field_of(l, rows.type, record_at(l, rows.type, rows.data, number(l, limit - 1)), 0);
  bool descends = step->order[0] == 'd' || step->order[0] == 'D';
  Operator worse = descends ? OP_LESS : OP_GREATER;
  if (step->values.count == 1) worse++; // A tie goes to the earlier row.
  Term *guard = begin_guard(l, step_state(l, sorter, FIELD_IS_CUT).data);
  return is_true(l, end_guard(l, guard, compare(l, worse, key, step_state(l, last, 0))));
}

void add_to_sorter(Lowerer *l, const Pipeline *p, size_t position) {
  const Step *step = p->plan->steps.items[position];
  Value sorter = step_state(l, p->state, position);
  Value rows = step_state(l, sorter, FIELD_ROWS);
  Values values = lower_values(l, step->values);
  values.items[0] = reusable(l, values.items[0]);
  Variables others = payload(l, p, position);
  EACH (variable, others) PUSH(l->arena, values, *(*variable)->location);
  int64_t limit = limit_after(p, position);
  Term *is_wanted =
      limit ? negation(l, is_too_late(l, step, sorter, values.items[0], limit)) : NULL;
  begin_block(l);
  Term *record = record_pointer(l, STORAGE_WRITER, rows.type);
  set(l, address(l, record), address(l, push_record(l, rows)));
  Value row = field_of(l, rows.type, record, 0);
  for (size_t i = 0; i < values.count; i++) store(l, step_state(l, row, i), values.items[i]);
  if (limit) cut_if_long(l, step, sorter, limit);
  end_if(l, is_wanted);
}

void merge_sorters(Lowerer *l, const Pipeline *p, size_t position, Value later) {
  Value sorter = step_state(l, p->state, position);
  Value rows = step_state(l, sorter, FIELD_ROWS);
  attempt(l,
          CALL(l, "udf_array_take", l->cx, descriptor(l, rows.type), address(l, rows.data),
               address(l, step_state(l, later, FIELD_ROWS).data)),
          NULL);
  if (limit_after(p, position))
    cut_if_long(l, p->plan->steps.items[position], sorter, limit_after(p, position));
}

void drain_sorter(Lowerer *l, const Pipeline *p, size_t position) {
  const Step *step = p->plan->steps.items[position];
  Value rows = step_state(l, step_state(l, p->state, position), FIELD_ROWS);
  sort(l, step, rows);
  Term *record = NULL;
  Loop *loop = begin_records(l, rows, STORAGE_READER, &record);
  if (!type_field(rows.type, 0)->plain && !p->is_test)
    prefetch_at(l, loop->counter,
                CALL(l, "udf_prefetch_rows", descriptor(l, rows.type), address(l, rows.data),
                     loop->counter));
  Variables carried = plan_carried(l->arena, p->plan, position);
  size_t next = step->values.count;
  EACH (variable, carried) {
    size_t key = key_position(step, *variable);
    bind(l, *variable,
         step_state(l, loop->values.items[0], key < step->values.count ? key : next++));
  }
  push_row(l, p, position + 1);
  end_loop(l, loop);
}
