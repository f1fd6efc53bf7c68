// udf_sqlite_site.h: one name on one connection: its context, and the choice among its overloads.
//
// SQLite has no types to choose by when it plans, so the values choose. The overloads stand in
// order of preference, and a call goes to the first that its arguments fit.
#ifndef UDF_SQLITE_SITE_H
#define UDF_SQLITE_SITE_H
#include "udf_constant.h"
#include "udf_extension.h"
#include "udf_offered.h"
#include "udf_sqlite_value.h"
#include "udf_types.h"

typedef struct udf_site {
  udf_context cx;
  udf_environment *environment;
  size_t users; // The cursors, and places in running statements, that count on that environment.
  sqlite3 *db;
  uint32_t polls;
  int64_t tidy_above; // Buffers are freed once the context holds more than this.
  bool reads_subtypes, takes_constants;
  udf_string scratch;
  udf_cell *cells;
  size_t cell_capacity;
  size_t count;
  const udf_function **functions;
  udf_types types;  // Of the functions that were erased.
  udf_call calls[]; // One for each function, opened when it is first chosen.
} udf_site;

// With the overloads that take `argument_count` arguments, or all of them for -1. NULL if memory
// runs out.
udf_site *udf_site_new(sqlite3 *db, const udf_offered *offered, int argument_count);
void udf_site_free(void *freed);

// Takes up any change in the side files, unless the site is in use.
UDF_MUST_USE udf_status udf_site_refresh(udf_site *site);

// Comes before any use of one of its functions, since they share the context.
static inline udf_context *udf_site_enter(udf_site *site, const udf_function *function) {
  site->cx.function = function;
  return &site->cx;
}

// Puts SQLite's arguments in `cells`.
UDF_MUST_USE udf_status udf_site_read(udf_site *site, size_t count, sqlite3_value **values);

// Binds `cells` to overload `index` through `call`, which it opens if need be. An error of the kind
// UDF_ERROR_VALUE means that they do not fit.
UDF_MUST_USE udf_status udf_site_try(udf_site *site, size_t index, udf_call *call,
                                     const udf_cell *cells, size_t count);

// Binds the first overload that fits. `calls` has one call for each. NULL on an error.
udf_call *udf_site_choose(udf_site *site, udf_call *calls, const udf_cell *cells, size_t count);

// The error for arguments that fit no overload. With only one, its own error stands.
udf_status udf_site_fail_to_match(udf_site *site, const udf_cell *cells, size_t count);

// The context's error as SQLite's result code, and as text.
int udf_site_error(udf_site *site, char text[UDF_ERROR_TEXT_SIZE]);
void udf_site_report(udf_site *site, sqlite3_context *out);

// A site lasts as long as its connection, so it gives back what an unusually large call left.
void udf_site_shrink(udf_site *site);
static inline void udf_site_tidy(udf_site *site) {
  if (UDF_UNLIKELY(site->cx.memory_held > site->tidy_above)) udf_site_shrink(site);
}

#endif
