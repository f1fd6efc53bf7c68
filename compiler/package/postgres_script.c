// postgres_script.c: the declarations of a module's functions, in SQL and in C.
//
// Each number of arguments gets a declaration of its own, since a default is worked out by the
// spec's code. A symbol holds a hash of its signature, so that a library which has been rebuilt
// fails cleanly under declarations that are out of date.
#include <string.h>

#include "package/extension.h"
#include "package/postgres.h"
#include "udf_call.h"
#include "udf_constant.h"
#include "udf_crc32.h"

enum { ARGUMENT_LIMIT = 99 }; // The server's, less one for an aggregate's state.

// ---- Which signatures ----

static bool same_arguments(const udf_function *a, const udf_function *b, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!same_sql_type(a->parameters[i].type, b->parameters[i].type, true)) return false;
  return true;
}

// Of two types that are the same in SQL, whether the first has a tinyint for the other's smallint.
static bool is_narrower(const udf_type *a, const udf_type *b) {
  for (size_t i = 0; i < a->field_count; i++)
    if (is_narrower(a->fields[i].type, b->fields[i].type)) return true;
  return a->kind == UDF_TINYINT && b->kind == UDF_SMALLINT;
}

// Whether `a` is the better one to be called with `count` arguments that suit both.
static bool prevails(const udf_function *a, const udf_function *b, size_t count) {
  bool a_narrower = false, b_narrower = false;
  for (size_t i = 0; i < count; i++) {
    a_narrower |= is_narrower(a->parameters[i].type, b->parameters[i].type);
    b_narrower |= is_narrower(b->parameters[i].type, a->parameters[i].type);
  }
  if (a_narrower || b_narrower) return !a_narrower;
  return a->parameter_count == count && b->parameter_count != count;
}

// An overload that has the same declaration for `count` arguments and does not give way, or NULL.
static const udf_function *rival_of(const Overloads *overloads, const udf_function *function,
                                    size_t count) {
  for (size_t i = 0; i < overloads->count; i++) {
    const udf_function *other = overloads->items[i];
    if (other != function && count >= udf_required_count(other) &&
        count <= other->parameter_count && same_arguments(function, other, count) &&
        !prevails(function, other, count))
      return other;
  }
  return NULL;
}

const char *postgres_refusal(Arena *arena, const Overloads *overloads) {
  if (strlen(overloads->name) > POSTGRES_NAME_LIMIT)
    return arena_format(arena, "a name can have %d bytes there", POSTGRES_NAME_LIMIT);
  for (size_t i = 0; i < overloads->count; i++) {
    const udf_function *function = overloads->items[i];
    size_t count = function->parameter_count;
    if (count > ARGUMENT_LIMIT)
      return arena_format(arena, "a function can have %d arguments there", ARGUMENT_LIMIT);
    const udf_function *rival = rival_of(overloads, function, count);
    if (rival && !prevails(rival, function, count)) return extension_clash(arena, function, rival);
  }
  return extension_refusal(arena, overloads, "postgres_built_ins.txt");
}

// ---- Pieces of a declaration ----

typedef struct Writer {
  Arena *arena;
  const Package *package;
  const char *library;
  PostgresExtension *out;
  const Overloads *overloads;
  const udf_function *const *place; // In the module's table.
  const udf_function *function;
} Writer;

// Means the same under any setting, and holds nothing that CREATE EXTENSION would replace.
static const char *escaped(Arena *arena, const char *string) {
  Text text = {.arena = arena};
  for (const char *c = string; *c; c++) {
    if (strchr("\\@\n\r", *c))
      text_format(&text, "\\%03o", *c);
    else
      text_append(&text, c, 1);
  }
  return arena_format(arena, "E%s", sql_string(arena, text_string(&text)));
}

static uint32_t signature_hash(const Writer *w) {
  const char *signature = w->function->signature;
  return (uint32_t)udf_crc32(udf_str_of(signature, strlen(signature)));
}

static const char *symbol(const Writer *w, const char *part) {
  return arena_format(w->arena, "udfc_%s_%08x", part, signature_hash(w));
}

static void define_symbol(const Writer *w, const char *part) {
  text_format(&w->out->source, "UDF_POSTGRES_ENTRY(%s, %s, *%s)\n", symbol(w, part), part,
              extension_place(w->package, w->place));
}

static const char *type_of(const Writer *w, const udf_type *type, const char *what) {
  const char *hint = arena_format(w->arena, "%s_%s", w->overloads->name, what);
  return postgres_type(&w->out->types, type, text_lower(w->arena, hint));
}

static const char *named(const Writer *w, const char *name, const udf_type *type) {
  return arena_format(w->arena, "%s %s", sql_name(w->arena, text_lower(w->arena, name)),
                      type_of(w, type, name));
}

static const char *parameters(const Writer *w, size_t count) {
  Text list = {.arena = w->arena};
  for (size_t i = 0; i < count; i++) {
    const udf_parameter *parameter = &w->function->parameters[i];
    text_join(&list, ", ", parameter->variadic ? "VARIADIC " : "");
    text_put(&list, named(w, parameter->name, parameter->type));
  }
  return text_string(&list);
}

static const char *result(const Writer *w) {
  const udf_type *type = w->function->result;
  if (w->function->kind != UDF_TABLE) return type_of(w, type, "result");
  Text columns = {.arena = w->arena};
  for (size_t i = 0; i < type->field_count; i++)
    text_join(&columns, ", ", named(w, type->fields[i].name, type->fields[i].type));
  return arena_format(w->arena, "TABLE (%s)", columns.bytes);
}

static void create_function(const Writer *w, const char *name, const char *arguments,
                            const char *returns, const char *part, bool strict) {
  text_format(&w->out->functions,
              "CREATE FUNCTION %s(%s) RETURNS %s\n  AS %s, '%s' LANGUAGE C %s PARALLEL SAFE%s;\n",
              name, arguments, returns, escaped(w->arena, w->library), symbol(w, part),
              w->function->deterministic ? "IMMUTABLE" : "VOLATILE", strict ? " STRICT" : "");
}

static void comment(const Writer *w, const char *object, const char *arguments) {
  const char *documentation = w->function->documentation;
  if (documentation && *documentation)
    text_format(&w->out->functions, "COMMENT ON %s %s(%s) IS\n  %s;\n", object,
                sql_name(w->arena, w->overloads->name), arguments,
                escaped(w->arena, documentation));
}

// ---- Functions ----

static const char *entry_part(const Writer *w) {
  return w->function->kind == UDF_TABLE ? "rows" : "call";
}

static void declare_function(const Writer *w, size_t count) {
  bool strict = !udf_takes_constants(w->function); // A change to null must be seen too.
  for (size_t i = 0; i < count; i++) strict &= !w->function->parameters[i].nullable;
  const char *arguments = parameters(w, count);
  create_function(w, sql_name(w->arena, w->overloads->name), arguments, result(w), entry_part(w),
                  strict);
  comment(w, "FUNCTION", arguments);
}

// ---- Aggregates ----

static const char *support_name(const Writer *w, const char *part) {
  const char *suffix = arena_format(w->arena, "_%s_%08x", part, signature_hash(w));
  return sql_name(w->arena, postgres_name(w->arena, w->overloads->name, suffix));
}

static void declare_support(const Writer *w, const char *part, const char *arguments,
                            const char *returns, bool strict) {
  define_symbol(w, part);
  create_function(w, support_name(w, part), arguments, returns, part, strict);
}

// Workers take rows in no particular order, so an `ordered` aggregate is left to one process.
static void declare_supports(const Writer *w) {
  define_symbol(w, "step");
  declare_support(w, "final", "internal", result(w), false);
  if (w->function->ordered) return;
  declare_support(w, "combine", "internal, internal", "internal", false);
  declare_support(w, "serialize", "internal", "bytea", true);
  declare_support(w, "deserialize", "bytea, internal", "internal", true);
}

static void declare_aggregate(const Writer *w, size_t count) {
  enum { GROUP_OVERHEAD = 32, GUESSED_BUFFERS = 512 };
  const udf_type *state = w->function->state;
  Text *sql = &w->out->functions;
  const char *arguments = count ? parameters(w, count) : "*";
  const char *step = support_name(w, "step");
  create_function(w, step, count ? arena_format(w->arena, "internal, %s", arguments) : "internal",
                  "internal", "step", false);
  text_format(sql,
              "CREATE AGGREGATE %s(%s) (\n  STYPE = internal, SSPACE = %zu, PARALLEL = SAFE,\n",
              sql_name(w->arena, w->overloads->name), arguments,
              state->size + GROUP_OVERHEAD + (state->plain ? 0 : GUESSED_BUFFERS));
  if (!w->function->ordered)
    text_format(sql, "  COMBINEFUNC = %s,\n  SERIALFUNC = %s, DESERIALFUNC = %s,\n",
                support_name(w, "combine"), support_name(w, "serialize"),
                support_name(w, "deserialize"));
  text_format(sql, "  SFUNC = %s, FINALFUNC = %s);\n", step, support_name(w, "final"));
  comment(w, "AGGREGATE", arguments);
}

static void declare_signature(const Writer *w) {
  bool is_aggregate = w->function->kind == UDF_AGGREGATE;
  bool started = false;
  for (size_t count = udf_required_count(w->function); count <= w->function->parameter_count;
       count++) {
    if (rival_of(w->overloads, w->function, count)) continue;
    text_put(&w->out->functions, "\n");
    if (!started && is_aggregate) declare_supports(w);
    if (!started && !is_aggregate) define_symbol(w, entry_part(w));
    started = true;
    (is_aggregate ? declare_aggregate : declare_function)(w, count);
  }
}

PostgresExtension postgres_declare(const Package *package, Offer offer, const char *library) {
  Arena *arena = package->arena;
  PostgresExtension out = {.types.declarations.arena = arena,
                           .functions.arena = arena,
                           .source = extension_source(package, "udf_postgres.h")};
  EACH (overloads, offer) {
    for (size_t i = 0; i < overloads->count; i++)
      declare_signature(&(Writer){arena, package, library, &out, overloads, &overloads->items[i],
                                  overloads->items[i]});
  }
  return out;
}
