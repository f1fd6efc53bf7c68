// arena.h: memory that is freed all at once, and growable lists that live in it.
#ifndef UDFC_ARENA_H
#define UDFC_ARENA_H
#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

// All zeros is an empty arena.
typedef struct Arena {
  struct ArenaChunk *chunks;
  char *next;
  size_t left;
} Arena;

// Gives zeroed memory. The compiler's limits keep it small, so running out is no status
// that callers pass on: it leaves the work that arena_guard is running, or else ends the process.
__attribute__((returns_nonnull)) void *arena_allocate(Arena *arena, size_t size);
void arena_free(Arena *arena);

// NULL if the work has come to its end. Otherwise it was abandoned, for the reason that is given.
// What it had made in the caller's arenas can only be freed.
const char *arena_guard(void (*work)(void *context), void *context);

// The reason must last for ever.
_Noreturn void arena_abandon(const char *reason);
extern const char arena_out_of_memory[];
_Noreturn void arena_run_out(void);

// A copy with a terminator after it.
char *arena_copy(Arena *arena, const char *bytes, size_t size);
PRINTF_LIKE(2) char *arena_format(Arena *arena, const char *format, ...);
__attribute__((format(printf, 2, 0))) char *arena_vformat(Arena *arena, const char *format,
                                                          va_list arguments);

#define NEW(arena, type) ((type *)arena_allocate(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_allocate(arena, sizeof(type) * (count)))

// All zeros is an empty list.
#define LIST(type)                                                                                 \
  struct {                                                                                         \
    type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }

// The item may be a compound literal, and must not itself change the list.
#define PUSH(arena, list, ...)                                                                     \
  ((list).items = arena_grow(arena, (list).items, (list).count, &(list).capacity,                  \
                             sizeof(__typeof__(*(list).items))),                                   \
   (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

#define LAST(list) ((list).items[(list).count - 1])

// Declares `item` as a pointer to each element in turn. The list must not grow meanwhile.
#define EACH(item, list)                                                                           \
  for (__typeof__(&*(list).items) item = (list).items;                                             \
       (list).count && item < (list).items + (list).count; item++)

// Makes room for one more item after `count`, and gives the items' new address.
__attribute__((returns_nonnull)) void *arena_grow(Arena *arena, void *items, size_t count,
                                                  size_t *capacity, size_t item_size);

typedef LIST(const char *) Strings;

#endif
