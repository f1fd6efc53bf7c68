// udf_witness.c: shrinks a split that shows a fault, and describes it.
#include "udf_witness.h"

// Up to this many rows are shown as the test gives them, so that its author knows the answer.
enum { READABLE_ROWS = 8 };
enum { SHRINKING_BUDGET = 1000 * 1000 };

typedef struct search {
  udf_comparison comparison;
  udf_split best, tried;
} search;

// Whether the best split so far still goes wrong without `size` of its rows.
static bool is_wrong_without(search *s, size_t start, size_t size) {
  udf_split_copy(&s->tried, &s->best);
  udf_split_remove(&s->tried, start, size);
  return udf_comparison_finds_fault(&s->comparison, &s->tried);
}

static void shrink(search *s) {
  size_t budget = s->comparison.work + SHRINKING_BUDGET;
  for (size_t size = s->best.count / 2; size > 0; size /= 2) {
    for (size_t start = 0; start + size <= s->best.count && s->comparison.work < budget;) {
      if (is_wrong_without(s, start, size))
        udf_split_remove(&s->best, start, size);
      else
        start += size;
    }
  }
}

static void describe_trial(udf_report *report, const char *label, const udf_split *split,
                           const udf_trial *trial) {
  udf_report_add(report, "%s", label);
  udf_split_describe(report, split);
  if (trial->failed) {
    udf_context failure = {.error = trial->error};
    char text[UDF_ERROR_TEXT_SIZE];
    udf_report_add(report, " fails: %s", udf_error_text(&failure, text));
  } else {
    udf_report_add(report, " gives ");
    udf_report_value(report, split->group.aggregate->result, udf_trial_answer(trial));
  }
  udf_report_add(report, "\n");
}

static const char *advice_for(const udf_split *split) {
  if (split->partial_count == 0)
    return "if the order of rows is meant to matter, declare it an `ordered udaf`";
  if (split->plan->resumed)
    return "a window goes on adding rows after a merge, so `merge` must keep up every `state`";
  for (size_t i = 0; i < split->partial_count; i++)
    if (split->ends[i] == (i ? split->ends[i - 1] : 0))
      return "a task may see no rows, so `merge` must allow for a fresh state on either side";
  return "`merge` must leave the state as if `iterate` had seen the rows of both sides";
}

static void keep_if_smallest(search *s, udf_witness *witness) {
  // One long group is enough to shrink; thousands could follow.
  if (s->best.count > READABLE_ROWS && !witness->aggregate) shrink(s);
  if (witness->aggregate && witness->row_count <= s->best.count) return;
  if (!is_wrong_without(s, 0, 0)) return;

  const udf_comparison *found = &s->comparison;
  witness->aggregate = s->best.group.aggregate;
  witness->row_count = s->best.count;
  witness->fault = found->follows_order ? "gives another answer when its rows are reordered"
                                        : "gives another answer when its rows are split";
  witness->report.size = 0;
  describe_trial(&witness->report, "in one pass: ", &found->plain_split, &found->plain);
  const udf_split *shown = found->follows_order ? &found->other_split : &s->best;
  if (found->follows_order)
    describe_trial(&witness->report, "  reordered: ", shown, &found->other);
  else
    describe_trial(&witness->report, "      split: ", shown, &found->merged);
  udf_report_add(&witness->report, "help: %s\n", advice_for(shown));
}

udf_status udf_witness_consider(udf_context *cx, udf_witness *witness, udf_split *split,
                                bool *is_at_fault) {
  search s = {0};
  udf_comparison_open(cx, &s.comparison, split->group, &witness->allowances);
  *is_at_fault = udf_comparison_finds_fault(&s.comparison, split);
  if (*is_at_fault)
    s.comparison.stopped = udf_split_make(cx, &s.best, split->group, udf_split_plans, 0) ||
                           udf_split_make(cx, &s.tried, split->group, udf_split_plans, 0);
  if (*is_at_fault && !s.comparison.stopped) {
    udf_split_copy(&s.best, split);
    keep_if_smallest(&s, witness);
  }
  split->work = s.comparison.work;
  udf_split_drop(cx, &s.best);
  udf_split_drop(cx, &s.tried);
  udf_comparison_close(&s.comparison);
  return s.comparison.stopped ? UDF_ERROR : UDF_OK;
}

void udf_witness_endless(udf_witness *witness, const udf_split *split) {
  witness->aggregate = split->group.aggregate;
  witness->fault = "does not end when its rows are split";
  udf_report_add(&witness->report, "split: ");
  udf_split_describe(&witness->report, split);
  udf_report_add(&witness->report, "\nhelp: look for a loop in `merge`\n");
}

udf_status udf_witness_fail(udf_context *cx, const udf_witness *witness, udf_report *report) {
  udf_merge_outcome *outcome = udf_test_merge_outcome(cx);
  if (!outcome) return UDF_ERROR;
  outcome->blamed = witness->aggregate->name;
  udf_report message = {0};
  udf_report_add(&message, "merge check: `%s` %s", witness->aggregate->name, witness->fault);
  udf_report_add(report, "%s", witness->report.text);
  return udf_fail_with_report(cx, udf_str_of(message.text, message.size), report);
}
