// udf_cursor.h: positions in one string, found without walking it from its start each time.
//
// A cursor is three numbers, which start at 0. They stay true if text is appended to the string.
//   ascii     that many bytes at the start are ASCII, so there a position is an offset
//   seen      the position last asked for, above its offset; the next is walked to from there
//   counted   how many characters there are, above the bytes that were counted
// They are apart, and copied for the slow cases, so that a C compiler keeps them in registers.
#ifndef UDF_CURSOR_H
#define UDF_CURSOR_H
#include "udf_character.h"

typedef struct udf_cursor {
  int64_t ascii, seen, counted;
} udf_cursor;

int64_t udf_count_with(udf_cursor *cursor, udf_str text);
udf_str udf_substr_with(udf_cursor *cursor, udf_str text, int32_t position, int32_t count);
int64_t udf_locate_with(udf_cursor *cursor, udf_str part, udf_str text, int32_t position);

static inline void udf_cursor_keep(const udf_cursor *cursor, int64_t *ascii, int64_t *seen,
                                   int64_t *counted) {
  *ascii = cursor->ascii;
  *seen = cursor->seen;
  *counted = cursor->counted;
}

static inline int64_t udf_cursor_length(udf_str text, int64_t *ascii, int64_t *seen,
                                        int64_t *counted) {
  if (*ascii == (int64_t)text.size) return *ascii;
  if ((uint32_t)*counted == text.size) return *counted >> 32;
  udf_cursor cursor = {*ascii, *seen, *counted};
  int64_t length = udf_count_with(&cursor, text);
  udf_cursor_keep(&cursor, ascii, seen, counted);
  return length;
}

static inline udf_str udf_cursor_substr(udf_str text, int32_t position, int32_t count,
                                        int64_t *ascii, int64_t *seen, int64_t *counted) {
  int64_t start = (int64_t)position - 1;
  if (start >= 0 && count > 0 && start + count <= *ascii)
    return udf_str_of(text.data + start, (size_t)count);
  udf_cursor cursor = {*ascii, *seen, *counted};
  udf_str part = udf_substr_with(&cursor, text, position, count);
  udf_cursor_keep(&cursor, ascii, seen, counted);
  return part;
}

static inline int32_t udf_cursor_character(udf_str text, int32_t position, int64_t *ascii,
                                           int64_t *seen, int64_t *counted) {
  uint64_t start = (uint64_t)position - 1;
  if (!UDF_UNLIKELY(start >= (uint64_t)*ascii)) return (uint8_t)text.data[start];
  udf_cursor cursor = {*ascii, *seen, *counted};
  int32_t code = udf_character_of(udf_substr_with(&cursor, text, position, 1));
  udf_cursor_keep(&cursor, ascii, seen, counted);
  return code;
}

static inline int64_t udf_cursor_locate(udf_str part, udf_str text, int32_t position,
                                        int64_t *ascii, int64_t *seen, int64_t *counted) {
  udf_cursor cursor = {*ascii, *seen, *counted};
  int64_t found = udf_locate_with(&cursor, part, text, position);
  udf_cursor_keep(&cursor, ascii, seen, counted);
  return found;
}

// The length, or `most` if that is less.
static inline int64_t udf_characters_up_to(udf_str text, int32_t most) {
  if (most == 1) return text.size > 0;
  if (text.size >= 4 * (size_t)most) return most;
  int64_t length = udf_char_count(text);
  return length < most ? length : most;
}

#endif
