// sqlite.c: `udfc build --target sqlite`, which writes MODULE.so.
#include <string.h>

#include "package/extension.h"
#include "sqlite/udf_sqlite_bind.h"
#include "udf_call.h"

// The second is the number of columns whose use SQLite reports one by one when it plans.
enum { ARGUMENT_LIMIT = 127, TABLE_WIDTH_LIMIT = 63, NAME_LIMIT = 255 };

static bool same_column_names(const udf_type *a, const udf_type *b) {
  if (a->field_count != b->field_count) return false;
  for (size_t i = 0; i < a->field_count; i++)
    if (strcasecmp(a->fields[i].name, b->fields[i].name) != 0) return false;
  return true;
}

static const char *table_refusal(Arena *arena, const udf_function *function,
                                 const udf_function *first) {
  if (!same_column_names(function->result, first->result))
    return "the overloads of a table function must have the same column names there";
  if (function->parameter_count > UDF_LISTED_ARGUMENT_LIMIT ||
      function->result->field_count + udf_listed_count(function) > TABLE_WIDTH_LIMIT)
    return arena_format(arena,
                        "a table function can have %d arguments there, and %d with its columns",
                        UDF_LISTED_ARGUMENT_LIMIT, TABLE_WIDTH_LIMIT);
  return NULL;
}

static bool is_erasable(Arena *arena, const Overloads *overloads) {
  (void)arena;
  for (size_t i = 0; i < overloads->count; i++) {
    const udf_function *function = overloads->items[i];
    if (udf_is_erased(function) && !udf_sqlite_can_bind(function, udf_fixed_count(function)))
      return false;
  }
  return true;
}

const char *sqlite_refusal(Arena *arena, const Overloads *overloads) {
  if (strlen(overloads->name) > NAME_LIMIT)
    return arena_format(arena, "a name can have %d bytes there", NAME_LIMIT);
  const char *why = extension_refusal(arena, overloads, "sqlite_built_ins.txt");
  if (!why) why = extension_erasure_refusal(arena, overloads, is_erasable);
  for (size_t i = 0; !why && i < overloads->count; i++) {
    const udf_function *function = overloads->items[i];
    if (function->kind == UDF_TABLE)
      why = table_refusal(arena, function, overloads->items[0]);
    else if (function->parameter_count > ARGUMENT_LIMIT)
      why = arena_format(arena, "a function can have %d arguments there", ARGUMENT_LIMIT);
  }
  return why;
}

// SQLite tries this entry point's name first, so the file may be renamed.
bool package_sqlite(Package *package) {
  Arena *arena = package->arena;
  Offer offer;
  if (!offer_choose(package, "SQLite", sqlite_refusal, &offer)) return false;
  extension_keep_compiled(package, "SQLite", offer, is_erasable);

  Text source = extension_source(package, "udf_sqlite.h");
  text_put(&source, "int sqlite3_extension_init(struct sqlite3 *db, char **error,\n"
                    "                           const struct sqlite3_api_routines *api) {\n");
  extension_put_offered(&source, package, offer);
  text_put(&source, "  return udf_sqlite_load(db, error, api, offered);\n}\n");

  SharedLibrary library = {0};
  PUSH(arena, library.exports, "sqlite3_extension_init");
  Text image = {.arena = arena};
  if (extension_compile(package, &library, &source, &image))
    return package_write(package, arena_format(arena, "%s.so", package->code->module), &image);
  if (strstr(text_string(package->error), "sqlite3ext.h"))
    text_put(package->error, "help: SQLite's headers are in Debian's package libsqlite3-dev");
  return false;
}
