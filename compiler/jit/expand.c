// expand.c: generated C as one text.
#include "jit/expand.h"

#include <string.h>

#include "base/embedded.h"

typedef struct Expander {
  Text *out;
  const GeneratedC *code;
  Strings seen;
} Expander;

const char *next_line(const char *line) {
  const char *end = strchrnul(line, '\n');
  return *end ? end + 1 : end;
}

const char *included_name(Arena *arena, const char *line) {
  static const char directive[] = "#include ";
  if (line[0] != '#' || strncmp(line, directive, strlen(directive)) != 0) return NULL;
  const char *quote = line + strlen(directive);
  if (*quote != '"' && *quote != '<') return NULL;
  return arena_copy(arena, quote + 1, strcspn(quote + 1, "\">\n"));
}

// A module called `string` has a "string.h", which is not the system's <string.h>.
static const char *header_text(const Expander *expander, const char *line) {
  Arena *arena = expander->out->arena;
  const char *name = included_name(arena, line);
  if (!name || line[strcspn(line, "\"<")] == '<') return NULL;
  const GeneratedC *code = expander->code;
  if (code->header && strcmp(name, arena_format(arena, "%s.h", code->module)) == 0)
    return code->header;
  const EmbeddedFile *file = embedded_find(name);
  return file ? file->text : NULL;
}

static bool first_sight(Expander *expander, const char *text) {
  EACH (seen, expander->seen) {
    if (*seen == text) return false;
  }
  PUSH(expander->out->arena, expander->seen, text);
  return true;
}

// Gives the text after the last include, which it leaves out.
static const char *expand(Expander *expander, const char *text) {
  const char *pending = text;
  for (const char *line = text; *line; line = next_line(line)) {
    const char *header = header_text(expander, line);
    if (!header) continue;
    text_append(expander->out, pending, (size_t)(line - pending));
    if (first_sight(expander, header)) text_put(expander->out, expand(expander, header));
    pending = next_line(line);
  }
  return pending;
}

size_t expand_includes(Text *out, const GeneratedC *code) {
  const char *rest = expand(&(Expander){.out = out, .code = code}, code->source);
  size_t headers_size = out->size;
  text_put(out, rest);
  return headers_size;
}
