// extension.c: SQL's quoting, the checks on signatures, and the few lines of C for each module.
#include "package/extension.h"

#include <string.h>

#include "udf_call.h"

static const char *quoted(Arena *arena, const char *string, char quote) {
  Text text = {.arena = arena};
  text_append(&text, &quote, 1);
  for (const char *c = string; *c; c++) {
    if (*c == quote) text_append(&text, c, 1);
    text_append(&text, c, 1);
  }
  text_append(&text, &quote, 1);
  return text.bytes;
}

const char *sql_name(Arena *arena, const char *name) { return quoted(arena, name, '"'); }
const char *sql_string(Arena *arena, const char *string) { return quoted(arena, string, '\''); }

// ---- Refusals ----

static udf_kind sql_kind(const udf_type *type, bool tinyint_is_smallint) {
  return tinyint_is_smallint && type->kind == UDF_TINYINT ? UDF_SMALLINT : type->kind;
}

bool same_sql_type(const udf_type *a, const udf_type *b, bool tinyint_is_smallint) {
  if (sql_kind(a, tinyint_is_smallint) != sql_kind(b, tinyint_is_smallint) ||
      a->field_count != b->field_count || (a->kind == UDF_ANY && a->precision != b->precision))
    return false;
  for (size_t i = 0; i < a->field_count; i++)
    if ((a->kind == UDF_STRUCT && strcasecmp(a->fields[i].name, b->fields[i].name) != 0) ||
        !same_sql_type(a->fields[i].type, b->fields[i].type, tinyint_is_smallint))
      return false;
  return true;
}

static bool same_parameters(const udf_function *a, const udf_function *b) {
  if (a->parameter_count != b->parameter_count || udf_is_variadic(a) != udf_is_variadic(b))
    return false;
  for (size_t i = 0; i < a->parameter_count; i++)
    if (!same_sql_type(a->parameters[i].type, b->parameters[i].type, false)) return false;
  return true;
}

static bool is_expressible(const udf_type *type) {
  if (type->kind == UDF_VOID || (type->kind == UDF_STRUCT && type->field_count == 0)) return false;
  for (size_t i = 0; i < type->field_count; i++)
    if (!is_expressible(type->fields[i].type)) return false;
  return true;
}

static const char *signature_refusal(Arena *arena, const udf_function *function) {
  if (udf_keeps_state(function))
    return "it keeps state between rows, and the engine promises no order of calls";
  for (size_t i = 0; i <= function->parameter_count; i++) {
    const udf_type *type =
        i < function->parameter_count ? function->parameters[i].type : function->result;
    if (!is_expressible(type)) return arena_format(arena, "it has no type for %s", type->name);
  }
  return NULL;
}

// After its first line, which says what it is, a list has words between spaces and line feeds.
bool word_list_has(const char *list, const char *word) {
  const char *words = strchr(embedded_find(list)->text, '\n');
  for (const char *at = words; *word && (at = strstr(at + 1, word));)
    if (strchr(" \n", at[-1]) && strchr(" \n", at[strlen(word)])) return true;
  return false;
}

const char *extension_clash(Arena *arena, const udf_function *a, const udf_function *b) {
  return arena_format(arena, "it cannot tell these apart, so give one another name:\n  %s\n  %s",
                      a->signature, b->signature);
}

const char *extension_refusal(Arena *arena, const Overloads *overloads, const char *built_ins) {
  for (size_t i = 0; i < overloads->count; i++) {
    const udf_function *function = overloads->items[i];
    const char *why = signature_refusal(arena, function);
    if (why) return why;
    for (size_t j = 0; j < i; j++)
      if (overloads->items[j]->kind != function->kind ||
          same_parameters(overloads->items[j], function))
        return extension_clash(arena, overloads->items[j], function);
  }
  if (!word_list_has(built_ins, overloads->name)) return NULL;
  return "a built-in has that name, and one would silently hide the other; rename it or use "
         "--prefix";
}

// Erased overloads come last.
static size_t compiled_count(const Overloads *overloads) {
  size_t count = 0;
  while (count < overloads->count && !udf_is_erased(overloads->items[count])) count++;
  return count;
}

const char *extension_erasure_refusal(Arena *arena, const Overloads *overloads,
                                      Erasable *is_erasable) {
  if (compiled_count(overloads) || is_erasable(arena, overloads)) return NULL;
  return "it cannot take this function for any type; `export` those that you need";
}

void extension_keep_compiled(Package *package, const char *host, Offer offer,
                             Erasable *is_erasable) {
  EACH (overloads, offer) {
    if (compiled_count(overloads) == overloads->count || is_erasable(package->arena, overloads))
      continue;
    overloads->count = compiled_count(overloads);
    text_join(&package->warnings, "\n",
              arena_format(package->arena,
                           "%s gets `%s` only for scalar types; `export` others that you need",
                           host, overloads->name));
  }
}

// ---- C ----

const char *extension_place(const Package *package, const udf_function *const *place) {
  return arena_format(package->arena, "&%s_module.functions[%td]", package->code->module,
                      place - package->module->functions);
}

// The module's own header stays out, since its names could meet those of the engine's headers.
Text extension_source(const Package *package, const char *header) {
  Text source = {.arena = package->arena};
  const char *module = package->code->module;
  text_format(&source, "#include \"%s\"\n#include \"udf_extension.h\"\n\n", header);
  text_format(&source, "extern const udf_module %s_module;\n", module);
  text_format(&source, "const udf_module *const udf_extension_module = &%s_module;\n", module);
  text_format(&source, "const bool udf_extension_reads_files = %s;\n\n",
              package_reads_side_files(package) ? "true" : "false");
  return source;
}

void extension_put_offered(Text *source, const Package *package, Offer offer) {
  text_put(source, "  const udf_offered offered[] = {\n");
  EACH (overloads, offer) {
    text_put(source, "      {\"");
    for (const char *c = overloads->name; *c; c++) text_format(source, "\\%03o", (uint8_t)*c);
    text_format(source, "\", %s, %zu},\n", extension_place(package, overloads->items),
                overloads->count);
  }
  text_put(source, "      {NULL, NULL, 0}};\n");
}

bool extension_compile(Package *package, SharedLibrary *library, const Text *source, Text *image) {
  library->bundle.arena = package->arena;
  bundle_add_text(&library->bundle, "udf-entry.c", source->bytes); // No module has such a name.
  return package_compile(package, library, image);
}
