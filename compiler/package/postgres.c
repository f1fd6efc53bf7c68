// postgres.c: `udfc build --target postgres`, which writes MODULE.so, MODULE.control, the script
// that CREATE EXTENSION runs, and one that installs those three.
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
  SharedLibrary library = {.bundle = {.arena = arena}, .calls_host = true};
  // A server that was built against an older glibc asks for this, which is now part of <locale.h>.
  bundle_add_text(&library.bundle, "xlocale.h", "#include <locale.h>\n");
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

static const char *shell_word(Arena *arena, const char *text) {
  return arena_format(arena, "'%s'", text_replace(arena, text, "'", "'\\''"));
}

static bool write_installer(Package *package) {
  static const char start[] =
      "#!/bin/sh\n"
      "# Written by udfc. Installs the files beside it, under $DESTDIR if that is set.\n"
      "set -eu\n"
      "here=$(dirname -- \"$0\")\n\n"
      "# Writing over a library that a connection has loaded would crash the server.\n"
      "replace() {\n"
      "  folder=${DESTDIR:-}$1\n"
      "  install -D -m 644 -- \"$here/$2\" \"$folder/$2.new\"\n"
      "  mv -f -- \"$folder/$2.new\" \"$folder/$2\"\n"
      "}\n\n";
  Arena *arena = package->arena;
  const char *module = package->code->module;
  const char *libraries = postgres_setting(package, "--pkglibdir");
  const char *shared = libraries ? postgres_setting(package, "--sharedir") : NULL;
  if (!shared) return false;
  const char *scripts = shell_word(arena, path_join(arena, shared, "extension"));
  Text script = {.arena = arena};
  text_format(&script, "%sreplace %s %s.so\n", start, shell_word(arena, libraries), module);
  text_format(&script, "replace %s %s--" EXTENSION_VERSION ".sql\n", scripts, module);
  text_format(&script, "replace %s %s.control\n", scripts, module);
  return package_write(package, arena_format(arena, "%s.install.sh", module), &script);
}

bool package_postgres(Package *package) {
  Offer offer;
  if (!offer_choose(package, "PostgreSQL", postgres_refusal, &offer)) return false;
  const char *library = arena_format(package->arena, "$libdir/%s", package->code->module);
  PostgresExtension extension = postgres_declare(package, offer, library);
  return postgres_write_library(package, &extension) && write_control(package) &&
         write_script(package, &extension) && write_installer(package);
}
