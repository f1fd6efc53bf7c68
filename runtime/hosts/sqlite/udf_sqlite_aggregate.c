// udf_sqlite_aggregate.c: groups and window frames.
//
// A udaf has no inverse, so a frame that slides is worked out again from a log of its rows. The log
// also lets a group move to another overload when a value does not fit the first. SQLite does not
// say whether a group is a window, so every group logs until it is long and has shown no sign of
// it.
//
// With a state of fixed size, sliding takes constant time: a stack holds the state of each suffix
// of the frame's older rows, the top of which is merged with the state of the newer ones.
#include "udf_sqlite_aggregate.h"

#include "udf_error.h"
#include "udf_sqlite_log.h"
#include "udf_sqlite_place.h"
#include "udf_string.h"
#include "udf_value.h"

enum { LOG_ROW_LIMIT = 100000, LOG_BYTES_LIMIT = 64 * 1024 * 1024 };

typedef struct group {
  udf_site *site;
  size_t overload, argument_count;
  void *state; // Of the rows from `newer` on. NULL before the first row, and after an error.
  bool stale;  // Rows have left `state`, which must be made again before it is used.
  bool is_window, forgetful;
  bool fed;          // A row with a value in it has arrived.
  udf_call *settled; // The overload's call, once rows need only be passed on to it.

  udf_log log;
  size_t first, newer, end; // The frame is the log's rows from `first` to `end`.
  udf_string suffixes;      // Of the rows before `newer`, the longest last.
} group;

static const udf_function *function_of(const group *g) { return g->site->functions[g->overload]; }
static udf_call *call_of(const group *g) { return &g->site->calls[g->overload]; }

static udf_status bind(group *g) {
  return udf_site_try(g->site, g->overload, call_of(g), g->site->cells, g->argument_count);
}

static udf_status bind_logged(group *g, size_t row) {
  udf_log_get(&g->log, row, g->site->cells, g->argument_count);
  return udf_poll(&g->site->cx) ? UDF_ERROR : bind(g);
}

static udf_status iterate(group *g, void *state) {
  udf_context *cx = udf_site_enter(g->site, function_of(g));
  const udf_call *call = call_of(g);
  if (g->site->takes_constants &&
      udf_constants_check_row(cx, call->function, state, call->arguments))
    return UDF_ERROR;
  return call->function->iterate(cx, state, call->arguments);
}

static void free_state(group *g) {
  udf_value_free(&g->site->cx, function_of(g)->state, g->state);
  g->state = NULL;
}

// Makes the state of the rows from `newer` on.
static udf_status replay(group *g) {
  free_state(g);
  g->stale = false;
  g->state = udf_state_new(&g->site->cx, function_of(g));
  if (!g->state) return UDF_ERROR;
  for (size_t row = g->newer; row < g->end; row++)
    if (bind_logged(g, row) || iterate(g, g->state)) return UDF_ERROR;
  return UDF_OK;
}

// ---- Rows that arrive ----

static udf_status bind_frame(group *g) {
  for (size_t row = g->end; row-- > g->first;)
    if (bind_logged(g, row)) return UDF_ERROR;
  return UDF_OK;
}

// Starts again on the next overload that fits the whole frame, whose last row did not fit this one.
static udf_status change_overload(group *g) {
  udf_site *site = g->site;
  free_state(g);
  while (!udf_error_is_fatal(&site->cx) && g->overload + 1 < site->count) {
    g->overload++;
    if (bind_frame(g)) continue;
    g->newer = g->first;
    g->suffixes.text.size = 0;
    return replay(g);
  }
  if (udf_error_is_fatal(&site->cx)) return UDF_ERROR;
  udf_log_get(&g->log, g->end - 1, site->cells, g->argument_count);
  return udf_site_fail_to_match(site, site->cells, g->argument_count);
}

static udf_status log_row(group *g) {
  g->end++;
  return udf_log_add(&g->site->cx, &g->log, g->site->cells, g->argument_count);
}

static void forget_if_long(group *g) {
  if (g->is_window || (g->end <= LOG_ROW_LIMIT && g->log.bytes.text.size <= LOG_BYTES_LIMIT))
    return;
  g->forgetful = true;
  g->end = 0;
  udf_log_drop(&g->site->cx, &g->log);
}

static bool is_skipped(const group *g) {
  for (size_t i = 0; i < g->argument_count; i++)
    if (!call_of(g)->given[i] && !udf_argument_is_nullable(function_of(g), i)) return true;
  return false;
}

// Without the log, only a group that has ignored every row so far can change its overload.
static udf_status add_unlogged(group *g) {
  udf_site *site = g->site;
  if (UDF_UNLIKELY(bind(g))) {
    if (!g->fed) return log_row(g) ? UDF_ERROR : change_overload(g);
    if (site->count == 1 || udf_error_is_fatal(&site->cx)) return UDF_ERROR;
    return udf_fail(&site->cx, "a row does not fit the signature that earlier rows chose, %s",
                    function_of(g)->signature);
  }
  return iterate(g, g->state);
}

static udf_status add_logged(group *g) {
  if (log_row(g)) return UDF_ERROR;
  if (bind(g)) return change_overload(g);
  if (!g->state) return replay(g);
  return g->stale ? UDF_OK : iterate(g, g->state);
}

static udf_status add_row(group *g, size_t count, sqlite3_value **values) {
  if (udf_site_read(g->site, count, values)) return UDF_ERROR;
  if (g->forgetful ? add_unlogged(g) : add_logged(g)) return UDF_ERROR;
  if (!g->fed) g->fed = !is_skipped(g);
  if (!g->forgetful) forget_if_long(g);
  if (g->forgetful && g->fed && !g->site->reads_subtypes && !g->site->takes_constants)
    g->settled = call_of(g);
  return UDF_OK;
}

static void report(group *g, sqlite3_context *out) {
  free_state(g);
  udf_site_report(g->site, out);
}

__attribute__((noinline)) static void step_slowly(group *g, sqlite3_context *out, size_t count,
                                                  sqlite3_value **values) {
  if (!g) {
    sqlite3_result_error_nomem(out);
    return;
  }
  if (!g->site) {
    g->site = sqlite3_user_data(out);
    g->argument_count = count;
  }
  if ((udf_extension_reads_files && udf_sqlite_enter_place(g->site, out, count)) ||
      add_row(g, count, values) ||
      (g->site->takes_constants && udf_sqlite_check_place(g->site, out, call_of(g))))
    report(g, out);
}

void udf_sqlite_step(sqlite3_context *out, int count, sqlite3_value **values) {
  group *g = sqlite3_aggregate_context(out, sizeof *g);
  udf_call *call = g ? g->settled : NULL;
  if (!call || !udf_values_give(call, (size_t)count, values))
    step_slowly(g, out, (size_t)count, values);
  else if (call->function->iterate(udf_site_enter(g->site, call->function), g->state,
                                   call->arguments))
    report(g, out);
}

// ---- Rows that leave ----

// Moves the newer rows to the stack, which is empty.
static udf_status stack_suffixes(group *g) {
  const udf_function *function = function_of(g);
  udf_context *cx = udf_site_enter(g->site, function);
  size_t size = function->state->size;
  if (udf_string_reserve(cx, &g->suffixes, (g->end - g->first) * size)) return UDF_ERROR;
  for (size_t row = g->end; row-- > g->first; g->suffixes.text.size += size) {
    char *suffix = memset(udf_string_end(&g->suffixes), 0, size);
    if (function->init(cx, suffix) || bind_logged(g, row) || iterate(g, suffix) ||
        (row + 1 < g->end && function->merge(cx, suffix, suffix - size)))
      return UDF_ERROR;
  }
  g->newer = g->end;
  return replay(g);
}

static udf_status remove_row(group *g) {
  const udf_type *type = function_of(g)->state;
  if (g->forgetful)
    return udf_fail(&g->site->cx,
                    "a window frame whose start moves may begin with at most %d rows or %d MB",
                    LOG_ROW_LIMIT, LOG_BYTES_LIMIT >> 20);
  g->is_window = true;
  if (g->first == g->end) return UDF_OK;
  if (type->plain) {
    if (g->first == g->newer && stack_suffixes(g)) return UDF_ERROR;
    g->suffixes.text.size -= type->size;
  } else {
    g->newer++;
    g->stale = true;
  }
  if (++g->first < g->end / 2) return UDF_OK;
  udf_log_forget(&g->log, g->first, g->argument_count);
  g->newer -= g->first;
  g->end -= g->first;
  g->first = 0;
  return UDF_OK;
}

void udf_sqlite_inverse(sqlite3_context *out, int count, sqlite3_value **values) {
  (void)count;
  (void)values;
  group *g = sqlite3_aggregate_context(out, 0);
  if (g && g->state && remove_row(g)) report(g, out);
}

// ---- Results ----

static udf_status terminate(udf_site *site, const udf_function *function, const void *state,
                            sqlite3_context *out) {
  udf_context *cx = &site->cx;
  void *result = udf_value_new(cx, function->result);
  bool present = false;
  bool failed =
      !result || function->terminate(cx, state, result, &present) ||
      udf_sqlite_result(cx, out, function->result, present ? result : NULL, &site->scratch);
  udf_value_free(cx, function->result, result);
  return failed ? UDF_ERROR : UDF_OK;
}

static udf_status give_frame(group *g, sqlite3_context *out) {
  const udf_function *function = function_of(g);
  udf_context *cx = udf_site_enter(g->site, function);
  if (g->stale && replay(g)) return UDF_ERROR;
  if (g->first == g->newer) return terminate(g->site, function, g->state, out);
  size_t size = function->state->size;
  if (udf_string_reserve(cx, &g->suffixes, size)) return UDF_ERROR;
  char *whole = udf_string_end(&g->suffixes);
  memcpy(whole, whole - size, size);
  return function->merge(cx, whole, g->state) ? UDF_ERROR
                                              : terminate(g->site, function, whole, out);
}

static void give_no_rows(udf_site *site, sqlite3_context *out) {
  const udf_function *function = site->functions[0];
  void *state = udf_site_refresh(site) ? NULL : udf_state_new(&site->cx, function);
  if (!state || terminate(site, function, state, out)) udf_site_report(site, out);
  udf_value_free(&site->cx, function->state, state);
}

void udf_sqlite_value(sqlite3_context *out) {
  group *g = sqlite3_aggregate_context(out, 0);
  if (!g) {
    give_no_rows(sqlite3_user_data(out), out);
    return;
  }
  g->is_window = true;
  if (g->state && give_frame(g, out)) report(g, out);
}

// SQLite also calls this to clean up after an error.
void udf_sqlite_final(sqlite3_context *out) {
  udf_sqlite_value(out);
  group *g = sqlite3_aggregate_context(out, 0);
  if (!g) return;
  free_state(g);
  udf_log_drop(&g->site->cx, &g->log);
  udf_string_drop(&g->site->cx, &g->suffixes);
  udf_site_tidy(g->site);
}
