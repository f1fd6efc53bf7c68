// typed_script.c: SQL that DuckDB and PostgreSQL read alike, but for the pieces in a TypedScript.
#include "replay/typed_script.h"

#include "package/extension.h"
#include "replay/outcome.h"
#include "udf_calendar.h"
#include "udf_call.h"
#include "udf_records.h"

static const char *fill(const TypedScript *typed, const char *piece, const char *const *operands) {
  Text text = {.arena = typed->script.text.arena};
  for (const char *c = piece; *c; c++) {
    if (*c == '$')
      text_put(&text, operands[*++c - '1']);
    else
      text_append(&text, c, 1);
  }
  return text_string(&text);
}

#define FILL(typed, piece, ...) fill(typed, piece, (const char *const[]){__VA_ARGS__})

const char *typed_cannot_hold(const udf_type *type, const void *value) {
  if (type->kind != UDF_DATE && type->kind != UDF_TIMESTAMP) return NULL;
  int32_t date =
      type->kind == UDF_DATE ? *(const int32_t *)value : udf_date_part(*(const int64_t *)value);
  bool usual = date >= udf_days_of(1, 1, 1) && date < udf_days_of(10000, 1, 1);
  return usual ? NULL : "a year is outside 1 to 9999";
}

// ---- Arguments ----

static const char *field_literal(Script *script, const udf_field *field, const void *record) {
  const void *value = udf_field_get(field, record);
  return value ? typed_literal(script, field->type, value) : "NULL";
}

static const char *row_literal(Script *script, const udf_type *type, const void *record) {
  Text fields = {.arena = script->text.arena};
  for (size_t i = 0; i < type->field_count; i++)
    text_join(&fields, ", ", field_literal(script, &type->fields[i], record));
  return arena_format(fields.arena, "ROW(%s)", fields.bytes);
}

static const char *array_literal(TypedScript *typed, const udf_type *type, const void *value) {
  Script *script = &typed->script;
  const char *element_type = typed->element_type(script, type);
  Text elements = {.arena = script->text.arena};
  udf_records records = udf_records_of(type, value);
  for (const void *record; (record = udf_records_next(&records));) {
    const char *element = type->kind == UDF_MAP ? row_literal(script, type, record)
                                                : field_literal(script, type->fields, record);
    text_join(&elements, ", ", FILL(typed, "CAST($1 AS $2)", element, element_type));
  }
  return FILL(typed, "CAST(ARRAY[$1] AS $2[])", text_string(&elements), element_type);
}

const char *typed_literal(Script *script, const udf_type *type, const void *value) {
  TypedScript *typed = (TypedScript *)script;
  Arena *arena = script->text.arena;
  const char *name = script->column_type(script, type);
  switch (type->kind) {
  case UDF_STRING: return FILL(typed, typed->string, script_scalar(arena, type, value));
  case UDF_BINARY: return FILL(typed, typed->binary, script_scalar(arena, type, value));
  case UDF_ARRAY: return array_literal(typed, type, value);
  case UDF_MAP: return FILL(typed, typed->map_of, array_literal(typed, type, value));
  case UDF_STRUCT: return FILL(typed, "CAST($1 AS $2)", row_literal(script, type, value), name);
  default: return FILL(typed, "CAST('$1' AS $2)", script_scalar(arena, type, value), name);
  }
}

// ---- Answers ----

static const char *json(TypedScript *typed, const udf_type *type, const char *value, int depth);

static const char *json_string(TypedScript *typed, const char *text) {
  return FILL(typed, "CAST(to_json(CAST($1 AS text)) AS text)", text);
}

static const char *field_of(TypedScript *typed, const char *row, const char *name) {
  Arena *arena = typed->script.text.arena;
  return FILL(typed, "($1).$2", row, sql_name(arena, text_lower(arena, name)));
}

static const char *json_members(TypedScript *typed, const udf_type *type, const char *value,
                                int depth) {
  Text members = {.arena = typed->script.text.arena};
  for (size_t i = 0; i < type->field_count; i++) {
    const udf_field *field = &type->fields[i];
    text_join(&members, " || ',' || ",
              FILL(typed, "$1 || ':' || $2",
                   json_string(typed, sql_string(members.arena, field->name)),
                   json(typed, field->type, field_of(typed, value, field->name), depth)));
  }
  return members.bytes;
}

static const char *json_entry(TypedScript *typed, const udf_type *type, const char *entry,
                              int depth) {
  const udf_type *key_type = type->fields[0].type;
  const char *key = json(typed, key_type, field_of(typed, entry, "key"), depth);
  return FILL(typed, "$1 || ':' || $2", key_type->kind < UDF_ARRAY ? key : json_string(typed, key),
              json(typed, type->fields[1].type, field_of(typed, entry, "value"), depth));
}

static const char *json_elements(TypedScript *typed, const udf_type *type, const char *value,
                                 int depth) {
  const char *array = type->kind == UDF_MAP ? FILL(typed, typed->entries_of, value) : value;
  const char *variable = arena_format(typed->script.text.arena, "x%d", depth);
  const char *element = FILL(typed, typed->element, array, variable);
  const char *item = type->kind == UDF_MAP ? json_entry(typed, type, element, depth + 1)
                                           : json(typed, type->fields[0].type, element, depth + 1);
  return FILL(typed, "coalesce(array_to_string($1, ','), '')",
              FILL(typed, typed->each, array, variable, item));
}

// Every scalar goes as a string, which udf_json_read casts.
static const char *json_of_present(TypedScript *typed, const udf_type *type, const char *value,
                                   int depth) {
  switch (type->kind) {
  case UDF_FLOAT:
  case UDF_DOUBLE: // DuckDB shows the sign of a NaN.
    return json_string(typed, FILL(typed, "replace(CAST($1 AS text), '-nan', 'nan')", value));
  case UDF_BINARY: return json_string(typed, FILL(typed, typed->base64, value));
  case UDF_ARRAY: return FILL(typed, "'[' || $1 || ']'", json_elements(typed, type, value, depth));
  case UDF_MAP: return FILL(typed, "'{' || $1 || '}'", json_elements(typed, type, value, depth));
  case UDF_STRUCT: return FILL(typed, "'{' || $1 || '}'", json_members(typed, type, value, depth));
  default: return json_string(typed, value);
  }
}

// In PostgreSQL, IS NULL would also hold for a struct of nulls.
static const char *json(TypedScript *typed, const udf_type *type, const char *value, int depth) {
  return FILL(typed, "CASE WHEN $1 IS NOT DISTINCT FROM NULL THEN 'null' ELSE $2 END", value,
              json_of_present(typed, type, value, depth));
}

// A table function stands in the select list, since a join need not keep its rows' order.
static const char *application(TypedScript *typed, const ReplayQuery *query) {
  Arena *arena = typed->script.text.arena;
  udf_function_kind kind = query->function->kind;
  Text arguments = {.arena = arena};
  for (size_t i = 0; i < query->argument_count; i++) {
    int named = udf_argument_parameter(query->function, i)->names_type;
    text_join(&arguments, ", ",
              named ? FILL(typed, "CAST(NULL AS $1)",
                           typed->script.column_type(&typed->script,
                                                     query->function->type_arguments[named - 1]))
                    : arena_format(arena, "t.a%zu", i));
  }
  if (kind == UDF_AGGREGATE && !query->argument_count) text_put(&arguments, typed->no_arguments);
  const char *call = FILL(typed, "$1($2)", sql_name(arena, query->name), text_string(&arguments));
  return kind == UDF_TABLE ? FILL(typed, typed->rows_of, call) : call;
}

void typed_put_select(Script *script, const ReplayQuery *query) {
  TypedScript *typed = (TypedScript *)script;
  const udf_function *function = query->function;
  size_t count = outcome_column_count(function);
  bool is_row = function->kind == UDF_TABLE && !(count == 1 && typed->bare_column);
  text_put(&script->text, "SELECT '" SCRIPT_ANSWER "[' || CAST(n AS text)");
  for (size_t i = 0; i < count; i++) {
    const char *column = is_row ? field_of(typed, "v", function->result->fields[i].name) : "v";
    text_format(&script->text, " || ',' || %s",
                json(typed, outcome_column_type(function, i), column, 0));
  }
  const char *rows =
      arena_format(script->text.arena, "SELECT %s AS n, %s AS v FROM " SCRIPT_TABLE " t%s OFFSET 0",
                   script_call(query), application(typed, query), script_grouping(query));
  if (typed->retyped && function->type_arguments) {
    const char *type =
        script->column_type(script, is_row ? function->result : outcome_column_type(function, 0));
    rows = FILL(typed, "SELECT n, $1 AS v FROM ($2) s OFFSET 0",
                FILL(typed, typed->retyped, "v", type), rows);
  }
  text_format(&script->text, " || ']'\nFROM (%s) s;\n", rows);
}
