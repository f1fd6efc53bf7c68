// duckdb.c: `udfc build --target duckdb`, which writes MODULE.duckdb_extension and the script that
// loads it. runtime/hosts/duckdb/udf_duckdb.h says why the script is needed.
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "duckdb/udf_duckdb.h"
#include "package/extension.h"
#include "system/files.h"
#include "udf_call.h"

static const char built_ins[] = "duckdb_built_ins.txt";

const char *duckdb_refusal(Arena *arena, const Overloads *overloads) {
  if (strlen(overloads->name) > UDF_DUCKDB_NAME_LIMIT)
    return arena_format(arena, "a name can have %d bytes there", UDF_DUCKDB_NAME_LIMIT);
  const char *why = extension_refusal(arena, overloads, built_ins);
  const char *over_lists = arena_format(arena, "%s" UDF_DUCKDB_LIST_SUFFIX, overloads->name);
  if (why || overloads->items[0]->kind != UDF_AGGREGATE || !word_list_has(built_ins, over_lists))
    return why;
  return arena_format(arena, "its form over lists would replace the built-in `%s`", over_lists);
}

// DuckDB would merge two functions of one name, or skip the file for one of its own extensions.
static bool check_names(Package *package, Offer offer) {
  Arena *arena = package->arena;
  if (word_list_has("duckdb_extensions.txt", text_lower(arena, package->code->module)))
    text_format(package->error, "DuckDB has an extension called `%s`; give the spec another name\n",
                package->code->module);
  EACH (aggregate, offer) {
    if (aggregate->items[0]->kind != UDF_AGGREGATE) continue;
    const char *over_lists = arena_format(arena, "%s" UDF_DUCKDB_LIST_SUFFIX, aggregate->name);
    const char *hidden = arena_format(arena, UDF_DUCKDB_AGGREGATE_PREFIX "%s", aggregate->name);
    EACH (other, offer) {
      if (strcmp(other->name, over_lists) == 0 || strcmp(other->name, hidden) == 0)
        text_format(package->error, "cannot offer `%s` to DuckDB: the udaf `%s` needs that name\n",
                    other->name, aggregate->name);
    }
  }
  return package->error->size == 0;
}

// ---- The extension ----

// Eight fields of 32 bytes, and then the place for a signature.
static void append_footer(Text *image) {
  struct utsname machine;
  uname(&machine);
  const char *platform = strcmp(machine.machine, "aarch64") == 0 ? "linux_arm64" : "linux_amd64";
  const char *fields[] = {"",       "", "", "C_STRUCT", UDFC_VERSION, UDF_DUCKDB_API_VERSION,
                          platform, "4"};
  char footer[16][32] = {0};
  for (size_t i = 0; i < COUNT_OF(fields); i++) memcpy(footer[i], fields[i], strlen(fields[i]));
  text_append(image, (const char *)footer, sizeof footer);
}

static bool write_extension(Package *package, Offer offer) {
  Arena *arena = package->arena;
  const char *module = package->code->module;
  const char *entry = arena_format(arena, "%s_init_c_api", text_lower(arena, module));
  Text source = extension_source(package, "udf_duckdb.h");
  text_format(&source, "bool %s(duck_info info, const duck_access *access) {\n", entry);
  extension_put_offered(&source, package, offer);
  text_put(&source, "  return udf_duckdb_load(info, access, offered);\n}\n");

  SharedLibrary library = {0};
  PUSH(arena, library.exports, entry);
  Text image = {.arena = arena};
  if (!extension_compile(package, &library, &source, &image)) return false;
  append_footer(&image);
  return package_write(package, arena_format(arena, "%s.duckdb_extension", module), &image);
}

// ---- The script ----

static const char *parameter_list(Arena *arena, const udf_function *function, size_t count) {
  Text list = {.arena = arena};
  for (size_t i = 0; i < count; i++) {
    const udf_parameter *parameter = udf_argument_parameter(function, i);
    const char *name = parameter->name;
    if (parameter->variadic) name = arena_format(arena, "%s %zu", name, i + 1);
    text_join(&list, ", ", sql_name(arena, name));
  }
  return text_string(&list);
}

// DuckDB 1 passes OVER on to a macro's body if that is a bare call, and then crashes; hence CASE.
// DuckDB 2, which does not crash, finds the aggregate inside it.
static const char *macro_body(Arena *arena, const Overloads *overloads, const char *arguments) {
  if (overloads->items[0]->kind == UDF_TABLE)
    return arena_format(arena, "TABLE (SELECT unnest(%s(%s), max_depth := 2))",
                        sql_name(arena, overloads->name), arguments);
  const char *hidden = arena_format(arena, UDF_DUCKDB_AGGREGATE_PREFIX "%s", overloads->name);
  return arena_format(arena, "CASE WHEN true THEN %s(%s) END", sql_name(arena, hidden),
                      *arguments ? arguments : "true");
}

// A macro's overloads go by the number of arguments alone.
static void put_macro(Text *script, const Overloads *overloads) {
  Arena *arena = script->arena;
  size_t most = 0;
  for (size_t i = 0; i < overloads->count; i++)
    if (udf_listed_count(overloads->items[i]) > most) most = udf_listed_count(overloads->items[i]);

  Text forms = {.arena = arena};
  for (size_t count = 0; count <= most; count++) {
    size_t i = 0;
    while (i < overloads->count && !udf_accepts_count(overloads->items[i], count)) i++;
    if (i == overloads->count) continue;
    const char *list = parameter_list(arena, overloads->items[i], count);
    text_join(&forms, ",\n  ",
              arena_format(arena, "(%s) AS %s", list, macro_body(arena, overloads, list)));
  }
  text_format(script, "\nCREATE OR REPLACE TEMP MACRO %s\n  %s;\n",
              sql_name(arena, overloads->name), forms.bytes);
}

static bool write_script(Package *package, Offer offer) {
  Arena *arena = package->arena;
  char *extension = realpath(LAST(package->written), NULL);
  Text script = {.arena = arena};
  text_format(&script,
              "-- Written by udfc. Run it on each connection, with unsigned extensions allowed.\n"
              "LOAD %s;\n",
              sql_string(arena, extension ? extension : LAST(package->written)));
  free(extension);
  EACH (overloads, offer) {
    if (overloads->items[0]->kind != UDF_SCALAR) put_macro(&script, overloads);
  }
  return package_write(package, arena_format(arena, "%s.duckdb.sql", package->code->module),
                       &script);
}

bool package_duckdb(Package *package) {
  Offer offer;
  return offer_choose(package, "DuckDB", duckdb_refusal, &offer) && check_names(package, offer) &&
         write_extension(package, offer) && write_script(package, offer);
}
