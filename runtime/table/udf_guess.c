// udf_guess.c: sorts each value into a shape, and reads the type off the set of shapes seen.
#include "udf_guess.h"

#include <stdio.h>

#include "udf_json_scan.h"
#include "udf_scalar_text.h"
#include "udf_utf8.h"

typedef enum shape {
  BOOLEAN = 1 << 0,
  INTEGER = 1 << 1,       // Exact as a double too.
  LONG_INTEGER = 1 << 2,  // A bigint.
  HUGE_INTEGER = 1 << 3,  // Perhaps a decimal.
  FRACTION = 1 << 4,      // With no more digits than a double is printed with.
  LONG_FRACTION = 1 << 5, // Perhaps a decimal.
  SCIENTIFIC = 1 << 6,    // With an exponent, or NaN or infinite.
  DATE = 1 << 7,
  TIMESTAMP = 1 << 8,
  ARRAY = 1 << 9,
  OBJECT = 1 << 10,
  DICTIONARY = 1 << 11, // An object whose keys cannot be a struct's fields.
  TEXT = 1 << 12,
  NUMBERS = INTEGER | LONG_INTEGER | HUGE_INTEGER | FRACTION | LONG_FRACTION | SCIENTIFIC
} shape;

enum {
  EXACT_DOUBLE_DIGITS = 15,
  PRINTED_DOUBLE_DIGITS = 17,
  MEASURED_WHOLE_DIGITS = 12, // More whole digits than this suggest money, not a measurement.
  DECIMAL_DIGITS = 38,
  MEMBER_LIMIT = 100,
  DEPTH_LIMIT = 12
};

// ---- Scalars ----

static size_t count_of(udf_str text, size_t at, char lowest, char highest) {
  size_t end = at;
  while (end < text.size && text.data[end] >= lowest && text.data[end] <= highest) end++;
  return end - at;
}

static shape integer_shape(udf_str text, size_t digits) {
  const int64_t exact = (int64_t)1 << 53;
  int64_t value;
  if (digits <= EXACT_DOUBLE_DIGITS) return INTEGER;
  if (!udf_parse_bigint(text, &value)) return HUGE_INTEGER;
  return value >= -exact && value <= exact ? INTEGER : LONG_INTEGER;
}

static shape fraction_shape(size_t whole_digits, udf_str fraction) {
  while (fraction.size && fraction.data[fraction.size - 1] == '0') fraction.size--;
  size_t digits =
      whole_digits + fraction.size - (whole_digits ? 0 : count_of(fraction, 0, '0', '0'));
  size_t limit = whole_digits > MEASURED_WHOLE_DIGITS ? EXACT_DOUBLE_DIGITS : PRINTED_DOUBLE_DIGITS;
  return digits > limit ? LONG_FRACTION : FRACTION;
}

static bool is_non_finite(udf_str word) {
  return udf_is_word(word, "nan") || udf_is_word(word, "inf") || udf_is_word(word, "infinity");
}

// Such as e-7. A larger power than a double has is more likely part of a hash.
static bool is_exponent(udf_str text) {
  int32_t power;
  return udf_ascii_lower(text.data[0]) == 'e' && text.size > 1 && text.data[1] > ' ' &&
         udf_parse_int(udf_str_from(text, 1), &power) && power >= -324 && power <= 308;
}

static void note_digits(int *most, size_t digits) {
  if (digits > DECIMAL_DIGITS) digits = DECIMAL_DIGITS + 1;
  if ((int)digits > *most) *most = (int)digits;
}

// A leading zero or plus sign makes a code, such as a postcode or a telephone number.
static shape number_shape(udf_guess *guess, udf_str text) {
  size_t at = text.data[0] == '-';
  size_t whole = count_of(text, at, '0', '9'), scale = 0;
  bool zero_first = whole && text.data[at] == '0';
  if (zero_first && whole > 1) return TEXT;
  if (whole == 0 && is_non_finite(udf_str_from(text, at))) return SCIENTIFIC;
  at += whole;
  bool has_point = at < text.size && text.data[at] == '.';
  if (has_point) scale = count_of(text, ++at, '0', '9');
  if (whole + scale == 0) return TEXT;
  if (at + scale < text.size)
    return is_exponent(udf_str_from(text, at + scale)) ? SCIENTIFIC : TEXT;
  note_digits(&guess->whole_digits, whole - zero_first);
  note_digits(&guess->scale, scale);
  if (!has_point) return integer_shape(text, whole);
  return fraction_shape(whole - zero_first, udf_str_from(text, at));
}

static bool has_nanoseconds(udf_str text) {
  const char *point = memchr(text.data, '.', text.size);
  size_t at = point ? (size_t)(point + 1 - text.data) : text.size;
  size_t digits = count_of(text, at, '0', '9');
  return digits > 6 && count_of(text, at + 6, '0', '0') < digits - 6;
}

static shape time_shape(const udf_notation *notation, udf_str text) {
  char buffer[UDF_RESPELT_SIZE];
  int64_t timestamp;
  if (!udf_respell_date(notation, &text, buffer) || count_of(text, 0, '0', '9') != 4 ||
      !udf_parse_timestamp(text, &timestamp))
    return TEXT;
  if (text.size <= strlen("yyyy-mm-dd")) return DATE;
  return memchr(text.data, ':', text.size) && !has_nanoseconds(text) ? TIMESTAMP : TEXT;
}

static shape text_shape(udf_guess *guess, const udf_notation *notation, udf_str text) {
  text = udf_trim_blanks(text);
  if (text.size == 0) return TEXT;
  char buffer[UDF_RESPELT_SIZE];
  udf_str number = text;
  shape found = udf_respell_number(notation, &number, buffer) ? number_shape(guess, number) : TEXT;
  if (found != TEXT) return found;
  if (udf_is_word(text, "true") || udf_is_word(text, "false")) return BOOLEAN;
  return time_shape(notation, text);
}

static bool has_only(const udf_guess *guess, unsigned shapes) { return !(guess->shapes & ~shapes); }

static udf_kind number_kind(const udf_guess *guess) {
  if (has_only(guess, INTEGER | LONG_INTEGER)) return UDF_BIGINT;
  if (has_only(guess, INTEGER | FRACTION | SCIENTIFIC)) return UDF_DOUBLE;
  if (!(guess->shapes & SCIENTIFIC) && guess->whole_digits + guess->scale <= DECIMAL_DIGITS)
    return UDF_DECIMAL;
  return guess->shapes & (LONG_INTEGER | HUGE_INTEGER) ? UDF_STRING : UDF_DOUBLE;
}

udf_kind udf_guess_kind(const udf_guess *guess) {
  if (guess->shapes == 0) return UDF_VOID;
  if (has_only(guess, NUMBERS)) return number_kind(guess);
  if (has_only(guess, BOOLEAN)) return UDF_BOOLEAN;
  if (has_only(guess, DATE | TIMESTAMP)) return guess->shapes == DATE ? UDF_DATE : UDF_TIMESTAMP;
  if (has_only(guess, ARRAY)) return UDF_ARRAY;
  if (!has_only(guess, OBJECT | DICTIONARY)) return UDF_STRING;
  return guess->shapes == OBJECT && guess->member_names.count ? UDF_STRUCT : UDF_MAP;
}

udf_kind udf_guess_add_text(udf_guess *guess, const udf_notation *notation, udf_str text) {
  udf_guess alone = {.shapes = text_shape(guess, notation, text)};
  guess->shapes |= alone.shapes;
  return udf_guess_kind(&alone);
}

bool udf_guess_same_scalar(const udf_guess *a, const udf_guess *b) {
  udf_kind kind = udf_guess_kind(a);
  return kind == udf_guess_kind(b) && (kind != UDF_DECIMAL || a->scale == b->scale);
}

// ---- JSON ----

typedef struct observer {
  udf_context *cx;
  udf_scratch *scratch;
  const udf_notation *notation;
  udf_json_cursor cursor;
} observer;

static udf_status add_value(observer *o, udf_guess *guess);

// JSON has no dates and no NaN, so those are written as strings.
static void add_token(const observer *o, udf_guess *guess, const udf_json_token *token) {
  if (token->kind == UDF_JSON_BOOLEAN || token->kind == UDF_JSON_NUMBER)
    udf_guess_add_text(guess, &(udf_notation){0}, token->text);
  else if (token->kind == UDF_JSON_STRING && guess->shapes & NUMBERS && token->text.size &&
           is_non_finite(udf_str_from(token->text, token->text.data[0] == '-')))
    guess->shapes |= SCIENTIFIC;
  else if (token->kind != UDF_JSON_NULL)
    guess->shapes |= token->kind == UDF_JSON_STRING ? time_shape(o->notation, token->text) : TEXT;
}

// Sets `*member` to NULL once the keys prove to be data, not the names of fields.
static udf_status find_member(observer *o, udf_guess *guess, const udf_json_token *key,
                              udf_guess **member) {
  udf_names *names = &guess->member_names;
  size_t position = udf_names_find(names, key->text);
  if (position == UDF_NOT_FOUND &&
      (names->count == MEMBER_LIMIT || key->escaped || key->text.size == 0 ||
       memchr(key->text.data, '`', key->text.size)))
    guess->shapes |= DICTIONARY;
  *member = NULL;
  if (guess->shapes & DICTIONARY) return UDF_OK;
  if (position == UDF_NOT_FOUND) {
    position = names->count;
    guess->members = udf_scratch_extend(o->cx, o->scratch, guess->members, position, sizeof *guess);
    if (!guess->members || udf_names_add(o->cx, o->scratch, names, key->text)) return UDF_ERROR;
  }
  *member = &guess->members[position];
  return UDF_OK;
}

static udf_status add_members(observer *o, udf_guess *guess) {
  for (udf_json_token key, value; udf_json_next_member(&o->cursor, &key);) {
    udf_guess *member;
    udf_json_cursor before = o->cursor;
    if (udf_json_take(&o->cursor, &value)) add_token(o, guess->element, &value);
    if (find_member(o, guess, &key, &member)) return UDF_ERROR;
    if (!member) continue;
    o->cursor = before;
    if (add_value(o, member)) return UDF_ERROR;
  }
  return UDF_OK;
}

static udf_status add_value(observer *o, udf_guess *guess) {
  udf_json_kind kind = udf_json_peek(&o->cursor);
  if ((kind != UDF_JSON_ARRAY && kind != UDF_JSON_OBJECT) || o->cursor.depth == DEPTH_LIMIT) {
    udf_json_token token;
    if (udf_json_take(&o->cursor, &token)) add_token(o, guess, &token);
    return UDF_OK;
  }
  if (!guess->element) guess->element = udf_scratch_take(o->cx, o->scratch, sizeof *guess);
  if (!guess->element) return UDF_ERROR;
  guess->shapes |= kind == UDF_JSON_ARRAY ? ARRAY : OBJECT;
  udf_json_enter(&o->cursor, kind);
  if (kind == UDF_JSON_OBJECT) return add_members(o, guess);
  while (udf_json_next_element(&o->cursor))
    if (add_value(o, guess->element)) return UDF_ERROR;
  return UDF_OK;
}

udf_status udf_guess_add_json(udf_context *cx, udf_scratch *scratch, udf_guess *guess,
                              const udf_notation *notation, udf_str json) {
  observer o = {cx, scratch, notation, udf_json_start(json, UDF_JSON_NON_FINITE)};
  return add_value(&o, guess);
}

// ---- The type's name ----

static udf_status put(udf_context *cx, udf_string *out, const char *text) {
  return udf_string_append(cx, out, udf_str_of_c(text));
}

static udf_status append_part(udf_context *cx, udf_string *out, const char *before,
                              const udf_guess *part) {
  if (put(cx, out, before)) return UDF_ERROR;
  return part->shapes ? udf_guess_append_type(cx, out, part) : put(cx, out, "string");
}

static udf_status append_members(udf_context *cx, udf_string *out, const udf_guess *guess) {
  for (size_t i = 0; i < guess->member_names.count; i++)
    if (put(cx, out, i ? ", `" : "struct<`") ||
        udf_string_append(cx, out, guess->member_names.items[i]) ||
        append_part(cx, out, "`: ", &guess->members[i]))
      return UDF_ERROR;
  return UDF_OK;
}

udf_status udf_guess_append_type(udf_context *cx, udf_string *out, const udf_guess *guess) {
  static const char *const names[] = {
      [UDF_VOID] = "void",     [UDF_BOOLEAN] = "boolean", [UDF_BIGINT] = "bigint",
      [UDF_DOUBLE] = "double", [UDF_DATE] = "date",       [UDF_TIMESTAMP] = "timestamp",
      [UDF_STRING] = "string"};
  udf_kind kind = udf_guess_kind(guess);
  if (kind == UDF_DECIMAL) {
    char name[32];
    (void)snprintf(name, sizeof name, "decimal(%d, %d)", DECIMAL_DIGITS, guess->scale);
    return put(cx, out, name);
  }
  if (kind < UDF_ARRAY) return put(cx, out, names[kind]);
  if (kind == UDF_STRUCT
          ? append_members(cx, out, guess)
          : append_part(cx, out, kind == UDF_ARRAY ? "array<" : "map<string, ", guess->element))
    return UDF_ERROR;
  return put(cx, out, ">");
}
