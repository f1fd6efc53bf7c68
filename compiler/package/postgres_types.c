// postgres_types.c: declares one composite or domain for each distinct shape.
#include "package/postgres_types.h"

#include <string.h>

#include "package/extension.h"
#include "udf_string.h"

const char *postgres_name(Arena *arena, const char *stem, const char *suffix) {
  size_t size = strnlen(stem, POSTGRES_NAME_LIMIT - strlen(suffix));
  return arena_format(arena, "%.*s%s", (int)udf_utf8_valid_size(udf_str_of(stem, size)), stem,
                      suffix);
}

static const char *find(PostgresTypes *types, const udf_type *type, bool is_domain) {
  EACH (known, types->declared) {
    if (known->is_domain == is_domain && same_sql_type(known->type, type, true)) return known->name;
  }
  return NULL;
}

static bool is_taken(PostgresTypes *types, const char *name) {
  EACH (known, types->declared) {
    if (strcmp(known->name, name) == 0) return true;
  }
  return false;
}

static const char *add(PostgresTypes *types, const udf_type *type, bool is_domain,
                       const char *hint) {
  Arena *arena = types->declarations.arena;
  const char *name = sql_name(arena, postgres_name(arena, hint, ""));
  for (int number = 2; is_taken(types, name); number++)
    name = sql_name(arena, postgres_name(arena, hint, arena_format(arena, "_%d", number)));
  PUSH(arena, types->declared, (DeclaredType){type, is_domain, name});
  return name;
}

static const char *composite(PostgresTypes *types, const udf_type *type, const char *hint) {
  Arena *arena = types->declarations.arena;
  const char *name = find(types, type, false);
  if (name) return name;
  Text fields = {.arena = arena};
  for (size_t i = 0; i < type->field_count; i++) {
    static const char *const entry_fields[] = {"key", "value"};
    const char *field =
        type->kind == UDF_MAP ? entry_fields[i] : text_lower(arena, type->fields[i].name);
    const char *field_type =
        postgres_type(types, type->fields[i].type, arena_format(arena, "%s_%s", hint, field));
    text_join(&fields, ", ", arena_format(arena, "%s %s", sql_name(arena, field), field_type));
  }
  name = add(types, type, false, hint);
  text_format(&types->declarations, "CREATE TYPE %s AS (%s);\n", name, fields.bytes);
  return name;
}

static const char *domain(PostgresTypes *types, const udf_type *type, const char *hint) {
  const char *name = find(types, type, true);
  if (name) return name;
  const char *base =
      postgres_type(types, type, arena_format(types->declarations.arena, "%s_item", hint));
  name = add(types, type, true, hint);
  text_format(&types->declarations, "CREATE DOMAIN %s AS %s;\n", name, base);
  return name;
}

const char *postgres_element_type(PostgresTypes *types, const udf_type *type, const char *hint) {
  if (type->kind == UDF_MAP) return composite(types, type, hint);
  const udf_type *element = type->fields[0].type;
  bool is_array = element->kind == UDF_ARRAY || element->kind == UDF_MAP;
  return is_array ? domain(types, element, hint) : postgres_type(types, element, hint);
}

const char *postgres_type(PostgresTypes *types, const udf_type *type, const char *hint) {
  static const char *const scalars[] = {
      [UDF_VOID] = "text",         [UDF_BOOLEAN] = "boolean", [UDF_TINYINT] = "smallint",
      [UDF_SMALLINT] = "smallint", [UDF_INT] = "integer",     [UDF_BIGINT] = "bigint",
      [UDF_FLOAT] = "real",        [UDF_DECIMAL] = "numeric", [UDF_DOUBLE] = "double precision",
      [UDF_DATE] = "date",         [UDF_STRING] = "text",     [UDF_TIMESTAMP] = "timestamp",
      [UDF_BINARY] = "bytea"};
  if (type->kind == UDF_DECIMAL && types->has_digits) return type->name;
  if (type->kind < UDF_ARRAY) return scalars[type->kind];
  if (type->kind == UDF_STRUCT) return composite(types, type, hint);
  return arena_format(types->declarations.arena, "%s[]", postgres_element_type(types, type, hint));
}
