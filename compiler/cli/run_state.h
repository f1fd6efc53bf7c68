// run_state.h: what the parts of `udfc run` share. Each step reports its own errors.
#ifndef UDFC_RUN_STATE_H
#define UDFC_RUN_STATE_H
#include "cli/run_settings.h"

// Moments are seconds on udf_clock.
typedef struct RunStats {
  double started;
  double compiling, loading; // Seconds spent making C, and on its first tier.
  double running;            // And on the last attempt.
  size_t attempts;           // More than one if a guess was widened.
  bool began_optimised;
  double switched_after; // Seconds into the last attempt at which cc's code took over, or 0.
  udf_run_report report;
} RunStats;

typedef struct Run {
  const Arguments *arguments;
  Arena *arena;
  RunSettings settings;
  udf_context cx;
  udf_scratch scratch;

  Compilation *compilation;
  Compilation *second_compilation; // For other guesses, after the first has failed.
  QuerySource source;
  InputColumns declared;
  Jit *jit;
  const udf_query *query;

  udf_table table;
  udf_result result, bad_rows;
  RunStats stats;
  double next_drawing; // When the progress bar is next due, in seconds into the attempt.
} Run;

// ---- run_query.c: from the text of a query to code for the table's columns ----

// Reads the specs, the query and the schema, and opens the table if there is one.
ExitStatus run_prepare(Run *run);

// Sets `query`, for the columns' types as they are now guessed.
ExitStatus run_compile(Run *run);

// Reports the context's error.
ExitStatus run_report_error(const Run *run, udf_place place);

// ---- run_status.c: what a run shows beside its result ----

void run_draw_progress(Run *run, const udf_progress *progress);
void run_erase_progress(void); // Safe in a signal handler.
void run_print_stats(const Run *run);

#endif
