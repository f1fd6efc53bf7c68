#include "udf_cursor.h"

// How far past the position that is asked for the text is checked for ASCII.
enum { LOOK_AHEAD = 256 };

// A position and its offset, both from 0.
typedef struct place {
  size_t position, offset;
} place;

static place unpacked(int64_t packed) { return (place){(size_t)(packed >> 32), (uint32_t)packed}; }

// What does not fit is forgotten.
static int64_t packed(place at) {
  return at.offset > INT32_MAX ? 0 : (int64_t)((uint64_t)at.position << 32 | at.offset);
}

static void extend_ascii(udf_cursor *cursor, udf_str text, size_t until) {
  size_t at = (size_t)cursor->ascii;
  if (at == text.size || (uint8_t)text.data[at] >= 0x80) return;
  if (until > text.size) until = text.size;
  if (at >= until) return;
  if (udf_is_ascii(udf_str_between(text, at, until))) at = until;
  while (at < until && (uint8_t)text.data[at] < 0x80) at++;
  cursor->ascii = (int64_t)at;
}

int64_t udf_count_with(udf_cursor *cursor, udf_str text) {
  extend_ascii(cursor, text, text.size);
  place end = unpacked(cursor->counted);
  if (end.offset < (size_t)cursor->ascii)
    end = (place){(size_t)cursor->ascii, (size_t)cursor->ascii};
  end = (place){end.position + udf_utf8_length(udf_str_from(text, end.offset)), text.size};
  cursor->counted = packed(end);
  return (int64_t)end.position;
}

static size_t distance(place from, size_t position) {
  return from.position > position ? from.position - position : position - from.position;
}

static place nearer(place a, place b, size_t position) {
  return distance(b, position) < distance(a, position) ? b : a;
}

// The offset of a position, or the text's size if it has fewer characters.
static size_t seek(udf_cursor *cursor, udf_str text, size_t position) {
  extend_ascii(cursor, text, position + LOOK_AHEAD);
  if (position <= (size_t)cursor->ascii) return position;
  place from = {(size_t)cursor->ascii, (size_t)cursor->ascii};
  from =
      nearer(nearer(from, unpacked(cursor->seen), position), unpacked(cursor->counted), position);
  size_t offset = from.offset;
  if (position == from.position + 1 && offset < text.size)
    offset += udf_utf8_width(text.data[offset]);
  else if (position >= from.position)
    offset += udf_utf8_prefix_size(udf_str_from(text, offset), position - from.position);
  else
    offset -= udf_utf8_suffix_size(udf_str_of(text.data, offset), from.position - position);
  if (offset < text.size)
    cursor->seen = packed((place){position, offset});
  else if (unpacked(cursor->counted).offset != text.size)
    (void)udf_count_with(cursor, text);
  return offset;
}

udf_str udf_substr_with(udf_cursor *cursor, udf_str text, int32_t position, int32_t count) {
  int64_t start =
      position < 0 ? udf_count_with(cursor, text) + position : position - (position > 0);
  // A start before the text uses up some of the count.
  int64_t wanted = start < 0 ? start + count : count;
  if (wanted <= 0) return udf_str_of(text.data, 0);
  udf_str rest = udf_str_from(text, seek(cursor, text, start < 0 ? 0 : (size_t)start));
  return wanted == 1 && rest.size ? udf_str_char_at(rest, 0) : udf_left(rest, (int32_t)wanted);
}

int64_t udf_locate_with(udf_cursor *cursor, udf_str part, udf_str text, int32_t position) {
  if (position < 1 || part.size == 0) return udf_locate(part, text, position);
  size_t start = seek(cursor, text, (size_t)position - 1);
  int64_t found = udf_find(text, part, (int64_t)start);
  if (found < 0) return 0;
  if (found <= cursor->ascii) return found + 1;
  place at = {(size_t)position - 1 + udf_utf8_length(udf_str_between(text, start, (size_t)found)),
              (size_t)found};
  cursor->seen = packed(at);
  return (int64_t)at.position + 1;
}
