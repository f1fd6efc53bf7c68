// postgres.c: `udfc build --target postgres`, which writes MODULE.so, MODULE.control and the script
// that CREATE EXTENSION runs.
#include "package/postgres.h"

#include <string.h>
#include <unistd.h>

#include "package/extension.h"
#include "system/files.h"
#include "system/process.h"

#define EXTENSION_VERSION "1.0"

static const char advice[] =
    "install Debian's postgresql-server-dev-N for the server's version, or "
    "name another pg_config with --pg-config";

const char *postgres_setting(Package *package, const char *option) {
  Arena *arena = package->arena;
  Strings command = {0};
  PUSH(arena, command, package->pg_config ? package->pg_config : "pg_config");
  PUSH(arena, command, option);
  Text output = {.arena = arena}, messages = {.arena = arena};
  if (process_run(command, &output, &messages) == PROCESS_SUCCEEDED && output.size)
    return arena_copy(arena, output.bytes, strcspn(output.bytes, "\n"));
  text_format(package->error, "cannot run `%s`; %s\n%s", command.items[0], advice,
              text_string(&messages));
  return NULL;
}

bool postgres_write_library(Package *package, const PostgresExtension *extension) {
  Arena *arena = package->arena;
  const char *headers = postgres_setting(package, "--includedir-server");
  const char *version = headers ? postgres_setting(package, "--version") : NULL;
  if (!version) return false;
  if (access(path_join(arena, headers, "postgres.h"), R_OK) != 0) {
    text_format(package->error, "there is no postgres.h in %s; %s", headers, advice);
    return false;
  }
  SharedLibrary library = {.calls_host = true};
  process_add_words(arena, &library.exports, "Pg_magic_func udfc_* pg_finfo_udfc_*");
  // The server's headers are written for these two. The version keeps cached objects apart.
  process_add_words(arena, &library.flags, "-fno-strict-aliasing -fwrapv -isystem");
  PUSH(arena, library.flags, headers);
  PUSH(arena, library.flags, arena_format(arena, "-DUDF_POSTGRES_VERSION=%s", version));
  Text image = {.arena = arena};
  return extension_compile(package, &library, &extension->source, &image) &&
         package_write(package, arena_format(arena, "%s.so", package->code->module), &image);
}

static bool write_control(Package *package) {
  const char *module = package->code->module;
  Text control = {.arena = package->arena};
  text_format(&control,
              "comment = 'the functions of %s, compiled by udfc'\n"
              "default_version = '" EXTENSION_VERSION "'\n"
              "encoding = 'UTF8'\n"
              "relocatable = true\n",
              module);
  return package_write(package, arena_format(package->arena, "%s.control", module), &control);
}

static bool write_script(Package *package, const PostgresExtension *extension) {
  const char *module = package->code->module;
  Text script = {.arena = package->arena};
  text_format(&script, "-- Written by udfc, for CREATE EXTENSION %s.\n%s%s", module,
              text_string(&extension->types.declarations), text_string(&extension->functions));
  const char *name = arena_format(package->arena, "%s--" EXTENSION_VERSION ".sql", module);
  return package_write(package, name, &script);
}

bool package_postgres(Package *package) {
  Offer offer;
  if (!offer_choose(package, "PostgreSQL", postgres_refusal, &offer)) return false;
  const char *library = arena_format(package->arena, "$libdir/%s", package->code->module);
  PostgresExtension extension = postgres_declare(package, offer, library);
  return postgres_write_library(package, &extension) && write_control(package) &&
         write_script(package, &extension);
}
