// Any text gives either a diagnostic or C that compiles. A leading `select` makes it a query.
#include <strings.h>

#include "fuzz.h"
#include "jit/expand.h"
#include "jit/quick.h"

static void require_outcome(Compilation *compilation, const GeneratedC *code) {
  const char *errors = compilation_errors(compilation, false);
  require(!code != !*errors, "there is either code or an error");
  require(is_text(udf_str_of(errors, strlen(errors))), "diagnostics are UTF-8");
  if (!code || code->externs.count || !quick_tier_exists) return;
  Text source = {.arena = compilation_arena(compilation)};
  Text error = {.arena = source.arena};
  expand_includes(&source, code);
  QuickCode *compiled = quick_compile(text_string(&source), (CSymbols){0}, &error);
  require(compiled, text_string(&error));
  quick_free(compiled);
}

static const GeneratedC *compile_as_query(Compilation *compilation, const char *text) {
  InputColumn columns[] = {{"a", "bigint", false},
                           {"b", "string", false},
                           {"c", "array<struct<x: double, y: date>>", true}};
  QuerySource source;
  if (!compilation_set_query(compilation, text, &source)) return NULL;
  size_t count = source.kind == QUERY_SOURCE_NONE ? 0 : COUNT_OF(columns);
  return compile_query(compilation, (InputColumns){columns, count, count});
}

static const GeneratedC *compile_as_spec(Compilation *compilation, const char *text, size_t size) {
  if (!compilation_add_text(compilation, "fuzz.udf", text, size)) return NULL;
  return memmem(text, size, "test", 4) ? compile_tests(compilation) : compile_module(compilation);
}

// These would read whatever path the fuzzer made up, or call C with any signature.
static bool reaches_outside(const char *text, size_t size) {
  for (const char *part = text; part < text + size; part += strlen(part) + 1)
    if (strcasestr(part, "import") || strcasestr(part, "embed") || strcasestr(part, "extern"))
      return true;
  return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Compilation *compilation = compilation_new((CompileOptions){0});
  const char *text = arena_copy(compilation_arena(compilation), (const char *)data, size);
  if (!reaches_outside(text, size))
    require_outcome(compilation, strncasecmp(text, "select", strlen("select")) == 0
                                     ? compile_as_query(compilation, text)
                                     : compile_as_spec(compilation, text, size));
  compilation_free(compilation);
  return 0;
}
