// udf_search.c: short texts go by memchr, and long ones by memmem, whose time is linear.
#define _GNU_SOURCE 1 // For memmem, which POSIX has had only since 2024.
#include "udf_search.h"

// Up to this size, memmem takes longer to build its tables than a plain search takes to finish.
enum { SHORT_TEXT = 256 };

static const char *find_in_short(udf_str text, udf_str part) {
  const char *last = text.data + (text.size - part.size);
  for (const char *at = text.data; at <= last; at++) {
    at = memchr(at, part.data[0], (size_t)(last - at) + 1);
    if (!at || udf_str_equal(udf_str_of(at, part.size), part)) return at;
  }
  return NULL;
}

int64_t udf_find(udf_str text, udf_str part, int64_t start) {
  udf_str rest = udf_str_from(text, (size_t)start);
  if (part.size > rest.size) return -1;
  if (part.size == 0) return start;
  const char *found = NULL;
  if (part.size == 1)
    found = memchr(rest.data, part.data[0], rest.size);
  else if (rest.size <= SHORT_TEXT)
    found = find_in_short(rest, part);
  else
    found = memmem(rest.data, rest.size, part.data, part.size);
  return found ? found - text.data : -1;
}

int64_t udf_find_last(udf_str text, udf_str part, int64_t end) {
  int64_t last = (int64_t)text.size - (int64_t)part.size;
  for (int64_t at = end - 1 < last ? end - 1 : last; at >= 0; at--)
    if (text.data[at] == part.data[0] && udf_str_equal(udf_str_of(text.data + at, part.size), part))
      return at;
  return -1;
}

int64_t udf_count_occurrences(udf_str text, udf_str part) {
  int64_t count = 0;
  for (int64_t at = 0; (at = udf_find(text, part, at)) >= 0; at += (int64_t)part.size) count++;
  return count;
}
