// udf_planner.h: deals a table out to threads as numbered tasks, in the input's order.
//
// A task is a span, which its thread reads for itself, or a chunk. A span may cover many files and
// start or end anywhere in a plain one. A pipe or an archive can only be read in order, so threads
// take turns to read the next chunk of it.
#ifndef UDF_PLANNER_H
#define UDF_PLANNER_H
#include <pthread.h>

#include "udf_feed.h"
#include "udf_table.h"

typedef struct udf_task {
  size_t number;
  size_t first_file, last_file;
  bool continues; // It starts in the middle of its first file.
  bool is_chunk;  // Its rows are in the block already.
  bool stalled;   // The pipe had no more for now.
  bool failed;    // Reading the chunk left an error in the context.
  bool is_last;
  // A span has the rows that start at `from` or later in its first file, if it continues, and
  // before `to` in its last.
  uint64_t from, to;
} udf_task;

typedef struct udf_plan {
  uint64_t span_size; // UINT64_MAX makes one task of everything.
  size_t chunk_size;
  double patience; // As in udf_feed.
} udf_plan;

typedef struct udf_planner {
  pthread_mutex_t lock;
  udf_table *table;
  udf_plan plan;
  size_t task_count;
  size_t file;
  uint64_t offset; // 0 at the start of a file.
  udf_feed feed;   // Open while a file is being dealt out in chunks.
} udf_planner;

void udf_planner_start(udf_planner *planner, udf_table *table, udf_plan plan);
void udf_planner_drop(udf_context *cx, udf_planner *planner);

// False when no task is left. All callers' contexts share an allocator.
bool udf_planner_take(udf_context *cx, udf_planner *planner, udf_task *task, udf_block *block);

// About how much text the files hold. A pipe counts for nothing.
uint64_t udf_table_weight(const udf_table *table);

#endif
