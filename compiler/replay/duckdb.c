// duckdb.c: `udfc test --on duckdb`, through the duckdb module of the python3 on PATH.
#include "package/extension.h"
#include "replay/typed_script.h"
#include "system/files.h"
#include "system/process.h"

// That module has no shell, so this stands in for one. It imports nothing from the current folder.
static const char shell[] =
    "import sys\n"
    "sys.path = [folder for folder in sys.path if folder]\n"
    "import duckdb\n"
    "engine = duckdb.connect(config={'allow_unsigned_extensions': True,\n"
    "                                'autoinstall_known_extensions': False})\n"
    "engine.execute('SET enable_progress_bar = false')\n"
    "for statement in open(sys.argv[1], newline='').read().split(';\\n')[:-1]:\n"
    "    try:\n"
    "        rows = engine.execute(statement).fetchall()\n"
    "    except duckdb.Error as error:\n"
    "        rows = [[str(error)]]\n"
    "    for row in rows:\n"
    "        if isinstance(row[0], str):\n"
    "            print(row[0], flush=True)\n";

static const char *type_name(Script *script, const udf_type *type);

static const char *struct_name(Script *script, const udf_type *type) {
  static const char *const entry_fields[] = {"key", "value"};
  Arena *arena = script->text.arena;
  Text fields = {.arena = arena};
  for (size_t i = 0; i < type->field_count; i++) {
    const char *name = type->kind == UDF_MAP ? entry_fields[i] : type->fields[i].name;
    text_join(&fields, ", ", sql_name(arena, name));
    text_format(&fields, " %s", type_name(script, type->fields[i].type));
  }
  return arena_format(arena, "STRUCT(%s)", fields.bytes);
}

static const char *element_type(Script *script, const udf_type *type) {
  return type->kind == UDF_MAP ? struct_name(script, type) : type_name(script, type->fields->type);
}

// DuckDB knows every scalar type by the name that a spec gives it.
static const char *type_name(Script *script, const udf_type *type) {
  Arena *arena = script->text.arena;
  switch (type->kind) {
  case UDF_ARRAY: return arena_format(arena, "%s[]", element_type(script, type));
  case UDF_STRUCT: return struct_name(script, type);
  case UDF_MAP:
    return arena_format(arena, "MAP(%s, %s)", type_name(script, type->fields[0].type),
                        type_name(script, type->fields[1].type));
  default: return type->name;
  }
}

static bool run(Package *package, ReplayQueries queries) {
  Arena *arena = package->arena;
  TypedScript typed = {
      .script = {{.arena = arena}, type_name, typed_literal, typed_put_select, NULL},
      .element_type = element_type,
      .string = "decode(unhex('$1'))",
      .binary = "unhex('$1')",
      .base64 = "to_base64($1)",
      .map_of = "map_from_entries($1)",
      .entries_of = "map_entries($1)",
      .each = "[$3 FOR $2 IN $1]",
      .element = "$2",
      .rows_of = "unnest($1)",
      .no_arguments = ""};
  if (!package_duckdb(package) ||
      !file_read(LAST(package->written), &typed.script.text, package->error))
    return false;
  Strings command = {0};
  process_add_words(arena, &command, "python3 -X utf8 -c");
  PUSH(arena, command, shell);
  PUSH(arena, command, script_path(package));
  return script_run(package, &typed.script, queries, command,
                    "the python3 on PATH needs DuckDB 1.3 or later: pip install duckdb");
}

const ReplayHost replay_duckdb = {"duckdb", duckdb_refusal, typed_cannot_hold, run};
