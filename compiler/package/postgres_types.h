// postgres_types.h: PostgreSQL's names for types, and the declarations of those that it lacks.
#ifndef UDFC_POSTGRES_TYPES_H
#define UDFC_POSTGRES_TYPES_H
#include "base/text.h"
#include "udf.h"

enum { POSTGRES_NAME_LIMIT = 63 };

typedef struct DeclaredType {
  const udf_type *type;
  bool is_domain; // Otherwise it is a composite: a struct, or a map's entry.
  const char *name;
} DeclaredType;

// Start one as `PostgresTypes types = {.declarations.arena = arena};`.
typedef struct PostgresTypes {
  Text declarations; // CREATE TYPE and CREATE DOMAIN, each before its first use.
  LIST(DeclaredType) declared;
  bool has_digits; // A decimal is a numeric with a precision and a scale.
} PostgresTypes;

// The SQL for a type. What has to be declared for it is named after `hint`, the first time.
const char *postgres_type(PostgresTypes *types, const udf_type *type, const char *hint);

// The SQL for the type of the elements of an array or a map.
const char *postgres_element_type(PostgresTypes *types, const udf_type *type, const char *hint);

// `stem` and then `suffix`, with the stem cut short if the whole would pass the limit.
const char *postgres_name(Arena *arena, const char *stem, const char *suffix);

#endif
