// source.h: a text being compiled, and places in it.
#ifndef UDFC_SOURCE_H
#define UDFC_SOURCE_H
#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

typedef struct Source {
  const char *path; // As messages show it.
  const char *text; // With a terminator after it.
  uint32_t size;
  bool is_library;
  LIST(uint32_t) line_starts;
} Source;

// The bytes from `start` up to `end`.
typedef struct Span {
  const Source *source;
  uint32_t start, end;
} Span;

// Borrows `path` and `text`.
Source *source_new(Arena *arena, const char *path, const char *text, uint32_t size);

// Lines and columns count from 1, and columns count characters.
int source_line(const Source *source, uint32_t offset);
int source_column(const Source *source, uint32_t offset);

// The line that holds `offset`, without its ending.
Span source_line_span(const Source *source, uint32_t offset);

// The last part of the source's path.
const char *source_name(const Source *source);

static inline int span_line(Span span) { return source_line(span.source, span.start); }
static inline bool span_at_margin(Span span) {
  return span.start == 0 || span.source->text[span.start - 1] == '\n';
}
static inline Span span_join(Span first, Span last) {
  return (Span){first.source, first.start, last.end};
}

const char *span_text(Arena *arena, Span span);

#endif
