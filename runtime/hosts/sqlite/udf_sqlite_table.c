// udf_sqlite_table.c: a virtual table with the function's columns, then a hidden column for each
// argument. SQLite turns `f(a, b)` into equality constraints on those.
#include "udf_sqlite_table.h"

#include "udf_sqlite_log.h"
#include "udf_sqlite_place.h"

typedef struct table {
  sqlite3_vtab base;
  udf_site *site;
  size_t column_count, argument_limit;
} table;

typedef struct cursor {
  sqlite3_vtab_cursor base;
  udf_log log; // Its one row holds the bytes of `cells`.
  udf_cell cells[UDF_LISTED_ARGUMENT_LIMIT];
  udf_constant constants[UDF_LISTED_ARGUMENT_LIMIT];
  udf_call *call;
  bool has_row;
  int64_t row_number;
  udf_call calls[]; // One for each overload.
} cursor;

static table *table_of(const cursor *c) { return (table *)c->base.pVtab; }

// The names of hidden columns are ones that cannot clash with a query's own.
static int declare(sqlite3 *db, const table *t) {
  const udf_type *row = t->site->functions[0]->result;
  sqlite3_str *text = sqlite3_str_new(db);
  for (size_t i = 0; i < t->column_count; i++)
    sqlite3_str_appendf(text, "%s\"%w\"", i ? ", " : "CREATE TABLE x(", row->fields[i].name);
  for (size_t i = 0; i < t->argument_limit; i++)
    sqlite3_str_appendf(text, ", \"argument %d\" HIDDEN", (int)i + 1);
  sqlite3_str_appendall(text, ")");
  char *sql = sqlite3_str_finish(text);
  int code = sql ? sqlite3_declare_vtab(db, sql) : SQLITE_NOMEM;
  sqlite3_free(sql);
  return code;
}

static int connect_table(sqlite3 *db, void *client, int argc, const char *const *argv,
                         sqlite3_vtab **connected, char **error) {
  (void)argc;
  (void)argv;
  (void)error;
  udf_site *site = client;
  table t = {.site = site, .column_count = site->functions[0]->result->field_count};
  bool deterministic = !udf_extension_reads_files;
  for (size_t i = 0; i < site->count; i++) {
    size_t most = udf_listed_count(site->functions[i]);
    if (most > t.argument_limit) t.argument_limit = most;
    deterministic &= site->functions[i]->deterministic;
  }
  int code = declare(db, &t);
  if (code != SQLITE_OK) return code;
  if (deterministic) sqlite3_vtab_config(db, SQLITE_VTAB_INNOCUOUS);
  *connected = sqlite3_malloc64(sizeof t);
  if (!*connected) return SQLITE_NOMEM;
  memcpy(*connected, &t, sizeof t);
  return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *base) {
  sqlite3_free(base);
  return SQLITE_OK;
}

// ---- Planning ----

static bool is_argument(const struct sqlite3_index_constraint *constraint, size_t column) {
  return constraint->op == SQLITE_INDEX_CONSTRAINT_EQ && constraint->iColumn == (int)column;
}

// `colUsed` shows an argument from SQLite 3.38 on, even in a plan that has no constraint for it.
static bool is_given(const sqlite3_index_info *plan, size_t column) {
  for (int i = 0; i < plan->nConstraint; i++)
    if (is_argument(&plan->aConstraint[i], column)) return true;
  return plan->colUsed >> column & 1;
}

static bool claim_argument(sqlite3_index_info *plan, size_t column, int position) {
  for (int i = 0; i < plan->nConstraint; i++) {
    if (!is_argument(&plan->aConstraint[i], column) || !plan->aConstraint[i].usable) continue;
    plan->aConstraintUsage[i] = (struct sqlite3_index_constraint_usage){position, 1};
    return true;
  }
  return false;
}

// A plan that lacks an argument which the query gives would yield wrong rows, so it is turned down.
// Before 3.38, the plan for one side of an OR looks just like that for a call with no arguments, so
// there those cost more than any other.
static int plan_scan(sqlite3_vtab *base, sqlite3_index_info *plan) {
  const table *t = (const table *)base;
  size_t count = 0;
  for (; count < t->argument_limit && is_given(plan, t->column_count + count); count++)
    if (!claim_argument(plan, t->column_count + count, (int)count + 1)) return SQLITE_CONSTRAINT;
  bool is_doubtful = count == 0 && t->argument_limit > 0 && sqlite3_libversion_number() < 3038000;
  plan->estimatedCost = is_doubtful ? 1e50 : 10;
  plan->estimatedRows = 10;
  return SQLITE_OK;
}

// ---- Scanning ----

static int open_cursor(sqlite3_vtab *base, sqlite3_vtab_cursor **opened) {
  udf_site *site = ((table *)base)->site;
  size_t size = sizeof(cursor) + site->count * sizeof(udf_call);
  *opened = udf_site_refresh(site) ? NULL : sqlite3_malloc64(size);
  if (!*opened) return SQLITE_NOMEM;
  site->users++;
  memset(*opened, 0, size);
  return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *base) {
  cursor *c = (cursor *)base;
  udf_site *site = table_of(c)->site;
  for (size_t i = 0; i < site->count; i++) udf_call_close(&site->cx, &c->calls[i]);
  for (size_t i = 0; i < UDF_LISTED_ARGUMENT_LIMIT; i++)
    udf_constant_drop(&site->cx, &c->constants[i]);
  udf_log_drop(&site->cx, &c->log);
  site->users--;
  udf_site_tidy(site);
  sqlite3_free(c);
  return SQLITE_OK;
}

static int report(cursor *c) {
  table *t = table_of(c);
  char text[UDF_ERROR_TEXT_SIZE];
  int code = udf_site_error(t->site, text);
  c->has_row = false;
  sqlite3_free(t->base.zErrMsg);
  t->base.zErrMsg = sqlite3_mprintf("%s", text);
  return code;
}

static int next_row(sqlite3_vtab_cursor *base) {
  cursor *c = (cursor *)base;
  udf_call *call = c->call;
  c->row_number++;
  if (call->function->rows->next(udf_site_enter(table_of(c)->site, call->function), call->frame,
                                 call->row, &c->has_row))
    return report(c);
  return SQLITE_OK;
}

static int start_scan(sqlite3_vtab_cursor *base, int plan, const char *plan_text, int argc,
                      sqlite3_value **values) {
  (void)plan;
  (void)plan_text;
  cursor *c = (cursor *)base;
  udf_site *site = table_of(c)->site;
  size_t count = (size_t)argc;
  c->log.cells.text.size = c->log.bytes.text.size = 0;
  if (udf_site_read(site, count, values) || udf_log_add(&site->cx, &c->log, site->cells, count))
    return report(c);
  udf_log_get(&c->log, 0, c->cells, count);
  c->call = udf_site_choose(site, c->calls, c->cells, count);
  if (!c->call || udf_sqlite_check_constants(&site->cx, c->constants, c->call)) return report(c);
  c->call->function->rows->open(c->call->frame, NULL, c->call->arguments);
  c->row_number = 0;
  return next_row(base);
}

static int at_end(sqlite3_vtab_cursor *base) { return !((cursor *)base)->has_row; }

// SQLite reads an argument back where it checks a constraint itself, so it must be unchanged.
static udf_status give_argument(udf_site *site, const udf_cell *cell, sqlite3_context *out) {
  static const udf_type *const types[] = {[SQLITE_INTEGER] = &udf_type_bigint,
                                          [SQLITE_FLOAT] = &udf_type_double,
                                          [SQLITE_TEXT] = &udf_type_string,
                                          [SQLITE_BLOB] = &udf_type_binary};
  if (cell->kind == SQLITE_NULL) return UDF_OK;
  return udf_sqlite_result(&site->cx, out, types[cell->kind], &cell->bytes, &site->scratch);
}

static int give_column(sqlite3_vtab_cursor *base, sqlite3_context *out, int index) {
  cursor *c = (cursor *)base;
  udf_site *site = table_of(c)->site;
  const udf_type *row = c->call->function->result;
  size_t column = (size_t)index;
  udf_status status = UDF_OK;
  if (column < row->field_count)
    status = udf_sqlite_result(&site->cx, out, row->fields[column].type, c->call->row[column],
                               &site->scratch);
  else if (column - row->field_count < c->call->count)
    status = give_argument(site, &c->cells[column - row->field_count], out);
  else
    status = udf_fail(&site->cx,
                      "SQLite planned the call without argument %d; put the tables that it reads "
                      "before it in FROM",
                      (int)(column - row->field_count) + 1);
  return status ? report(c) : SQLITE_OK;
}

static int give_row_number(sqlite3_vtab_cursor *base, sqlite3_int64 *number) {
  *number = ((cursor *)base)->row_number;
  return SQLITE_OK;
}

// With no xCreate, the table exists under the module's name and nowhere else.
const sqlite3_module udf_sqlite_table = {.xConnect = connect_table,
                                         .xBestIndex = plan_scan,
                                         .xDisconnect = disconnect_table,
                                         .xOpen = open_cursor,
                                         .xClose = close_cursor,
                                         .xFilter = start_scan,
                                         .xNext = next_row,
                                         .xEof = at_end,
                                         .xColumn = give_column,
                                         .xRowid = give_row_number};
