// run_status.c: the progress bar and --stats, both on standard error.
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/report.h"
#include "cli/run_state.h"
#include "system/files.h"
#include "udf_clock.h"

enum { BAR_WIDTH = 24 };
static const double quiet_seconds = 0.5, drawing_interval = 0.1, megabyte = 1e6;
static const char erase_line[] = "\r\033[K";

static volatile sig_atomic_t bar_is_showing;

// Rows that stream to the terminal show progress well enough, and a bar would run into them.
static bool has_room_for_bar(const Run *run) {
  const RunSettings *settings = &run->settings;
  bool rows_reach_terminal = !settings->output_path && settings->result.format != UDF_FORMAT_TABLE;
  return isatty(STDERR_FILENO) && run->table.file_count &&
         !(rows_reach_terminal && isatty(STDOUT_FILENO));
}

void run_draw_progress(Run *run, const udf_progress *progress) {
  if (progress->seconds < quiet_seconds || progress->seconds < run->next_drawing) return;
  run->next_drawing = progress->seconds + drawing_interval;
  if (!has_room_for_bar(run)) return;
  char bar[BAR_WIDTH + sizeof "[] 100%  "] = "";
  if (progress->byte_count && progress->bytes_read <= progress->byte_count) {
    double share = (double)progress->bytes_read / (double)progress->byte_count;
    int filled = (int)(share * BAR_WIDTH);
    snprintf(bar, sizeof bar, "[%*s] %3.0f%%  ", BAR_WIDTH, "", 100 * share);
    memset(bar + 1, '#', (size_t)filled);
  }
  bar_is_showing = true;
  fprintf(stderr, "%s%s%.0f MB, %" PRIu64 " rows, %.0f s", erase_line, bar,
          (double)progress->bytes_read / megabyte, progress->rows_read, progress->seconds);
}

void run_erase_progress(void) {
  if (bar_is_showing) (void)!write(STDERR_FILENO, erase_line, sizeof erase_line - 1);
  bar_is_showing = false;
}

static void print_time(const char *what, double seconds) {
  fprintf(stderr, "%-10s %9.1f ms\n", what, 1000 * seconds);
}

static void print_tier(const RunStats *stats) {
  fprintf(stderr, "%-10s %s", "tier", stats->began_optimised ? "cc" : "tcc");
  if (stats->switched_after > 0) fprintf(stderr, ", then cc after %.2f s", stats->switched_after);
  fputc('\n', stderr);
}

// In bytes. getrusage would count the process that started this one.
static double peak_memory(Arena *arena) {
  static const char label[] = "VmHWM:";
  Text status = {.arena = arena};
  file_read("/proc/self/status", &status, &(Text){.arena = arena});
  const char *line = strstr(text_string(&status), label);
  return line ? 1024 * strtod(line + strlen(label), NULL) : 0;
}

void run_print_stats(const Run *run) {
  static const char *const phases[UDF_PHASE_COUNT] = {"read",   "parse", "query", "merge",
                                                      "finish", "write", "wait"};
  const RunStats *stats = &run->stats;
  const udf_run_report *report = &stats->report;
  print_tier(stats);
  fprintf(stderr, "%-10s %zu\n", "threads", report->threads);
  if (stats->attempts > 1)
    fprintf(stderr, "%-10s %zu, as guesses were widened\n", "passes", stats->attempts);
  fprintf(stderr, "%-10s %" PRIu64 " rows, %.1f MB\n", "input", report->rows_read,
          (double)report->bytes_read / megabyte);
  fprintf(stderr, "%-10s %" PRIu64 " rows, %.1f MB\n", "output", run->result.row_count,
          (double)run->result.output.written / megabyte);
  fprintf(stderr, "%-10s %.1f MB at most\n", "memory", peak_memory(run->arena) / megabyte);
  print_time("compile", stats->compiling);
  print_time("load", stats->loading);
  for (size_t i = 0; i < UDF_PHASE_COUNT; i++)
    print_time(phases[i], report->seconds[i] / (double)report->threads);
  print_time("total", udf_clock() - stats->started);
}
