// udf_sqlite.c: scalar functions, and the registering of all three kinds.
#include "udf_sqlite.h"

#include <dlfcn.h>

#include "udf_rebuilt.h"
#include "udf_sqlite_aggregate.h"
#include "udf_sqlite_place.h"
#include "udf_sqlite_table.h"

SQLITE_EXTENSION_INIT1

// Newer versions of SQLite want this flag, which older ones neither define nor mind.
#ifndef SQLITE_RESULT_SUBTYPE
#define SQLITE_RESULT_SUBTYPE 0x001000000
#endif

enum { ANY_COUNT = -1 };

__attribute__((noinline)) static udf_call *choose(udf_site *site, size_t count,
                                                  sqlite3_value **values) {
  if (udf_site_read(site, count, values)) return NULL;
  return udf_site_choose(site, site->calls, site->cells, count);
}

static udf_status evaluate(udf_site *site, sqlite3_context *out, size_t count,
                           sqlite3_value **values) {
  udf_call *call = site->calls;
  if (udf_extension_reads_files && udf_sqlite_enter_place(site, out, count)) return UDF_ERROR;
  if (site->reads_subtypes || !udf_values_give(call, count, values))
    call = choose(site, count, values);
  if (!call || (site->takes_constants && udf_sqlite_check_place(site, out, call))) return UDF_ERROR;
  bool present = false;
  if (call->function->call(udf_site_enter(site, call->function), NULL, call->arguments,
                           call->result, &present))
    return UDF_ERROR;
  return udf_sqlite_result(&site->cx, out, call->function->result, present ? call->result : NULL,
                           &site->scratch);
}

static void call_scalar(sqlite3_context *out, int count, sqlite3_value **values) {
  udf_site *site = sqlite3_user_data(out);
  if (evaluate(site, out, (size_t)count, values)) udf_site_report(site, out);
  udf_site_tidy(site);
}

static int flags_of(const udf_site *site) {
  int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
  if (site->reads_subtypes) flags |= SQLITE_SUBTYPE;
  for (size_t i = 0; i < site->count; i++) {
    if (!site->functions[i]->deterministic || udf_extension_reads_files)
      flags &= ~(SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS);
    if (site->functions[i]->result->kind >= UDF_ARRAY) flags |= SQLITE_RESULT_SUBTYPE;
  }
  return flags;
}

// SQLite frees the site, even on a failure.
static int register_site(sqlite3 *db, const udf_offered *offered, int count) {
  udf_site *site = udf_site_new(db, offered, count);
  if (!site) return SQLITE_NOMEM;
  if (site->count == 0 || udf_site_refresh(site)) {
    int code = site->count ? SQLITE_NOMEM : SQLITE_OK;
    udf_site_free(site);
    return code;
  }
  switch (site->functions[0]->kind) {
  case UDF_SCALAR:
    return sqlite3_create_function_v2(db, offered->name, count, flags_of(site), site, call_scalar,
                                      NULL, NULL, udf_site_free);
  case UDF_AGGREGATE:
    return sqlite3_create_window_function(db, offered->name, count, flags_of(site), site,
                                          udf_sqlite_step, udf_sqlite_final, udf_sqlite_value,
                                          udf_sqlite_inverse, udf_site_free);
  default:
    return sqlite3_create_module_v2(db, offered->name, &udf_sqlite_table, site, udf_site_free);
  }
}

// Registering each number of arguments lets SQLite refuse a wrong one before the query runs.
static int register_name(sqlite3 *db, const udf_offered *offered) {
  size_t most = 0;
  for (size_t i = 0; i < offered->count; i++) {
    const udf_function *function = offered->functions[i];
    if (function->kind == UDF_TABLE || udf_is_variadic(function))
      return register_site(db, offered, ANY_COUNT);
    if (function->parameter_count > most) most = function->parameter_count;
  }
  int code = SQLITE_OK;
  for (int count = 0; count <= (int)most && code == SQLITE_OK; count++)
    code = register_site(db, offered, count);
  return code;
}

int udf_sqlite_load(sqlite3 *db, char **error, const sqlite3_api_routines *api,
                    const udf_offered *offered) {
  if (sqlite3_api != api) sqlite3_api = api; // Another connection's thread may be reading it.
  udf_entry_point *own = (udf_entry_point *)sqlite3_extension_init;
  udf_entry_point *newest = udf_newest_entry_point("sqlite3_extension_init", own);
  if (!newest) {
    *error = sqlite3_mprintf("%s", dlerror());
    return SQLITE_ERROR;
  }
  if (newest != own) return ((udf_sqlite_entry_point *)newest)(db, error, api);
  for (; offered->name; offered++) {
    int code = register_name(db, offered);
    if (code == SQLITE_OK) continue;
    *error = sqlite3_mprintf("cannot register `%s`: %s", offered->name, sqlite3_errmsg(db));
    return code;
  }
  return SQLITE_OK;
}
