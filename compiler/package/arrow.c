// arrow.c: `udfc build --target arrow`. The adapter's public names start with udf_arrow_; in a
// module's library and header they start with MODULE_arrow_, so that several can share a program.
#include <string.h>

#include "jit/expand.h"
#include "package/package.h"

static const char adapter_prefix[] = "udf_arrow_";

static const char *const entry_points[] = {"stream",    "open",    "close",     "schema",
                                           "apply",     "iterate", "serialize", "merge",
                                           "terminate", "start",   "fetch"};

// The text must not end the comment that it is in, or draw a warning there.
static void put_comment(Text *header, const char *indent, const char *lines) {
  for (const char *line = lines; line && *line; line = next_line(line)) {
    Text visible = {.arena = header->arena};
    text_put_visible(&visible, line, strcspn(line, "\n"));
    const char *safe = text_replace(header->arena, text_string(&visible), "*/", "* /");
    safe = text_replace(header->arena, safe, "/*", "/ *");
    safe = text_replace(header->arena, safe, "??", "? ?");
    text_format(header, " * %s%s\n", indent, safe);
  }
}

static Text header_of(const Package *package) {
  Arena *arena = package->arena;
  const char *module = package->code->module;
  Text header = {.arena = arena};
  text_format(&header, "/* %s.h: the interface of lib%s.so, written by udfc. Its functions are:\n",
              module, module);
  for (size_t i = 0; i < package->module->function_count; i++) {
    text_put(&header, " *\n");
    put_comment(&header, "", package->module->functions[i]->signature);
    put_comment(&header, "    ", package->module->functions[i]->documentation);
  }
  text_put(&header, " */\n");

  Text adapter = {.arena = arena};
  expand_includes(&adapter, &(GeneratedC){.source = embedded_find("udf_arrow.h")->text});
  const char *text = text_replace(arena, adapter.bytes, "UDF_ARROW_H",
                                  arena_format(arena, "UDF_%s_ARROW_H", module));
  text_put(&header,
           text_replace(arena, text, adapter_prefix, arena_format(arena, "%s_arrow_", module)));
  return header;
}

static bool name_entry_points(Package *package, SharedLibrary *library) {
  Arena *arena = package->arena;
  const char *module = package->code->module;
  PUSH(arena, library->flags,
       arena_format(arena, "-Wl,--defsym=udf_arrow_module=%s_module", module));
  for (size_t i = 0; i < COUNT_OF(entry_points); i++) {
    const char *name = arena_format(arena, "%s_arrow_%s", module, entry_points[i]);
    if (strstr(package->code->header, arena_format(arena, " %s(", name))) {
      text_format(package->error,
                  "the Arrow library needs the name `%s`; rename the function that has it", name);
      return false;
    }
    PUSH(arena, library->exports, name);
    PUSH(arena, library->flags,
         arena_format(arena, "-Wl,--defsym=%s=%s%s", name, adapter_prefix, entry_points[i]));
  }
  return true;
}

bool package_arrow(Package *package) {
  Arena *arena = package->arena;
  if (*package->prefix || package->omit.count) {
    text_put(package->error,
             "--prefix and --omit are for SQL engines; Arrow has no names to clash");
    return false;
  }
  const char *name = arena_format(arena, "lib%s.so", package->code->module);
  SharedLibrary library = {.bundle = {.arena = arena}};
  bundle_add_runtime(&library.bundle, "udf_arrow_stream.c");
  bundle_add_runtime(&library.bundle, "udf_arrow_library.c");
  PUSH(arena, library.flags, arena_format(arena, "-Wl,-soname,%s", name));
  Text image = {.arena = arena};
  Text header = header_of(package);
  return name_entry_points(package, &library) && package_compile(package, &library, &image) &&
         package_write(package, name, &image) &&
         package_write(package, arena_format(arena, "%s.h", package->code->module), &header);
}
