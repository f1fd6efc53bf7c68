#include "base/diag.h"

#include <string.h>
#include <utf8proc.h>

#include "base/text.h"

enum { SHOWN_LIMIT = 20, CONTEXT_BYTES = 80 };

Diag *diag_verror(Diags *diags, Span span, const char *format, va_list arguments) {
  Diag *diag = NEW(diags->arena, Diag);
  *diag = (Diag){diags->arena, span, arena_vformat(diags->arena, format, arguments), {0}};
  PUSH(diags->arena, diags->all, diag);
  return diag;
}

Diag *diag_error(Diags *diags, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Diag *diag = diag_verror(diags, span, format, arguments);
  va_end(arguments);
  return diag;
}

__attribute__((format(printf, 3, 0))) static void
add_remark(Diag *diag, const char *label, const char *format, va_list arguments) {
  if (!diag) return;
  const char *text = arena_vformat(diag->arena, format, arguments);
  PUSH(diag->arena, diag->remarks, arena_format(diag->arena, "%s: %s", label, text));
}

void diag_help(Diag *diag, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_remark(diag, "help", format, arguments);
  va_end(arguments);
}

void diag_note(Diag *diag, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_remark(diag, "note", format, arguments);
  va_end(arguments);
}

static const char *visible(Arena *arena, const char *string) {
  Text text = {.arena = arena};
  text_put_visible(&text, string, strlen(string));
  return text_string(&text);
}

static const char *visible_source(Arena *arena, const Source *source, uint32_t start,
                                  uint32_t end) {
  Text text = {.arena = arena};
  while (start < end) {
    const char *tab = memchr(source->text + start, '\t', end - start);
    uint32_t stop = tab ? (uint32_t)(tab - source->text) : end;
    text_put_visible(&text, source->text + start, stop - start);
    if (tab) text_put(&text, "    ");
    start = stop + 1;
  }
  return text_string(&text);
}

static int terminal_width(const char *text) {
  int width = 0;
  for (utf8proc_int32_t character = 0; *text; width += utf8proc_charwidth(character))
    text += utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
  return width;
}

static uint32_t character_start(const Source *source, uint32_t offset, uint32_t lowest) {
  while (offset > lowest && (source->text[offset] & 0xc0) == 0x80) offset--;
  return offset;
}

// Of a long line, only the part around the start of the span is shown.
static void render_line(Text *out, Span span, bool colour) {
  const Source *source = span.source;
  Span line = source_line_span(source, span.start);
  uint32_t start = span.start < line.end ? span.start : line.end;
  Span shown = line;
  if (start - line.start > CONTEXT_BYTES)
    shown.start = character_start(source, start - CONTEXT_BYTES / 2, line.start);
  if (line.end - start > 2 * CONTEXT_BYTES)
    shown.end = character_start(source, start + CONTEXT_BYTES, start);
  uint32_t end = span.end < shown.end ? span.end : shown.end;

  const char *number = arena_format(out->arena, "%d", span_line(span));
  const char *cut = shown.start > line.start ? "..." : "";
  text_format(out, "  %s | %s%s%s\n", number, cut,
              visible_source(out->arena, source, shown.start, shown.end),
              shown.end < line.end ? "..." : "");
  int indent = terminal_width(visible_source(out->arena, source, shown.start, start));
  text_format(out, "  %*s | %*s%s^", (int)strlen(number), "", indent + (int)strlen(cut), "",
              colour ? "\033[1;31m" : "");
  for (int i = terminal_width(visible_source(out->arena, source, start, end)); i > 1; i--)
    text_put(out, "^");
  text_put(out, colour ? "\033[0m\n" : "\n");
}

static void render(Text *out, const Diag *diag, bool colour) {
  Span span = diag->span;
  if (colour) text_put(out, "\033[1m");
  if (span.source)
    text_format(out, "%s:%d:%d: ", visible(out->arena, span.source->path), span_line(span),
                source_column(span.source, span.start));
  text_put(out, colour ? "\033[31merror:\033[39m " : "error: ");
  text_put(out, visible(out->arena, diag->message));
  text_put(out, colour ? "\033[0m\n" : "\n");
  if (span.source) render_line(out, span, colour);
  EACH (remark, diag->remarks) text_format(out, "  %s\n", visible(out->arena, *remark));
}

static int compare_places(const Diag *a, const Diag *b) {
  const Source *left = a->span.source;
  const Source *right = b->span.source;
  int order = strcmp(left ? left->path : "", right ? right->path : "");
  if (order || !left) return order ? order : strcmp(a->message, b->message);
  return (a->span.start > b->span.start) - (a->span.start < b->span.start);
}

// A place gets only its first message: every instance of a generic function would repeat it.
const Diag *diags_next(const Diags *diags, const Diag *previous) {
  const Diag *next = NULL;
  EACH (diag, diags->all) {
    if (previous && compare_places(*diag, previous) <= 0) continue;
    if (!next || compare_places(*diag, next) < 0) next = *diag;
  }
  return next;
}

const char *diags_render(const Diags *diags, bool colour) {
  Text out = {.arena = diags->arena};
  const Diag *diag = diags_next(diags, NULL);
  for (int shown = 0; diag && shown < SHOWN_LIMIT; shown++, diag = diags_next(diags, diag))
    render(&out, diag, colour);
  if (diag) text_format(&out, "note: only the first %d errors are shown\n", SHOWN_LIMIT);
  return text_string(&out);
}
