// postgres.c: `udfc test --on postgres`, in a cluster of its own that has no network port.
#include "package/postgres.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "package/extension.h"
#include "replay/typed_script.h"
#include "system/files.h"
#include "system/process.h"
#include "udf_bind.h"

enum { NOBODY = 65534 }; // The server refuses to run as root.

static const char advice[] = "the server is in Debian's package postgresql";

// ---- The script ----

typedef struct PostgresScript {
  TypedScript typed;
  PostgresTypes *declared; // The extension's.
  PostgresTypes *types;    // Those, or the ones that a query declares for an erased function.
  size_t query_count;
} PostgresScript;

static const char *type_name(Script *script, const udf_type *type) {
  return postgres_type(((PostgresScript *)script)->types, type, "");
}

static const char *element_type(Script *script, const udf_type *type) {
  return postgres_element_type(((PostgresScript *)script)->types, type, "");
}

// A caller of an erased function has types of its own, with their digits.
static void prepare(Script *script, const ReplayQuery *query) {
  PostgresScript *own = (PostgresScript *)script;
  const udf_function *function = query->function;
  own->types = own->declared;
  if (!function->type_arguments) return;
  Arena *arena = script->text.arena;
  own->types = NEW(arena, PostgresTypes);
  *own->types = (PostgresTypes){.declarations.arena = arena, .has_digits = true};
  const char *hint = arena_format(arena, "udfc query %zu", ++own->query_count);
  for (size_t i = 0; i < function->parameter_count; i++) {
    int named = function->parameters[i].names_type;
    postgres_type(own->types,
                  named ? function->type_arguments[named - 1] : function->parameters[i].type, hint);
  }
  postgres_type(own->types, function->result, hint);
  text_put(&script->text, text_string(&own->types->declarations));
}

// Workers put an aggregate's states through serialising and merging, but would mix up other rows.
static void put_select(Script *script, const ReplayQuery *query) {
  bool parallel = query->function->kind == UDF_AGGREGATE && !query->function->ordered;
  text_format(&script->text, "SET max_parallel_workers_per_gather = %d;\n", parallel ? 2 : 0);
  typed_put_select(script, query);
}

static PostgresScript start_script(Arena *arena, PostgresExtension *extension) {
  PostgresScript script = {
      {.script = {{.arena = arena}, type_name, typed_literal, put_select, prepare},
       .element_type = element_type,
       .string = "convert_from('\\x$1', 'UTF8')",
       .binary = "decode('$1', 'hex')",
       .base64 = "encode($1, 'base64')",
       .map_of = "$1",
       .entries_of = "$1",
       .each = "ARRAY(SELECT $3 FROM generate_subscripts($1, 1) $2)",
       .element = "($1)[$2]",
       .rows_of = "$1",
       .no_arguments = "*",
       .retyped = "CAST(CAST($1 AS text) AS $2)",
       .bare_column = true},
      .declared = &extension->types};
  text_format(&script.typed.script.text,
              "SET client_min_messages = error; SET jit = off; SET enable_sort = off;\n"
              "SET parallel_setup_cost = 0; SET parallel_tuple_cost = 0;\n"
              "SET min_parallel_table_scan_size = 0;\n%s%s",
              text_string(&extension->types.declarations), text_string(&extension->functions));
  return script;
}

static const char *cannot_hold(const udf_type *type, const void *value) {
  const udf_str *text = value;
  if (type->kind == UDF_STRING && text->size && memchr(text->data, '\0', text->size))
    return "PostgreSQL's text cannot hold U+0000";
  return typed_cannot_hold(type, value);
}

static bool nests_arrays(const udf_type *type) {
  for (size_t i = 0; i < type->field_count; i++) {
    const udf_type *part = type->fields[i].type;
    if ((type->kind == UDF_ARRAY && (part->kind == UDF_ARRAY || part->kind == UDF_MAP)) ||
        nests_arrays(part))
      return true;
  }
  return false;
}

static const char *cannot_bind(const udf_function *bound) {
  for (size_t i = 0; i < bound->parameter_count; i++)
    if (udf_holds_kind(bound->parameters[i].type, UDF_MAP))
      return "PostgreSQL has no maps, so a type parameter would see an array";
  return nests_arrays(bound->result) ? "PostgreSQL has no type for an array of arrays" : NULL;
}

// ---- The cluster ----

typedef struct Cluster {
  Package *package;
  const char *programs;
  const char *folder; // Only the server's user can enter it, and so reach the socket.
} Cluster;

// With no environment, so that PGHOST and the like cannot lead to another server.
static Strings command_for(const Cluster *cluster, const char *program, bool as_server,
                           const char *arguments) {
  Arena *arena = cluster->package->arena;
  Strings command = {0};
  // Ctrl-C in the midst of starting or stopping would leave a server that nobody waits for.
  if (as_server) process_add_words(arena, &command, "setsid --wait");
  if (as_server && geteuid() == 0)
    process_add_words(
        arena, &command,
        arena_format(arena, "setpriv --reuid %d --regid %d --clear-groups", NOBODY, NOBODY));
  process_add_words(arena, &command, "env -i -C");
  PUSH(arena, command, cluster->folder);
  PUSH(arena, command, path_join(arena, cluster->programs, program));
  process_add_words(arena, &command, arguments);
  return command;
}

static bool run_as_server(const Cluster *cluster, const char *program, const char *arguments) {
  Package *package = cluster->package;
  Text output = {.arena = package->arena}, ignored = {.arena = package->arena};
  if (process_run(command_for(cluster, program, true, arguments), &output, &output) ==
      PROCESS_SUCCEEDED)
    return true;
  file_read(path_join(package->arena, cluster->folder, "log"), &output, &ignored);
  text_format(package->error, "PostgreSQL's %s failed:\n%shelp: %s", program, text_string(&output),
              advice);
  return false;
}

static bool open_to_server(const Cluster *cluster) {
  Package *package = cluster->package;
  if (mkdir(cluster->folder, 0700) == 0 &&
      (geteuid() != 0 ||
       (chmod(package->folder, 0711) == 0 && chmod(LAST(package->written), 0755) == 0 &&
        chown(cluster->folder, NOBODY, NOBODY) == 0)))
    return true;
  text_format(package->error, "cannot prepare %s: %s", cluster->folder, strerror(errno));
  return false;
}

// A socket's path has little room, so both sides reach it through their current folder.
static bool start(const Cluster *cluster) {
  return open_to_server(cluster) &&
         run_as_server(cluster, "initdb",
                       "-D data -U udfc -A trust -E UTF8 --locale C --no-sync") &&
         run_as_server(cluster, "pg_ctl",
                       "start -D data -l log -o -F -o --listen-addresses= "
                       "-o --unix-socket-directories=..");
}

static bool run(Package *package, ReplayQueries queries) {
  Arena *arena = package->arena;
  Offer offer;
  if (!offer_choose(package, "PostgreSQL", postgres_refusal, &offer)) return false;
  // The server's current folder is cluster/data.
  const char *library = arena_format(arena, "../../%s.so", package->code->module);
  PostgresExtension extension = postgres_declare(package, offer, library);
  Cluster cluster = {package, postgres_setting(package, "--bindir"),
                     path_join(arena, package->folder, "cluster")};
  if (!cluster.programs || !postgres_write_library(package, &extension) || !start(&cluster))
    return false;
  queries = script_decline(arena, queries, cannot_bind);
  PostgresScript script = start_script(arena, &extension);
  Strings psql = command_for(&cluster, "psql", false,
                             "-XAtq -h /proc/self/cwd -U udfc -d postgres -f ../" SCRIPT_FILE);
  bool ran = script_run(package, &script.typed.script, queries, psql, advice);
  return run_as_server(&cluster, "pg_ctl", "stop -D data -m immediate") && ran;
}

const ReplayHost replay_postgres = {"postgres", postgres_refusal, cannot_hold, run};
