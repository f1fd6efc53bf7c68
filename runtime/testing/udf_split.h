// udf_split.h: one group's rows, dealt into partial states and merged as a cluster might.
#ifndef UDF_SPLIT_H
#define UDF_SPLIT_H
#include "udf_module.h"
#include "udf_test_report.h"

enum { UDF_MOST_PARTIALS = 16 };

typedef enum udf_merge_shape {
  UDF_MERGE_LEFT,  // merge(merge(a, b), c)
  UDF_MERGE_RIGHT, // merge(a, merge(b, c))
  UDF_MERGE_TREE   // merge(merge(a, b), merge(c, d))
} udf_merge_shape;

typedef struct udf_split_plan {
  // A character for each partial: `0` no row, `1` one row, `*` an equal share of the rest, `?` a
  // share left to chance. With no partials, the rows go straight to one state.
  const char *layout;
  bool shuffled; // Unless the aggregate is `ordered`.
  udf_merge_shape shape;
  int tries; // How many seeds are worth trying.
  // If not 0, the partial at this position is not merged: its rows are added to the merged state of
  // those before it, as a window does. The shape is then UDF_MERGE_LEFT.
  size_t resumed;
} udf_split_plan;

// From the simplest on. The first is the plain run.
extern const udf_split_plan udf_split_plans[];
extern const size_t udf_split_plan_count;

typedef struct udf_group {
  const udf_function *aggregate;
  const udf_type *rows_type;
  const udf_array *rows;
} udf_group;

typedef struct udf_split {
  udf_group group;
  const udf_split_plan *plan;
  size_t *order; // Positions among the group's rows, one partial after another.
  size_t count;
  size_t partial_count;
  size_t ends[UDF_MOST_PARTIALS]; // Where each partial ends in `order`.
  size_t work;                    // A rough count of the steps that its last run has taken.
} udf_split;

// The same seed gives the same split. Drop it whatever the outcome.
udf_status udf_split_make(udf_context *cx, udf_split *split, udf_group group,
                          const udf_split_plan *plan, uint64_t seed);
void udf_split_drop(udf_context *cx, udf_split *split);

// The aggregate's answer. Every partial and merged state is serialised and read back.
udf_status udf_split_run(udf_context *cx, udf_split *split, void *result, bool *has_result);

// Only gives the rows to one state, to see whether it takes them.
udf_status udf_split_iterate(udf_context *cx, udf_split *split);

void udf_split_shuffle(udf_split *split, uint64_t *seed);

// Takes `size` rows out, from position `start` of the order.
void udf_split_remove(udf_split *split, size_t start, size_t size);

// Copies into a split of the same group.
void udf_split_copy(udf_split *to, const udf_split *from);

// Makes it the plain run over the same rows: one state, and the group's own order.
void udf_split_undo(udf_split *split);

// "merge([1], [2, 3])"
void udf_split_describe(udf_report *report, const udf_split *split);

// How a split's run has ended. All zeros is one that has not run.
typedef struct udf_trial {
  const udf_type *type;
  void *result;
  bool has_result, failed;
  udf_error error;
} udf_trial;

// A trial may run again, for the same aggregate.
void udf_trial_run(udf_context *cx, udf_trial *trial, udf_split *split);
void udf_trial_drop(udf_context *cx, udf_trial *trial);

static inline const void *udf_trial_answer(const udf_trial *trial) {
  return trial->has_result && !trial->failed ? trial->result : NULL;
}

#endif
