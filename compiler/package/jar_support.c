// jar_support.c: which functions Hive, Spark and Pig can express.
#include <string.h>

#include "package/jar.h"
#include "udf_ascii.h"
#include "udf_call.h"

typedef bool TypeTest(const udf_type *type);

static const udf_type *find_within(const udf_type *type, TypeTest *test) {
  const udf_type *found = test(type) ? type : NULL;
  for (size_t i = 0; i < type->field_count && !found; i++)
    found = find_within(type->fields[i].type, test);
  return found;
}

// The first type in any of the signatures that passes the test, or NULL.
static const udf_type *find_type(const Overloads *function, TypeTest *test) {
  const udf_type *found = NULL;
  for (size_t i = 0; i < function->count && !found; i++) {
    const udf_function *signature = function->items[i];
    found = find_within(signature->result, test);
    for (size_t j = 0; j < signature->parameter_count && !found; j++)
      found = find_within(signature->parameters[j].type, test);
  }
  return found;
}

static bool is_plain_name(const char *name) {
  name += strspn(name, "_");
  if (!udf_ascii_is_letter(*name)) return false;
  while (*name == '_' || udf_ascii_is_letter(*name) || udf_ascii_is_digit(*name)) name++;
  return !*name;
}

const char *jar_refusal(Arena *arena, const Overloads *function) {
  (void)arena;
  if (!is_plain_name(function->items[0]->name))
    return "its class is named after it, so the name must be a letter and then letters, digits "
           "or `_`";
  for (size_t i = 1; i < function->count; i++)
    if (function->items[i]->kind != function->items[0]->kind)
      return "its overloads are not all udf, all udaf or all udtf";
  return NULL;
}

static bool has_nested_key(const udf_type *type) {
  return type->kind == UDF_MAP && type->fields[0].type->kind >= UDF_ARRAY &&
         type->fields[0].type->kind != UDF_ANY;
}

const char *hive_refusal(Arena *arena, const Overloads *function) {
  const udf_type *map = find_type(function, has_nested_key);
  if (map) return arena_format(arena, "Hive's maps have scalar keys, unlike %s", map->name);
  return jar_refusal(arena, function);
}

static bool has_other_key(const udf_type *type) {
  return type->kind == UDF_MAP && type->fields[0].type->kind != UDF_STRING &&
         type->fields[0].type->kind != UDF_ANY;
}

const char *pig_refusal(Arena *arena, const Overloads *function) {
  const udf_type *map = find_type(function, has_other_key);
  if (map) return arena_format(arena, "Pig's maps have string keys, unlike %s", map->name);
  for (size_t i = 0; i < function->count; i++)
    if (function->items[i]->finish)
      return "Pig does not reliably tell a function that its rows have ended, as `finish` needs";
  return jar_refusal(arena, function);
}

bool pig_loads_with(const Overloads *function) {
  for (size_t i = 0; i < function->count; i++) {
    const udf_function *signature = function->items[i];
    if (signature->kind == UDF_TABLE && udf_accepts_count(signature, 1) &&
        udf_argument_type(signature, 0)->kind == UDF_STRING)
      return true;
  }
  return false;
}

bool pig_stores_with(const Overloads *function) {
  for (size_t i = 0; i < function->count; i++)
    if (function->items[i]->kind != UDF_SCALAR || function->items[i]->result->kind != UDF_STRING)
      return false;
  return true;
}

// The keywords that may not be even a part of a class's name, and the others.
static const char strict_keywords[] =
    " case dense else end in invoke native onschema otherwise rank then void when ";
static const char other_keywords[] =
    " all and as asc assert bag bigdecimal biginteger boolean by bytearray cache chararray cogroup"
    " cross cube datetime define desc distinct double eq false filter flatten float foreach full"
    " generate group gt gte if import inner input int into is join left limit load long lt lte map"
    " mapreduce matches neq not null or order outer output parallel partition register returns"
    " right rollup sample ship split stderr stdin stdout store stream through true tuple union"
    " using ";

static bool is_listed(const char *list, const char *word, size_t size) {
  for (const char *space = list; space[1]; space = strchr(space + 1, ' '))
    if (strncasecmp(space + 1, word, size) == 0 && space[size + 1] == ' ') return true;
  return false;
}

static bool is_name_part(const char *word, size_t size) {
  return udf_ascii_is_letter(*word) && !is_listed(strict_keywords, word, size);
}

bool pig_allows_alias(const char *name) {
  return is_name_part(name, strlen(name)) && !is_listed(other_keywords, name, strlen(name));
}

bool pig_allows_class(const char *name) {
  for (size_t size = strcspn(name, "."); is_name_part(name, size); size = strcspn(name, ".")) {
    if (!name[size]) return true;
    name += size + 1;
  }
  return false;
}
