// udf_ties.c: lets pairs of rows compete: generated ones, and the group's own for an aggregate that
// rejects those. One of each pair comes twice, so that counting can settle it too.
#include "udf_ties.h"

#include "udf_call.h"
#include "udf_match.h"
#include "udf_sandbox.h"
#include "udf_seeded.h"
#include "udf_value.h"

enum { PAIRS = 48, POLLS = 1000, WIDE_SPREAD = 101, WIDER_SPREAD = 100003 };

// The runs that judge a pair, by the positions of their rows.
enum { NEITHER, FIRST_ALONE, SECOND_ALONE, TOGETHER, RUN_COUNT = TOGETHER + 3 };
static const char *const runs[RUN_COUNT] = {"", "0", "1", "011", "101", "110"};

typedef struct contest {
  udf_context *cx;
  udf_group group;
  udf_seeded seeded;
  udf_array pair;
  udf_trial trials[RUN_COUNT];
  size_t contested, settled;
} contest;

static void *row_of(udf_group group, const udf_array *rows, size_t index) {
  return udf_field_put(group.rows_type->fields, udf_array_record(group.rows_type, rows, index),
                       true);
}

static udf_status add_row(contest *c, bool is_generated) {
  const udf_type *type = c->group.rows_type->fields[0].type;
  size_t model = udf_seeded_below(&c->seeded.state, c->group.rows->size);
  if (udf_array_push(c->cx, c->group.rows_type, &c->pair)) return UDF_ERROR;
  void *row = row_of(c->group, &c->pair, c->pair.size - 1);
  if (udf_copy(c->cx, type, row, row_of(c->group, c->group.rows, model))) return UDF_ERROR;
  for (size_t i = 0; is_generated && i < type->field_count; i++)
    if (!c->group.aggregate->parameters[i].constant &&
        udf_seeded_value(c->cx, &c->seeded, type->fields[i].type,
                         udf_field_put(&type->fields[i], row, true)))
      return UDF_ERROR;
  return UDF_OK;
}

static bool agree(const contest *c, size_t a, size_t b) {
  return udf_matches(c->group.aggregate->result, udf_trial_answer(&c->trials[a]),
                     udf_trial_answer(&c->trials[b]));
}

static void judge_pair(contest *c) {
  udf_group group = {c->group.aggregate, c->group.rows_type, &c->pair};
  for (size_t i = 0; i < RUN_COUNT; i++) {
    size_t order[3];
    udf_split split = {.group = group, .order = order, .count = strlen(runs[i])};
    for (size_t k = 0; k < split.count; k++) order[k] = (size_t)(runs[i][k] - '0');
    udf_trial_run(c->cx, &c->trials[i], &split);
    if (c->trials[i].failed && i != NEITHER) return;
  }
  if (agree(c, FIRST_ALONE, SECOND_ALONE) || agree(c, FIRST_ALONE, NEITHER) ||
      agree(c, SECOND_ALONE, NEITHER))
    return;
  c->contested++;
  c->settled += agree(c, TOGETHER, TOGETHER + 1) && agree(c, TOGETHER, TOGETHER + 2);
}

static void judge_pairs(contest *c, bool are_generated) {
  for (size_t i = 0; i < PAIRS; i++) {
    for (c->pair.size = 0; c->pair.size < 2;)
      if (add_row(c, are_generated)) return;
    judge_pair(c);
  }
}

udf_status udf_order_only_breaks_ties(udf_context *cx, udf_group group, bool *answer) {
  udf_sandbox sandbox;
  udf_sandbox_open(&sandbox, cx, POLLS);
  contest c = {.cx = &sandbox.cx,
               .group = group,
               .seeded = {.state = 1, .spread = WIDE_SPREAD, .is_positive = true}};
  judge_pairs(&c, true);
  c.seeded.spread = WIDER_SPREAD; // For a coarse key, such as a date's year.
  judge_pairs(&c, true);
  udf_sandbox_allow(&sandbox, POLLS);
  if (!c.contested) judge_pairs(&c, false);
  *answer = 6 * c.settled > c.contested;
  for (size_t i = 0; i < RUN_COUNT; i++) udf_trial_drop(c.cx, &c.trials[i]);
  udf_array_drop(c.cx, group.rows_type, &c.pair);
  return udf_sandbox_close(&sandbox);
}
