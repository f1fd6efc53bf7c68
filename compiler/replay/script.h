// script.h: replay queries as one SQL script, for an engine's own shell to run.
#ifndef UDFC_SCRIPT_H
#define UDFC_SCRIPT_H
#include "replay/replay.h"

// The table that a query reads, with the columns "call", a0, a1 and so on.
#define SCRIPT_TABLE "\"udfc arguments\""

// Starts each line that the shell prints as an answer. Other lines are taken for an error's. It has
// no control character, which a shell may escape.
#define SCRIPT_ANSWER "udfc answers "

typedef struct Script Script;

// How an engine spells things.
struct Script {
  Text text; // Each statement ends with ";\n".
  const char *(*column_type)(Script *script, const udf_type *type);
  const char *(*literal)(Script *script, const udf_type *type, const void *value);
  void (*put_select)(Script *script, const ReplayQuery *query);
  void (*prepare)(Script *script,
                  const ReplayQuery *query); // Before its table is made. May be NULL.
};

// The `call` of a query's select list, and what follows its FROM.
const char *script_call(const ReplayQuery *query);
const char *script_grouping(const ReplayQuery *query);

// Bytes in hexadecimal, and any other scalar as a cast spells it.
const char *script_scalar(Arena *arena, const udf_type *type, const void *value);

// Gives the queries that are left once those of erased functions have been declined for which
// `cannot_bind` gives a reason.
ReplayQueries script_decline(Arena *arena, ReplayQueries queries,
                             const char *(*cannot_bind)(const udf_function *bound));

// The script's file, in the package's folder.
#define SCRIPT_FILE "replay.sql"
const char *script_path(const Package *package);

// Adds the queries to the script, writes it, runs `command` and gives each query what it printed.
// `advice` follows the error if the shell does not get that far.
bool script_run(Package *package, Script *script, ReplayQueries queries, Strings command,
                const char *advice);

#endif
