#include "tools/format.h"

#include <string.h>

#include "base/program_limits.h"
#include "tools/format_layout.h"

static bool same_text(Span a, Span b) {
  return a.end - a.start == b.end - b.start &&
         memcmp(a.source->text + a.start, b.source->text + b.start, a.end - a.start) == 0;
}

// The result replaces the user's file, so it is read back rather than trusted.
static bool reads_the_same(Arena *arena, const char *text, const SpecFile *file, Tokens tokens) {
  Diags diags = {.arena = arena};
  Tokens again = {0};
  const Source *source = source_new(arena, "", text, (uint32_t)strlen(text));
  const SpecFile *result = parse_spec_and_tokens(source, &diags, &again);
  bool same = !diags.all.count && again.count == tokens.count &&
              result->comments.count == file->comments.count;
  for (size_t i = 0; same && i < tokens.count; i++)
    same = same_text(tokens.items[i].span, again.items[i].span);
  return same;
}

const char *format_spec(const Source *source, Diags *diags) {
  Arena *arena = diags->arena;
  size_t errors_before = diags->all.count;
  Tokens tokens = {0};
  const SpecFile *file = parse_spec_and_tokens(source, diags, &tokens);
  if (diags->all.count > errors_before) return NULL;
  const char *text = format_print(arena, file, tokens, format_gaps(arena, file, tokens));
  if (strlen(text) > LIMIT_FILE_BYTES)
    diag_error(diags, (Span){0}, "once formatted, %s would pass the limit of %d MB for one file",
               source->path, LIMIT_FILE_BYTES >> 20);
  else if (!reads_the_same(arena, text, file, tokens))
    diag_error(diags, (Span){0}, "formatting would change what %s means; this is a bug in udfc",
               source->path);
  return diags->all.count > errors_before ? NULL : text;
}
