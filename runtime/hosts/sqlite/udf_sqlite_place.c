// udf_sqlite_place.c: keeps each place's constants as a statement's auxiliary data.
//
// Data under an argument's number is thrown away after each row unless the argument is a literal.
// Under a negative number it lasts as long as the statement runs, as the JSON functions' does.
#include "udf_sqlite_place.h"

#include <limits.h>

#include "udf_error.h"

typedef struct place {
  const sqlite3_context *out; // A statement has one of these for each call in it.
  udf_site *site;
  bool is_exempt;
  size_t count;
  udf_constant constants[];
} place;

udf_status udf_sqlite_check_constants(udf_context *cx, udf_constant *constants,
                                      const udf_call *call) {
  for (size_t i = 0; i < call->count; i++) {
    const udf_parameter *parameter = udf_argument_parameter(call->function, i);
    if (parameter->constant &&
        udf_constant_check(cx, &constants[i], parameter, call->types[i], call->given[i]))
      return UDF_ERROR;
  }
  return UDF_OK;
}

static void free_place(void *freed) {
  place *p = freed;
  for (size_t i = 0; i < p->count; i++) udf_constant_drop(&p->site->cx, &p->constants[i]);
  p->site->users--;
  sqlite3_free(p);
}

// NULL if memory runs out.
static place *place_of(udf_site *site, sqlite3_context *out, size_t count) {
  // Far below the numbers that SQLite uses itself.
  int key = INT_MIN + (int)((uintptr_t)out / sizeof(void *) % (1U << 30));
  place *p = sqlite3_get_auxdata(out, key);
  if (p && p->out == out) return p;
  if (udf_site_refresh(site)) return NULL;
  size_t size = sizeof *p + count * sizeof(udf_constant);
  if (!(p = sqlite3_malloc64(size))) return NULL;
  memset(p, 0, size);
  p->out = out;
  p->site = site;
  p->count = count;
  site->users++;
  sqlite3_set_auxdata(out, key, p, free_place);
  return sqlite3_get_auxdata(out, key);
}

udf_status udf_sqlite_enter_place(udf_site *site, sqlite3_context *out, size_t count) {
  return place_of(site, out, count) ? UDF_OK
                                    : udf_fail_as(&site->cx, UDF_ERROR_MEMORY, "out of memory");
}

// A udf may stand in an index or a generated column, which must survive VACUUM, an integrity check
// and the like. Each row then has the answer for its own arguments.
static bool is_only_querying(sqlite3 *db) {
  for (sqlite3_stmt *each = NULL; (each = sqlite3_next_stmt(db, each));) {
    const char *sql = sqlite3_sql(each);
    if (sqlite3_stmt_busy(each) &&
        (!sqlite3_stmt_readonly(each) || !sql || sqlite3_strlike("%pragma%check%", sql, 0) == 0))
      return false;
  }
  return true;
}

udf_status udf_sqlite_check_place(udf_site *site, sqlite3_context *out, const udf_call *call) {
  place *p = place_of(site, out, call->count);
  if (!p) return udf_fail_as(&site->cx, UDF_ERROR_MEMORY, "out of memory");
  if (p->is_exempt || udf_sqlite_check_constants(&site->cx, p->constants, call) == UDF_OK)
    return UDF_OK;
  p->is_exempt = call->function->kind == UDF_SCALAR && !udf_error_is_fatal(&site->cx) &&
                 !is_only_querying(site->db);
  return p->is_exempt ? UDF_OK : UDF_ERROR;
}
