// script.c: a table for each query, and a mark before each in the shell's output.
#include "replay/script.h"

#include <errno.h>

#include "jit/expand.h"
#include "system/files.h"
#include "system/process.h"
#include "udf_call.h"
#include "udf_scalar_text.h"

#define NEXT_QUERY "udfc goes on"

static bool is_aggregate(const ReplayQuery *query) {
  return query->function->kind == UDF_AGGREGATE;
}

const char *script_call(const ReplayQuery *query) {
  return is_aggregate(query) && !query->rows.count ? "0" : "t.\"call\"";
}

const char *script_grouping(const ReplayQuery *query) {
  return is_aggregate(query) && query->rows.count ? " GROUP BY t.\"call\"" : "";
}

const char *script_scalar(Arena *arena, const udf_type *type, const void *value) {
  if (type->kind != UDF_STRING && type->kind != UDF_BINARY) {
    char text[UDF_SCALAR_TEXT_SIZE];
    return arena_copy(arena, text, udf_format_scalar(type, value, text));
  }
  const udf_str *bytes = value;
  Text hex = {.arena = arena};
  for (size_t i = 0; i < bytes->size; i++) text_format(&hex, "%02x", (uint8_t)bytes->data[i]);
  return text_string(&hex);
}

static void put_table(Script *script, ReplayQuery *query) {
  Text *text = &script->text;
  text_put(text, "CREATE TABLE " SCRIPT_TABLE " (\"call\" bigint");
  for (size_t i = 0; i < query->argument_count; i++)
    text_format(text, ", a%zu %s", i,
                script->column_type(script, udf_argument_type(query->function, i)));
  text_put(text, ");\n");
  EACH (row, query->rows) {
    text_put(text, row == query->rows.items ? "INSERT INTO " SCRIPT_TABLE " VALUES " : ", ");
    text_format(text, "(%zu", row->call);
    for (size_t i = 0; i < query->argument_count; i++) {
      const udf_type *type = udf_argument_type(query->function, i);
      text_format(text, ", %s",
                  row->values[i] ? script->literal(script, type, row->values[i]) : "NULL");
    }
    text_put(text, row == &LAST(query->rows) ? ");\n" : ")");
  }
}

static bool starts_with(const char *line, const char *mark) {
  return strncmp(line, mark, strlen(mark)) == 0;
}

// Reads up to the next mark. Gives what follows it, or NULL if the output ends first.
static const char *read_section(Arena *arena, const char *line, ReplayQuery *query) {
  Text error = {.arena = arena};
  for (; *line && !starts_with(line, NEXT_QUERY); line = next_line(line)) {
    const char *text = arena_copy(arena, line, strcspn(line, "\n"));
    if (starts_with(line, SCRIPT_ANSWER))
      PUSH(arena, query->answers, text + strlen(SCRIPT_ANSWER));
    else
      text_join(&error, "\n", text);
  }
  if (error.size) query->error = error.bytes;
  return *line ? next_line(line) : NULL;
}

static bool read_output(Package *package, const char *output, ReplayQueries queries,
                        const char *advice) {
  ReplayQuery loading = {0};
  output = read_section(package->arena, output, &loading);
  if (!output || loading.error) {
    text_format(package->error, "the engine did not load the extension:\n%s\nhelp: %s",
                loading.error ? loading.error : "it printed nothing", advice);
    return false;
  }
  EACH (query, queries) {
    output = read_section(package->arena, output, *query);
    if (output) continue;
    text_format(package->error, "the engine stopped in `%s`\n%s", (*query)->name,
                (*query)->error ? (*query)->error : "");
    return false;
  }
  return true;
}

ReplayQueries script_decline(Arena *arena, ReplayQueries queries,
                             const char *(*cannot_bind)(const udf_function *bound)) {
  ReplayQueries left = {0};
  EACH (query, queries) {
    if ((*query)->function->type_arguments) (*query)->declined = cannot_bind((*query)->function);
    if (!(*query)->declined) PUSH(arena, left, *query);
  }
  return left;
}

const char *script_path(const Package *package) {
  return path_join(package->arena, package->folder, SCRIPT_FILE);
}

bool script_run(Package *package, Script *script, ReplayQueries queries, Strings command,
                const char *advice) {
  static const char mark[] = "SELECT '" NEXT_QUERY "';\n";
  Text *text = &script->text;
  EACH (query, queries) {
    text_put(text, mark);
    if (script->prepare) script->prepare(script, *query);
    put_table(script, *query);
    script->put_select(script, *query);
    text_put(text, "DROP TABLE " SCRIPT_TABLE ";\n");
  }
  text_put(text, mark);
  if (!file_write(script_path(package), text->bytes, text->size, package->error)) return false;

  // A shell's exit status also reports the errors that queries were meant to raise.
  Text output = {.arena = package->arena};
  if (process_run(command, &output, &output) != PROCESS_NOT_STARTED)
    return read_output(package, text_string(&output), queries, advice);
  text_format(package->error, "cannot run %s: %s\nhelp: %s", command.items[0], strerror(errno),
              advice);
  return false;
}
