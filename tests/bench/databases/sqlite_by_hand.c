// sqlite_by_hand.c: a usual SQLite extension, which checks neither types nor UTF-8.
#include <sqlite3ext.h>
#include <stddef.h>

#include "by_hand.h"

SQLITE_EXTENSION_INIT1

static bool any_null(int count, sqlite3_value **values) {
  for (int i = 0; i < count; i++)
    if (sqlite3_value_type(values[i]) == SQLITE_NULL) return true;
  return false;
}

static void reverse_string(sqlite3_context *out, int count, sqlite3_value **values) {
  if (any_null(count, values)) return;
  const char *text = (const char *)sqlite3_value_text(values[0]);
  int size = sqlite3_value_bytes(values[0]);
  char *result = sqlite3_malloc(size + 1);
  reverse_characters(text, size, result);
  sqlite3_result_text(out, result, size, sqlite3_free);
}

static void strip_newline(sqlite3_context *out, int count, sqlite3_value **values) {
  if (any_null(count, values)) return;
  const char *text = (const char *)sqlite3_value_text(values[0]);
  int size = sqlite3_value_bytes(values[0]);
  char *result = sqlite3_malloc(size + 1);
  sqlite3_result_text(out, result, strip_line_feeds(text, size, result), sqlite3_free);
}

static void haversine(sqlite3_context *out, int count, sqlite3_value **values) {
  if (any_null(count, values)) return;
  sqlite3_result_double(
      out, kilometres(sqlite3_value_double(values[0]), sqlite3_value_double(values[1]),
                      sqlite3_value_double(values[2]), sqlite3_value_double(values[3])));
}

static void luhn_valid(sqlite3_context *out, int count, sqlite3_value **values) {
  if (any_null(count, values)) return;
  const char *card = (const char *)sqlite3_value_text(values[0]);
  sqlite3_result_int(out, passes_luhn(card, sqlite3_value_bytes(values[0])));
}

typedef struct Best {
  bool seen;
  int value;
} Best;

static void max_step(sqlite3_context *out, int count, sqlite3_value **values) {
  if (any_null(count, values)) return;
  Best *best = sqlite3_aggregate_context(out, sizeof *best);
  int x = sqlite3_value_int(values[0]);
  if (!best->seen || x > best->value) *best = (Best){true, x};
}

static void max_final(sqlite3_context *out) {
  const Best *best = sqlite3_aggregate_context(out, 0);
  if (best) sqlite3_result_int(out, best->value);
}

static void revenue_step(sqlite3_context *out, int count, sqlite3_value **values) {
  if (any_null(count, values)) return;
  double *total = sqlite3_aggregate_context(out, sizeof *total);
  *total += sqlite3_value_int(values[0]) * sqlite3_value_double(values[1]);
}

static void revenue_final(sqlite3_context *out) {
  const double *total = sqlite3_aggregate_context(out, 0);
  sqlite3_result_double(out, total ? *total : 0);
}

int sqlite3_extension_init(sqlite3 *db, char **error, const sqlite3_api_routines *api);
int sqlite3_extension_init(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
  (void)error;
  SQLITE_EXTENSION_INIT2(api)
  int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
  sqlite3_create_function(db, "c_reverse_string", 1, flags, NULL, reverse_string, NULL, NULL);
  sqlite3_create_function(db, "c_strip_newline", 1, flags, NULL, strip_newline, NULL, NULL);
  sqlite3_create_function(db, "c_haversine", 4, flags, NULL, haversine, NULL, NULL);
  sqlite3_create_function(db, "c_luhn_valid", 1, flags, NULL, luhn_valid, NULL, NULL);
  sqlite3_create_function(db, "c_max_int", 1, flags, NULL, NULL, max_step, max_final);
  sqlite3_create_function(db, "c_revenue", 2, flags, NULL, NULL, revenue_step, revenue_final);
  return SQLITE_OK;
}
