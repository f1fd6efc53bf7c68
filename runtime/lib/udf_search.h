// udf_search.h: finding one string in another. Offsets count bytes, and -1 means not found.
#ifndef UDF_SEARCH_H
#define UDF_SEARCH_H
#include "udf_utf8.h"

int64_t udf_find_any_size(udf_str text, udf_str part, int64_t start);

// The first occurrence that starts at or after `start`, which is at most the text's size.
static inline int64_t udf_find(udf_str text, udf_str part, int64_t start) {
  if (part.size != 1 || (size_t)start == text.size) return udf_find_any_size(text, part, start);
  int64_t found = udf_str_find_mark(text, start, part);
  return found < (int64_t)text.size ? found : -1;
}

// The last occurrence that starts before `end`. The part is not empty.
int64_t udf_find_last(udf_str text, udf_str part, int64_t end);

// The occurrences that do not overlap. The part is not empty.
int64_t udf_count_occurrences(udf_str text, udf_str part);

static inline bool udf_contains(udf_str text, udf_str part) { return udf_find(text, part, 0) >= 0; }

static inline bool udf_starts_with(udf_str text, udf_str part) {
  return part.size <= text.size && udf_str_equal(udf_str_of(text.data, part.size), part);
}

static inline bool udf_ends_with(udf_str text, udf_str part) {
  return part.size <= text.size && udf_str_equal(udf_str_from(text, text.size - part.size), part);
}

#endif
