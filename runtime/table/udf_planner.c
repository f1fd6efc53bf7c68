// udf_planner.c: a cursor over the files, which each task moves on.
#include "udf_planner.h"

enum { USUAL_COMPRESSION_RATIO = 4 };

static uint64_t weight_of(const udf_source *source) {
  return source->size * (source->compression == UDF_UNCOMPRESSED ? 1 : USUAL_COMPRESSION_RATIO);
}

uint64_t udf_table_weight(const udf_table *table) {
  uint64_t weight = 0;
  for (size_t i = 0; i < table->file_count; i++) weight += weight_of(&table->files[i].source);
  return weight;
}

void udf_planner_start(udf_planner *planner, udf_table *table, udf_plan plan) {
  *planner = (udf_planner){.lock = PTHREAD_MUTEX_INITIALIZER, .table = table, .plan = plan};
}

void udf_planner_drop(udf_context *cx, udf_planner *planner) { udf_feed_close(cx, &planner->feed); }

// An archive that is not much larger than a span is best read whole, beside others.
static bool needs_chunks(const udf_planner *planner, const udf_source *source) {
  uint64_t span_size = planner->plan.span_size;
  if (udf_source_is_plain(source) || span_size == UINT64_MAX) return false;
  return !source->regular || weight_of(source) > span_size + span_size / 2;
}

static void next_file(udf_planner *planner) {
  planner->file++;
  planner->offset = 0;
}

static void take_chunk(udf_context *cx, udf_planner *planner, udf_task *task, udf_block *block) {
  udf_table_file *file = &planner->table->files[planner->file];
  udf_feed *feed = &planner->feed;
  udf_feed_request request = {file->dialect, file->width, planner->plan.chunk_size, UINT64_MAX};
  task->is_chunk = true;
  task->failed = !task->continues && udf_feed_open(cx, feed, &file->source, file->data_start);
  feed->patience = planner->plan.patience;
  task->failed = task->failed || udf_feed_fill(cx, feed, request, block);
  task->stalled = feed->stalled;
  task->to = feed->cursor.offset;
  task->from = planner->offset;
  planner->offset = task->to;
  if (task->failed) {
    planner->file = planner->table->file_count;
  } else if (udf_feed_is_done(feed)) {
    udf_feed_close(cx, feed);
    next_file(planner);
  }
}

static void take_span(udf_planner *planner, udf_task *task) {
  uint64_t budget = planner->plan.span_size;
  do {
    const udf_table_file *file = &planner->table->files[planner->file];
    uint64_t start = planner->offset ? planner->offset : file->data_start;
    uint64_t weight = weight_of(&file->source);
    uint64_t left = weight > start ? weight - start : 0;
    task->last_file = planner->file;
    // A sliver at a file's end is not worth a task of its own.
    if (udf_source_is_plain(&file->source) && left - left / 8 > budget) {
      task->to = planner->offset = start + budget;
      return;
    }
    budget -= left < budget ? left : budget;
    next_file(planner);
  } while (budget && planner->file < planner->table->file_count &&
           !needs_chunks(planner, &planner->table->files[planner->file].source));
}

bool udf_planner_take(udf_context *cx, udf_planner *planner, udf_task *task, udf_block *block) {
  pthread_mutex_lock(&planner->lock);
  bool has_task = planner->file < planner->table->file_count;
  if (has_task) {
    *task = (udf_task){.number = planner->task_count++,
                       .first_file = planner->file,
                       .last_file = planner->file,
                       .continues = planner->offset > 0,
                       .from = planner->offset,
                       .to = UINT64_MAX};
    if (needs_chunks(planner, &planner->table->files[planner->file].source))
      take_chunk(cx, planner, task, block);
    else
      take_span(planner, task);
    task->is_last = planner->file == planner->table->file_count;
  }
  pthread_mutex_unlock(&planner->lock);
  return has_task;
}
