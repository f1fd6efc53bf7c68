// package.c: the steps that the targets of `udfc build` share.
#include "package/package.h"

#include "system/cc.h"
#include "system/files.h"

static const char export_list[] = "exports.map";

static const char *version_script(Arena *arena, Strings exports) {
  Text script = {.arena = arena};
  text_put(&script, "{\n  global:\n");
  EACH(symbol, exports) text_format(&script, "    %s;\n", *symbol);
  text_put(&script, "  local: *;\n};\n");
  return script.bytes;
}

static Strings link_command(Package *package, const SharedLibrary *library, const char *folder) {
  Arena *arena = package->arena;
  Strings command = cc_command(arena);
  process_add_words(arena, &command,
                    "-ffunction-sections -fdata-sections -Wl,--gc-sections -Wl,--exclude-libs,ALL");
  if (!library->calls_host) PUSH(arena, command, "-Wl,--no-undefined");
  PUSH(arena, command, "-Xlinker");
  PUSH(arena, command, arena_format(arena, "--version-script=%s/%s", folder, export_list));
  // The folder's name differs from run to run, and must not reach the library's bytes.
  PUSH(arena, command, arena_format(arena, "-ffile-prefix-map=%s=.", folder));
  // Only for quoted names: a module called `string` must not hide <string.h>.
  PUSH(arena, command, arena_format(arena, "-iquote%s", folder));
  EACH(flag, library->flags) PUSH(arena, command, *flag);
  EACH(file, library->bundle.files) {
    if (path_ends_with(file->name, ".c")) PUSH(arena, command, path_join(arena, folder, file->name));
  }
  cc_add_links(arena, &command, package->link);
  EACH(name, library->bundle.libraries) {
    PUSH(arena, command, arena_format(arena, "-l:lib%s.a", *name));
  }
  return command;
}

bool package_compile(Package *package, SharedLibrary *library, Text *image) {
  Bundle *bundle = &library->bundle;
  bundle->arena = package->arena;
  bundle_add_module(bundle, package->code);
  bundle_add_text(bundle, export_list, version_script(package->arena, library->exports));

  TemporaryFolder folder;
  if (!temporary_folder_make(&folder, package->error)) return false;
  bool done = bundle_write(bundle, folder.path, package->error) &&
              cc_run(link_command(package, library, folder.path), folder.path, cc_blame_udfc, image,
                     package->error);
  temporary_folder_remove(&folder);
  return done;
}

bool package_write(Package *package, const char *name, const Text *contents) {
  const char *path = path_join(package->arena, package->folder, name);
  if (!folder_make(package->folder, 0777, package->error) ||
      !file_write(path, contents->bytes, contents->size, package->error))
    return false;
  PUSH(package->arena, package->written, path);
  return true;
}
