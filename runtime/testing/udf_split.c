// udf_split.c: one group's rows, dealt into partial states and merged.
#include "udf_split.h"

#include <stdlib.h>

#include "udf_call.h"
#include "udf_error.h"
#include "udf_memory.h"
#include "udf_seeded.h"
#include "udf_serialize.h"
#include "udf_value.h"

const udf_split_plan udf_split_plans[] = {
    {"", false, UDF_MERGE_LEFT, 1, 0},
    {"*", true, UDF_MERGE_LEFT, 6, 0},
    {"1*", false, UDF_MERGE_LEFT, 1, 0},
    {"*1", false, UDF_MERGE_LEFT, 1, 0},
    {"**", false, UDF_MERGE_LEFT, 1, 0},
    {"*0", false, UDF_MERGE_LEFT, 1, 0},
    {"0*", false, UDF_MERGE_LEFT, 1, 0},
    {"??", true, UDF_MERGE_LEFT, 24, 0},
    {"00*", false, UDF_MERGE_LEFT, 1, 0},
    {"0**", false, UDF_MERGE_LEFT, 1, 0},
    {"*0*", false, UDF_MERGE_LEFT, 1, 0},
    {"***", false, UDF_MERGE_RIGHT, 1, 0},
    {"**1", false, UDF_MERGE_LEFT, 1, 2},
    {"0*1", false, UDF_MERGE_LEFT, 1, 2},
    {"*01", false, UDF_MERGE_LEFT, 1, 2},
    {"00*", false, UDF_MERGE_LEFT, 1, 2},
    {"???", true, UDF_MERGE_LEFT, 10, 2},
    {"????", true, UDF_MERGE_LEFT, 6, 2},
    {"???", true, UDF_MERGE_LEFT, 10, 0},
    {"???", true, UDF_MERGE_RIGHT, 10, 0},
    {"????", true, UDF_MERGE_TREE, 8, 0},
    {"0???????", true, UDF_MERGE_LEFT, 4, 0},
    {"****************", true, UDF_MERGE_TREE, 2, 0},
};
const size_t udf_split_plan_count = sizeof udf_split_plans / sizeof *udf_split_plans;

// ---- Dealing ----

static size_t count_of(const char *layout, char kind) {
  size_t count = 0;
  for (; *layout; layout++) count += *layout == kind;
  return count;
}

// How many of the `left` rows the first partial of `layout` takes.
static size_t share(const char *layout, size_t left, uint64_t *seed) {
  if (layout[0] == '0' || left == 0) return 0;
  if (layout[0] == '1') return 1;
  size_t promised = count_of(layout, '1');
  size_t spare = left > promised ? left - promised : 0;
  size_t takers = 1 + count_of(layout + 1, '*') + count_of(layout + 1, '?');
  if (layout[0] == '*' || takers == 1) return spare / takers;
  return udf_seeded_below(seed, 2 * spare / takers + 1);
}

static size_t order_size(const udf_split *split) {
  return (split->group.rows->size + 1) * sizeof *split->order;
}

void udf_split_shuffle(udf_split *split, uint64_t *seed) {
  for (size_t i = 1; i < split->count; i++) {
    size_t other = udf_seeded_below(seed, i + 1), position = split->order[i];
    split->order[i] = split->order[other];
    split->order[other] = position;
  }
}

udf_status udf_split_make(udf_context *cx, udf_split *split, udf_group group,
                          const udf_split_plan *plan, uint64_t seed) {
  *split = (udf_split){.group = group, .plan = plan, .count = group.rows->size};
  split->order = udf_allocate(cx, order_size(split));
  if (!split->order) return UDF_ERROR;
  for (size_t i = 0; i < split->count; i++) split->order[i] = i;
  if (plan->shuffled && !group.aggregate->ordered) udf_split_shuffle(split, &seed);
  size_t dealt = 0;
  for (const char *layout = plan->layout; *layout; layout++) {
    dealt += share(layout, split->count - dealt, &seed);
    split->ends[split->partial_count++] = dealt;
  }
  return UDF_OK;
}

void udf_split_drop(udf_context *cx, udf_split *split) {
  if (split->order) udf_release(cx, split->order, order_size(split));
  split->order = NULL;
}

void udf_split_remove(udf_split *split, size_t start, size_t size) {
  size_t end = start + size;
  memmove(split->order + start, split->order + end, (split->count - end) * sizeof *split->order);
  split->count -= size;
  for (size_t *at = split->ends; at < split->ends + split->partial_count; at++)
    if (*at > start) *at = *at > end ? *at - size : start;
}

void udf_split_copy(udf_split *to, const udf_split *from) {
  size_t *order = memcpy(to->order, from->order, from->count * sizeof *order);
  *to = *from;
  to->order = order;
}

static int ascending(const void *a, const void *b) {
  return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

void udf_split_undo(udf_split *split) {
  qsort(split->order, split->count, sizeof *split->order, ascending);
  split->partial_count = 0;
}

// ---- Running ----

static const udf_type *row_type(const udf_split *split) {
  return split->group.rows_type->fields[0].type;
}

static const void *row_at(const udf_split *split, size_t position) {
  const udf_type *type = split->group.rows_type;
  return udf_field_get(type->fields,
                       udf_array_record(type, split->group.rows, split->order[position]));
}

static size_t start_of(const udf_split *split, size_t partial) {
  return partial ? split->ends[partial - 1] : 0;
}

// Where partials `first` up to `end` are cut in two for their last merge.
static size_t middle_of(const udf_split *split, size_t first, size_t end) {
  if (split->plan->shape == UDF_MERGE_TREE) return (first + end) / 2;
  return split->plan->shape == UDF_MERGE_LEFT ? end - 1 : first + 1;
}

static udf_status iterate(udf_context *cx, udf_split *split, void *state, size_t start,
                          size_t end) {
  const udf_type *type = row_type(split);
  size_t size = (type->field_count + 1) * sizeof(void *);
  const void **arguments = udf_allocate(cx, size);
  udf_status status = arguments ? UDF_OK : UDF_ERROR;
  for (size_t at = start; at < end && status == UDF_OK; at++) {
    const void *row = row_at(split, at);
    for (size_t i = 0; i < type->field_count; i++)
      arguments[i] = udf_field_get(&type->fields[i], row);
    status = udf_poll(cx) ? UDF_ERROR : split->group.aggregate->iterate(cx, state, arguments);
  }
  udf_release(cx, arguments, size);
  split->work += end - start;
  return status;
}

// The functions that give a state give NULL after an error, and free the states they are given.
static void *keep_if_ok(udf_context *cx, udf_split *split, void *state, udf_status status) {
  if (status == UDF_OK) return state;
  udf_value_free(cx, split->group.aggregate->state, state);
  return NULL;
}

static void *state_of_rows(udf_context *cx, udf_split *split, size_t start, size_t end) {
  void *state = udf_state_new(cx, split->group.aggregate);
  return state ? keep_if_ok(cx, split, state, iterate(cx, split, state, start, end)) : NULL;
}

static void *send(udf_context *cx, udf_split *split, void *state) {
  if (!state) return NULL;
  const udf_type *type = split->group.aggregate->state;
  udf_string bytes = {0};
  void *received = udf_serialize(cx, type, state, &bytes) ? NULL : udf_value_new(cx, type);
  if (received)
    received = keep_if_ok(cx, split, received, udf_deserialize(cx, type, bytes.text, received));
  split->work += 8 + bytes.text.size / 8;
  udf_string_drop(cx, &bytes);
  udf_value_free(cx, type, state);
  return received;
}

static void *state_of_partials(udf_context *cx, udf_split *split, size_t first, size_t end) {
  if (end - first == 1)
    return send(cx, split, state_of_rows(cx, split, start_of(split, first), split->ends[first]));
  const udf_function *aggregate = split->group.aggregate;
  size_t middle = middle_of(split, first, end);
  void *state = state_of_partials(cx, split, first, middle);
  if (state && middle == split->plan->resumed)
    return keep_if_ok(cx, split, state,
                      iterate(cx, split, state, start_of(split, middle), split->ends[middle]));
  void *other = state ? state_of_partials(cx, split, middle, end) : NULL;
  udf_status status = other ? aggregate->merge(cx, state, other) : UDF_ERROR;
  udf_value_free(cx, aggregate->state, other);
  return send(cx, split, keep_if_ok(cx, split, state, status));
}

udf_status udf_split_run(udf_context *cx, udf_split *split, void *result, bool *has_result) {
  split->work = 0;
  void *state = split->partial_count ? state_of_partials(cx, split, 0, split->partial_count)
                                     : state_of_rows(cx, split, 0, split->count);
  if (!state) return UDF_ERROR;
  udf_status status = split->group.aggregate->terminate(cx, state, result, has_result);
  udf_value_free(cx, split->group.aggregate->state, state);
  return status;
}

udf_status udf_split_iterate(udf_context *cx, udf_split *split) {
  void *state = state_of_rows(cx, split, 0, split->count);
  udf_value_free(cx, split->group.aggregate->state, state);
  return state ? UDF_OK : UDF_ERROR;
}

void udf_trial_run(udf_context *cx, udf_trial *trial, udf_split *split) {
  trial->type = split->group.aggregate->result;
  if (!trial->result) trial->result = udf_value_new(cx, trial->type);
  trial->failed = !trial->result || udf_split_run(cx, split, trial->result, &trial->has_result);
  if (trial->failed) trial->error = cx->error;
}

void udf_trial_drop(udf_context *cx, udf_trial *trial) {
  if (trial->result) udf_value_free(cx, trial->type, trial->result);
  trial->result = NULL;
}

// ---- Describing ----

static void describe_rows(udf_report *report, const udf_split *split, size_t start, size_t end) {
  enum { ROWS_SHOWN = 12 };
  const udf_type *type = row_type(split);
  udf_report_add(report, "[");
  for (size_t at = start; at < end && at < start + ROWS_SHOWN; at++) {
    if (at > start) udf_report_add(report, ", ");
    if (type->field_count == 1)
      udf_report_value(report, type->fields[0].type,
                       udf_field_get(type->fields, row_at(split, at)));
    else
      udf_report_row(report, type, row_at(split, at));
  }
  if (end - start > ROWS_SHOWN) udf_report_add(report, " and %zu more", end - start - ROWS_SHOWN);
  udf_report_add(report, "]");
}

static void describe_partials(udf_report *report, const udf_split *split, size_t first,
                              size_t end) {
  if (end - first == 1) {
    describe_rows(report, split, start_of(split, first), split->ends[first]);
    return;
  }
  size_t middle = middle_of(split, first, end);
  bool resumes = middle == split->plan->resumed;
  if (!resumes) udf_report_add(report, "merge(");
  describe_partials(report, split, first, middle);
  udf_report_add(report, resumes ? " then " : ", ");
  describe_partials(report, split, middle, end);
  if (!resumes) udf_report_add(report, ")");
}

void udf_split_describe(udf_report *report, const udf_split *split) {
  if (split->partial_count)
    describe_partials(report, split, 0, split->partial_count);
  else
    describe_rows(report, split, 0, split->count);
}
