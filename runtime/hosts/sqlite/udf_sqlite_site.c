// udf_sqlite_site.c: ties a context to SQLite's memory and interrupts, and picks overloads.
#include "udf_sqlite_site.h"

#include <stdlib.h>

#include "udf_error.h"
#include "udf_memory.h"
#include "udf_sqlite_bind.h"
#include "udf_string.h"

enum { SPARE_BYTES_LIMIT = 8 * 1024 * 1024, POLLS_BETWEEN_CHECKS = 64 };

// ---- The context ----

static void *allocate(void *user, size_t size) {
  (void)user;
  return sqlite3_malloc64(size);
}

static void release(void *user, void *block, size_t size) {
  (void)user;
  (void)size;
  sqlite3_free(block);
}

// sqlite3_is_interrupted is newer than Debian's SQLite, but any parse notices an interrupt.
static bool interrupted(void *user) {
  udf_site *site = user;
  sqlite3_stmt *nothing = NULL;
  return ++site->polls % POLLS_BETWEEN_CHECKS == 0 &&
         sqlite3_prepare_v2(site->db, " ", -1, &nothing, NULL) == SQLITE_INTERRUPT;
}

// ---- The order of overloads ----

// SQLite's own types come first, so that a value keeps the type that it has there.
static int compare_types(const udf_type *a, const udf_type *b) {
  static const int rank[] = {
      [UDF_BIGINT] = 1,  [UDF_INT] = 2,     [UDF_SMALLINT] = 3,   [UDF_TINYINT] = 4,
      [UDF_DOUBLE] = 5,  [UDF_FLOAT] = 6,   [UDF_STRING] = 7,     [UDF_DECIMAL] = 8,
      [UDF_BOOLEAN] = 9, [UDF_DATE] = 10,   [UDF_TIMESTAMP] = 11, [UDF_BINARY] = 12,
      [UDF_ARRAY] = 13,  [UDF_STRUCT] = 14, [UDF_MAP] = 15};
  int order = rank[a->kind] - rank[b->kind];
  if (!order) order = (int)a->field_count - (int)b->field_count;
  for (size_t i = 0; !order && i < a->field_count; i++)
    order = compare_types(a->fields[i].type, b->fields[i].type);
  return order;
}

static int compare_functions(const void *left, const void *right) {
  const udf_function *a = *(const udf_function *const *)left;
  const udf_function *b = *(const udf_function *const *)right;
  int order = udf_is_variadic(a) - udf_is_variadic(b);
  for (size_t i = 0; !order && i < a->parameter_count && i < b->parameter_count; i++)
    order = compare_types(udf_argument_type(a, i), udf_argument_type(b, i));
  if (!order) order = (int)a->parameter_count - (int)b->parameter_count;
  if (!order) order = (a->type_arguments != NULL) - (b->type_arguments != NULL);
  return order ? order : strcmp(a->signature, b->signature);
}

static bool any_takes_nested(const udf_site *site, size_t argument) {
  for (size_t i = 0; i < site->count; i++) {
    const udf_function *function = site->functions[i];
    if (argument < udf_listed_count(function) &&
        udf_argument_type(function, argument)->kind >= UDF_ARRAY)
      return true;
  }
  return false;
}

static udf_status add_overload(udf_context *cx, udf_types *pool, const udf_function *function,
                               int argument_count, udf_string *functions) {
  if (!udf_is_erased(function)) {
    if (argument_count >= 0 && !udf_accepts_count(function, (size_t)argument_count)) return UDF_OK;
    return udf_string_append(cx, functions, udf_str_of((const char *)&function, sizeof(void *)));
  }
  for (size_t count = 0; count <= udf_listed_count(function); count++)
    if ((argument_count < 0 || count == (size_t)argument_count) &&
        udf_sqlite_can_bind(function, count) &&
        udf_sqlite_bind_all(cx, pool, function, count, functions))
      return UDF_ERROR;
  return UDF_OK;
}

// The site has room for its calls and functions, and is otherwise zeroed but for `types`.
static udf_site *allocate_site(const udf_offered *offered, int argument_count) {
  udf_context cx = {.allocate = allocate, .release = release};
  udf_types pool = {0};
  udf_string functions = {0};
  bool failed = false;
  for (size_t i = 0; i < offered->count && !failed; i++)
    failed = add_overload(&cx, &pool, offered->functions[i], argument_count, &functions);
  size_t count = functions.text.size / sizeof(void *);
  size_t size = sizeof(udf_site) + count * sizeof(udf_call) + functions.text.size;
  udf_site *site = failed ? NULL : sqlite3_malloc64(size);
  if (site) {
    memset(site, 0, size);
    site->count = count;
    site->functions = (const udf_function **)&site->calls[count];
    udf_copy_bytes((char *)site->functions, functions.text.data, functions.text.size);
    site->types = pool;
  } else {
    udf_types_drop(&cx, &pool);
  }
  udf_string_drop(&cx, &functions);
  udf_context_drop(&cx);
  return site;
}

udf_site *udf_site_new(sqlite3 *db, const udf_offered *offered, int argument_count) {
  udf_site *site = allocate_site(offered, argument_count);
  if (!site) return NULL;
  site->cx = (udf_context){
      .allocate = allocate, .release = release, .cancelled = interrupted, .user = site};
  site->db = db;
  site->tidy_above = SPARE_BYTES_LIMIT;
  for (size_t i = 0; i < site->count; i++)
    site->takes_constants |= udf_takes_constants(site->functions[i]);
  qsort(site->functions, site->count, sizeof *site->functions, compare_functions);
  for (size_t i = 0; site->count > 1 && i < UDF_LISTED_ARGUMENT_LIMIT; i++)
    site->reads_subtypes |= any_takes_nested(site, i);
  return site;
}

void udf_site_shrink(udf_site *site) {
  for (size_t i = 0; i < site->count; i++) udf_call_shrink(&site->cx, &site->calls[i]);
  udf_string_drop(&site->cx, &site->scratch);
  udf_pool_drop(&site->cx);
  site->tidy_above = site->cx.memory_held + SPARE_BYTES_LIMIT;
}

udf_status udf_site_refresh(udf_site *site) {
  if (site->users || (site->environment && !udf_extension_reads_files)) return UDF_OK;
  udf_environment *old = site->environment,
                  *current = udf_library_environment(&site->cx, udf_extension_module, NULL);
  if (!current) return UDF_ERROR;
  if (current != old) {
    udf_site_shrink(site);
    udf_context_drop(&site->cx);
    udf_environment_attach(current, &site->cx);
    site->environment = current;
  }
  udf_environment_close(old);
  return UDF_OK;
}

void udf_site_free(void *freed) {
  udf_site *site = freed;
  for (size_t i = 0; i < site->count; i++) udf_call_close(&site->cx, &site->calls[i]);
  udf_string_drop(&site->cx, &site->scratch);
  udf_release(&site->cx, site->cells, site->cell_capacity * sizeof(udf_cell));
  udf_context_drop(&site->cx);
  udf_types_drop(&site->cx, &site->types);
  udf_pool_drop(&site->cx);
  udf_environment_close(site->environment);
  sqlite3_free(site);
}

// ---- Arguments ----

udf_status udf_site_read(udf_site *site, size_t count, sqlite3_value **values) {
  if (count > site->cell_capacity) {
    udf_cell *cells = udf_allocate(&site->cx, count * sizeof *cells);
    if (!cells) return UDF_ERROR;
    udf_release(&site->cx, site->cells, site->cell_capacity * sizeof *cells);
    site->cells = cells;
    site->cell_capacity = count;
  }
  for (size_t i = 0; i < count; i++) {
    if (!udf_cell_read(&site->cells[i], values[i]))
      return udf_fail_as(&site->cx, UDF_ERROR_MEMORY, "out of memory");
    site->cells[i].is_json = site->reads_subtypes &&
                             sqlite3_value_subtype(values[i]) == UDF_SQLITE_JSON_SUBTYPE &&
                             any_takes_nested(site, i);
  }
  return UDF_OK;
}

// A quick test that tells overloads apart, and spares composing an error for each that is passed.
static bool may_fit(const udf_function *function, const udf_cell *cells, size_t count) {
  if (!udf_accepts_count(function, count)) return false;
  for (size_t i = 0; i < count; i++) {
    const udf_type *type = udf_argument_type(function, i);
    if (!udf_cell_kind_suits(&cells[i], type) || !udf_cell_shape_suits(&cells[i], type) ||
        (cells[i].is_json && type->kind < UDF_ARRAY))
      return false;
  }
  return true;
}

udf_status udf_site_try(udf_site *site, size_t index, udf_call *call, const udf_cell *cells,
                        size_t count) {
  const udf_function *function = site->functions[index];
  udf_context *cx = udf_site_enter(site, function);
  if (site->count > 1 && !may_fit(function, cells, count)) {
    cx->error.kind = UDF_ERROR_VALUE;
    return UDF_ERROR;
  }
  if (UDF_UNLIKELY(!call->function || call->count != count)) {
    udf_call_close(cx, call);
    if (udf_call_open(cx, call, function, count)) return UDF_ERROR;
  }
  return udf_cells_bind(cx, call, cells);
}

udf_call *udf_site_choose(udf_site *site, udf_call *calls, const udf_cell *cells, size_t count) {
  for (size_t i = 0; i < site->count; i++) {
    if (udf_site_try(site, i, &calls[i], cells, count) == UDF_OK) return &calls[i];
    if (udf_error_is_fatal(&site->cx)) return NULL;
  }
  udf_site_fail_to_match(site, cells, count);
  return NULL;
}

// ---- Errors ----

udf_status udf_site_fail_to_match(udf_site *site, const udf_cell *cells, size_t count) {
  if (site->count == 1) return UDF_ERROR;
  sqlite3_str *text = sqlite3_str_new(site->db);
  for (size_t i = 0; i < count; i++)
    sqlite3_str_appendf(text, "%s%s", i ? ", " : "", udf_cell_kind_name(&cells[i]));
  sqlite3_str_appendall(text, ") fit no signature:");
  for (size_t i = 0; i < site->count; i++)
    if (i == 0 || site->functions[i]->signature != site->functions[i - 1]->signature)
      sqlite3_str_appendf(text, "\n  %s", site->functions[i]->signature);
  char *message = sqlite3_str_finish(text);
  udf_status status = message ? udf_fail(&site->cx, "the arguments (%s", message)
                              : udf_fail_as(&site->cx, UDF_ERROR_MEMORY, "out of memory");
  sqlite3_free(message);
  return status;
}

int udf_site_error(udf_site *site, char text[UDF_ERROR_TEXT_SIZE]) {
  udf_call_error_text(&site->cx, site->functions[0], text);
  return site->cx.error.kind == UDF_ERROR_CANCELLED ? SQLITE_INTERRUPT : SQLITE_ERROR;
}

void udf_site_report(udf_site *site, sqlite3_context *out) {
  char text[UDF_ERROR_TEXT_SIZE];
  int code = udf_site_error(site, text);
  sqlite3_result_error(out, text, -1);
  sqlite3_result_error_code(out, code);
}
