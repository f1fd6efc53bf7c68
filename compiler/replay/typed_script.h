// typed_script.h: the script for an engine with arrays and structs of its own. Arguments are typed
// literals, and an expression of the query puts each answer together as JSON.
#ifndef UDFC_TYPED_SCRIPT_H
#define UDFC_TYPED_SCRIPT_H
#include "replay/script.h"

// Each string is a piece of SQL in which $1 and so on stand for the operands that are named here.
typedef struct TypedScript {
  Script script;
  // The type of an array's elements, or of a map's entries.
  const char *(*element_type)(Script *script, const udf_type *type);
  const char *string, *binary;     // hexadecimal digits
  const char *base64;              // a binary
  const char *map_of, *entries_of; // an array of (key, value) structs; a map
  const char *each;                // an array, a variable, an expression for each element
  const char *element;             // the same array and variable
  const char *rows_of;             // a table function's call, in the select list
  const char *no_arguments;        // of an aggregate
  const char *retyped;             // the result of an erased function, and its type; or NULL
  bool bare_column;                // A row of one column is that column's value.
} TypedScript;

// For the Script inside a TypedScript.
const char *typed_literal(Script *script, const udf_type *type, const void *value);
void typed_put_select(Script *script, const ReplayQuery *query);

// For a ReplayHost. The engines spell other years each in its own way.
const char *typed_cannot_hold(const udf_type *type, const void *value);

#endif
