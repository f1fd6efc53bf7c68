// udf_witness.c: compares a split with the plain run over its rows, and shrinks one that differs.
#include "udf_witness.h"

#include "udf_call.h"
#include "udf_error.h"
#include "udf_match.h"

// Up to this many rows are shown as the test gives them, so that its author knows the answer.
enum { READABLE_ROWS = 8 };
enum { SHRINKING_BUDGET = 1000 * 1000 };

typedef struct trial {
  udf_split split;
  void *result;
  bool has_result;
  bool failed;
  udf_error error;
} trial;

typedef struct search {
  udf_context *cx;
  const udf_function *aggregate;
  udf_split best;
  trial plain, merged;
  size_t work;
  bool stopped; // By a fatal error.
} search;

static const void *answer_of(const trial *run) { return run->has_result ? run->result : NULL; }

static void run_trial(search *s, trial *run) {
  run->split.work = 0;
  run->failed = s->stopped || udf_split_run(s->cx, &run->split, run->result, &run->has_result);
  run->error = s->cx->error;
  s->stopped = s->stopped || (run->failed && udf_error_is_fatal(s->cx));
  s->work += run->split.work + 1;
}

// Whether the best split so far still goes wrong without `size` of its rows.
static bool differs_without(search *s, size_t start, size_t size) {
  udf_split_copy(&s->merged.split, &s->best);
  udf_split_remove(&s->merged.split, start, size);
  udf_split_copy(&s->plain.split, &s->merged.split);
  udf_split_undo(&s->plain.split);
  run_trial(s, &s->plain);
  run_trial(s, &s->merged);
  if (s->stopped || s->plain.failed) return false;
  return s->merged.failed ||
         !udf_matches(s->aggregate->result, answer_of(&s->merged), answer_of(&s->plain));
}

static void shrink(search *s) {
  for (size_t size = s->best.count / 2; size > 0; size /= 2) {
    for (size_t start = 0; start + size <= s->best.count && s->work < SHRINKING_BUDGET;) {
      if (differs_without(s, start, size))
        udf_split_remove(&s->best, start, size);
      else
        start += size;
    }
  }
}

static void describe_trial(udf_report *report, const search *s, const char *label,
                           const trial *run) {
  udf_report_add(report, "%s", label);
  udf_split_describe(report, &run->split);
  if (run->failed) {
    udf_context failure = {.error = run->error};
    char text[UDF_ERROR_TEXT_SIZE];
    udf_report_add(report, " fails: %s", udf_error_text(&failure, text));
  } else {
    udf_report_add(report, " gives ");
    udf_report_value(report, s->aggregate->result, answer_of(run));
  }
  udf_report_add(report, "\n");
}

static const char *advice_for(const udf_split *split) {
  if (split->partial_count == 1)
    return "if the order of rows is meant to matter, declare it an `ordered udaf`";
  for (size_t i = 0; i < split->partial_count; i++)
    if (split->ends[i] == (i ? split->ends[i - 1] : 0))
      return "a task may see no rows, so `merge` must allow for a fresh state on either side";
  return "`merge` must leave the state as if `iterate` had seen the rows of both sides";
}

static void search_for_witness(search *s, udf_witness *witness) {
  if (!differs_without(s, 0, 0)) return;
  // One long group is enough to shrink; thousands could follow.
  if (s->best.count > READABLE_ROWS && !witness->aggregate) shrink(s);
  if (witness->aggregate && witness->row_count <= s->best.count) return;
  if (!differs_without(s, 0, 0)) return;

  *witness = (udf_witness){.aggregate = s->aggregate, .row_count = s->best.count};
  describe_trial(&witness->report, s, "in one pass: ", &s->plain);
  describe_trial(&witness->report, s,
                 s->best.partial_count == 1 ? "  reordered: " : "      split: ", &s->merged);
  udf_report_add(&witness->report, "help: %s\n", advice_for(&s->best));
}

udf_status udf_witness_consider(udf_context *cx, udf_witness *witness, const udf_split *split) {
  const udf_split_plan plain = {.layout = ""};
  const udf_type *type = split->group.aggregate->result;
  search s = {.cx = cx, .aggregate = split->group.aggregate};
  s.plain.result = udf_value_new(cx, type);
  s.merged.result = udf_value_new(cx, type);
  s.stopped = !s.plain.result || !s.merged.result ||
              udf_split_make(cx, &s.best, split->group, plain, 0) ||
              udf_split_make(cx, &s.plain.split, split->group, plain, 0) ||
              udf_split_make(cx, &s.merged.split, split->group, plain, 0);
  if (!s.stopped) {
    udf_split_copy(&s.best, split);
    search_for_witness(&s, witness);
  }
  udf_split_drop(cx, &s.best);
  udf_split_drop(cx, &s.plain.split);
  udf_split_drop(cx, &s.merged.split);
  udf_value_free(cx, type, s.plain.result);
  udf_value_free(cx, type, s.merged.result);
  return s.stopped ? UDF_ERROR : UDF_OK;
}
