#include "base/source.h"

#include <string.h>

Source *source_new(Arena *arena, const char *path, const char *text, uint32_t size) {
  Source *source = NEW(arena, Source);
  *source = (Source){.path = path, .text = text, .size = size};
  PUSH(arena, source->line_starts, 0);
  for (const char *at = text; (at = memchr(at, '\n', size - (size_t)(at - text)));)
    PUSH(arena, source->line_starts, (uint32_t)(++at - text));
  return source;
}

int source_line(const Source *source, uint32_t offset) {
  size_t low = 0;
  size_t high = source->line_starts.count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    if (source->line_starts.items[middle] <= offset)
      low = middle;
    else
      high = middle;
  }
  return (int)low + 1;
}

Span source_line_span(const Source *source, uint32_t offset) {
  size_t line = (size_t)source_line(source, offset);
  Span span = {source, source->line_starts.items[line - 1], source->size};
  if (line < source->line_starts.count) span.end = source->line_starts.items[line] - 1;
  if (span.end > span.start && source->text[span.end - 1] == '\r') span.end--;
  return span;
}

int source_column(const Source *source, uint32_t offset) {
  int column = 1;
  for (uint32_t at = source_line_span(source, offset).start; at < offset; at++)
    column += (source->text[at] & 0xc0) != 0x80;
  return column;
}

const char *source_name(const Source *source) {
  const char *slash = strrchr(source->path, '/');
  return slash ? slash + 1 : source->path;
}

const char *span_text(Arena *arena, Span span) {
  return arena_copy(arena, span.source->text + span.start, span.end - span.start);
}
