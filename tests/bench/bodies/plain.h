// plain.h: the types of the plain C bodies, and the few helpers that a C programmer keeps at hand.
#ifndef PLAIN_H
#define PLAIN_H
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

// Valid UTF-8, with no terminator.
typedef struct {
  const char *data;
  size_t size;
} Text;

typedef struct {
  const int32_t *items;
  size_t size;
} Ints;

typedef struct {
  const int64_t *items;
  size_t size;
} Longs;

typedef struct {
  const double *items;
  size_t size;
} Doubles;

typedef struct {
  const Text *items;
  size_t size;
} Texts;

#define TEXT(literal) ((Text){literal, sizeof(literal) - 1})
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// ---- Text ----

static inline Text text_between(const char *start, const char *end) {
  return (Text){start, (size_t)(end - start)};
}

static inline bool text_equal(Text a, Text b) {
  return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static inline int text_compare(Text a, Text b) {
  int order = memcmp(a.data, b.data, MIN(a.size, b.size));
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

static inline Text text_trim(Text s) {
  while (s.size && s.data[0] == ' ') s.data++, s.size--;
  while (s.size && s.data[s.size - 1] == ' ') s.size--;
  return s;
}

// Cuts the next part from `rest`, whose `data` is NULL once the last part is taken.
static inline Text next_part(Text *rest, char separator) {
  Text whole = *rest;
  const char *end = whole.data ? memchr(whole.data, separator, whole.size) : NULL;
  *rest = end ? text_between(end + 1, whole.data + whole.size) : (Text){0};
  return end ? text_between(whole.data, end) : whole;
}

static inline bool is_digit(int32_t c) { return c >= '0' && c <= '9'; }
static inline bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

static inline size_t text_length(Text s) {
  size_t length = 0;
  for (size_t i = 0; i < s.size; i++) length += starts_character(s.data[i]);
  return length;
}

// The code point at byte `*at`, which moves past it.
static inline int32_t next_character(Text s, size_t *at) {
  int32_t c = (unsigned char)s.data[(*at)++];
  if (c < 0x80) return c;
  int more = c < 0xe0 ? 1 : c < 0xf0 ? 2 : 3;
  for (c &= 0x3f >> more; more; more--) c = c << 6 | (s.data[(*at)++] & 0x3f);
  return c;
}

static inline int decode(Text s, int32_t *characters) {
  int count = 0;
  for (size_t at = 0; at < s.size;) characters[count++] = next_character(s, &at);
  return count;
}

static inline int32_t to_lower(int32_t c) {
  return c >= 0x80 ? utf8proc_tolower(c) : c >= 'A' && c <= 'Z' ? c + 32 : c;
}

static inline int32_t to_upper(int32_t c) {
  return c >= 0x80 ? utf8proc_toupper(c) : c >= 'a' && c <= 'z' ? c - 32 : c;
}

// Each `put_` function writes at `out`, and returns the end of what it wrote.
static inline char *put_text(char *out, Text s) {
  return (char *)memcpy(out, s.data, s.size) + s.size;
}

static inline char *put_character(char *out, int32_t c) {
  if (c >= 0x80) return out + utf8proc_encode_char(c, (utf8proc_uint8_t *)out);
  *out = (char)c;
  return out + 1;
}

static inline char *put_lower(char *out, Text s) {
  for (size_t at = 0; at < s.size;) out = put_character(out, to_lower(next_character(s, &at)));
  return out;
}

// ---- Numbers ----

static inline char *put_number(char *out, uint64_t n) {
  char digits[20];
  int count = 0;
  do digits[count++] = (char)('0' + n % 10);
  while (n /= 10);
  while (count) *out++ = digits[--count];
  return out;
}

// a * b + c. As in udfc, overflow and bad digits are errors.
static inline int64_t multiply_add(int64_t a, int64_t b, int64_t c) {
  if (__builtin_mul_overflow(a, b, &a) || __builtin_add_overflow(a, c, &a)) abort();
  return a;
}

static inline int64_t parse_number(Text s) {
  bool negative = s.size && s.data[0] == '-';
  if (s.size == negative) abort();
  int64_t n = 0;
  for (size_t i = negative; i < s.size; i++) {
    if (!is_digit(s.data[i])) abort();
    n = multiply_add(n, 10, s.data[i] - '0');
  }
  return negative ? -n : n;
}

static inline int compare_doubles(const void *a, const void *b) {
  double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

static inline void *resize(void *block, size_t size) {
  void *resized = realloc(block, size);
  if (!resized) abort();
  return resized;
}

// ---- Dates, from the year 1 on ----

typedef struct {
  int year, month, day;
} Civil;

static inline Civil civil_from_days(int32_t days) {
  unsigned n = days + 719468, era = n / 146097, of_era = n % 146097;
  unsigned year = (of_era - of_era / 1460 + of_era / 36524 - of_era / 146096) / 365;
  unsigned of_year = of_era - (365 * year + year / 4 - year / 100), month = (5 * of_year + 2) / 153;
  return (Civil){(int)(year + era * 400 + (month >= 10)), (int)(month < 10 ? month + 3 : month - 9),
                 (int)(of_year - (153 * month + 2) / 5 + 1)};
}

static inline int32_t days_from_civil(Civil d) {
  unsigned year = d.year - (d.month <= 2), month = d.month > 2 ? d.month - 3 : d.month + 9;
  return (int32_t)(365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 +
                   d.day) -
         719469;
}

// ---- Hash tables ----

static inline uint64_t text_hash(Text s) {
  uint64_t hash = 0xcbf29ce484222325;
  // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it loses track of sizes.
  for (size_t i = 0; i < s.size; i++) hash = (hash ^ (unsigned char)s.data[i]) * 0x100000001b3;
  return hash;
}

// A power of two, with room for `count` keys.
static inline size_t slots_for(size_t count) {
  size_t slots = 16;
  while (slots < 2 * count) slots *= 2;
  return slots;
}

// A slot is free while its key's `data` is NULL.
typedef struct {
  Text key;
  int64_t value;
} Slot;

static inline Slot *find_slot(Slot *slots, size_t count, Text key) {
  size_t at = text_hash(key) & (count - 1);
  while (slots[at].key.data && !text_equal(slots[at].key, key)) at = (at + 1) & (count - 1);
  return &slots[at];
}

// A table that grows, and owns its keys. It starts zeroed.
typedef struct {
  Slot *slots;
  size_t count, used;
} Table;

static inline int64_t *table_value(Table *table, Text key) {
  if (2 * table->used >= table->count) {
    size_t count = slots_for(table->used + 1);
    Slot *slots = calloc(count, sizeof *slots);
    for (size_t i = 0; i < table->count; i++)
      if (table->slots[i].key.data) *find_slot(slots, count, table->slots[i].key) = table->slots[i];
    free(table->slots);
    *table = (Table){slots, count, table->used};
  }
  Slot *slot = find_slot(table->slots, table->count, key);
  if (!slot->key.data) {
    slot->key = (Text){memcpy(malloc(key.size + 1), key.data, key.size), key.size};
    table->used++;
  }
  return &slot->value;
}

static inline void table_free(Table *table) {
  for (size_t i = 0; i < table->count; i++) free((void *)table->slots[i].key.data);
  free(table->slots);
}
#endif
