#include "base/arena.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 64 * 1024, ALIGNMENT = alignof(void *) };

typedef struct ArenaChunk {
  struct ArenaChunk *previous;
  char bytes[];
} ArenaChunk;

typedef struct Guard {
  jmp_buf way_out;
  const char *volatile reason;
} Guard;

static _Thread_local Guard *innermost_guard;

const char arena_out_of_memory[] = "out of memory";

const char *arena_guard(void (*work)(void *context), void *context) {
  Guard guard = {.reason = NULL}, *outer = innermost_guard;
  innermost_guard = &guard;
  if (setjmp(guard.way_out) == 0) work(context);
  innermost_guard = outer;
  return guard.reason;
}

void arena_abandon(const char *reason) {
  if (innermost_guard) {
    innermost_guard->reason = reason;
    longjmp(innermost_guard->way_out, 1);
  }
  (void)fprintf(stderr, "udfc: error: %s\n", reason);
  _Exit(EXIT_FAILURE);
}

void arena_run_out(void) { arena_abandon(arena_out_of_memory); }

static char *add_chunk(Arena *arena, size_t size) {
  ArenaChunk *chunk = calloc(1, sizeof(ArenaChunk) + size);
  if (!chunk) arena_run_out();
  chunk->previous = arena->chunks;
  arena->chunks = chunk;
  return chunk->bytes;
}

void *arena_allocate(Arena *arena, size_t size) {
  size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (size > CHUNK_SIZE / 4) return add_chunk(arena, size);
  if (!arena->next || size > arena->left) {
    arena->next = add_chunk(arena, CHUNK_SIZE);
    arena->left = CHUNK_SIZE;
  }
  void *memory = arena->next;
  arena->next += size;
  arena->left -= size;
  return memory;
}

void arena_free(Arena *arena) {
  for (ArenaChunk *chunk = arena->chunks; chunk;) {
    ArenaChunk *previous = chunk->previous;
    free(chunk);
    chunk = previous;
  }
  *arena = (Arena){0};
}

char *arena_copy(Arena *arena, const char *bytes, size_t size) {
  char *copy = arena_allocate(arena, size + 1);
  if (size) memcpy(copy, bytes, size);
  return copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  char brief[256];
  size_t size = (size_t)vsnprintf(brief, sizeof brief, format, arguments);
  char *text = arena_allocate(arena, size + 1);
  if (size < sizeof brief)
    memcpy(text, brief, size);
  else
    (void)vsnprintf(text, size + 1, format, again);
  va_end(again);
  return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
  if (items && count < *capacity) return items;
  *capacity = count ? 2 * count : 2;
  void *grown = arena_allocate(arena, *capacity * item_size);
  if (items) memcpy(grown, items, count * item_size);
  return grown;
}
