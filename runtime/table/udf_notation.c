// udf_notation.c: respells a value, so that the ordinary parsers can read it.
#include "udf_notation.h"

#include "udf_datetime.h"
#include "udf_scalar_text.h"
#include "udf_scratch.h"
#include "udf_utf8.h"

static size_t count_digits(udf_str text, size_t at) {
  size_t end = at;
  while (end < text.size && udf_ascii_is_digit(text.data[end])) end++;
  return end - at;
}

static bool starts_with(udf_str text, udf_str start) {
  return text.size >= start.size && memcmp(text.data, start.data, start.size) == 0;
}

// The bytes in the thousands separator that `text` starts with, or 0.
static size_t separator_size(char thousands, udf_str text) {
  if (text.data[0] == thousands) return thousands != 0;
  if (thousands != ' ') return 0;
  if (starts_with(text, UDF_STR("\u00a0"))) return 2;
  return starts_with(text, UDF_STR("\u202f")) ? 3 : 0;
}

bool udf_respell_number(const udf_notation *notation, udf_str *text,
                        char buffer[UDF_RESPELT_SIZE]) {
  if (!notation->decimal_comma && !notation->thousands) return true;
  udf_str number = udf_trim_blanks(*text);
  if (number.size > UDF_RESPELT_SIZE) return false;
  char point = notation->decimal_comma ? ',' : '.';
  size_t size = 0, run = 0;
  bool in_fraction = false;
  for (size_t at = 0; at < number.size;) {
    size_t separator = separator_size(notation->thousands, udf_str_from(number, at));
    if (separator) {
      at += separator;
      if (in_fraction || run < 1 || run > 3 || count_digits(number, at) != 3) return false;
      run = 0;
      continue;
    }
    char c = number.data[at++];
    if (c == '.' && point != '.') return false;
    in_fraction |= c == point;
    run = udf_ascii_is_digit(c) ? run + 1 : 0;
    buffer[size++] = (char)(c == point ? '.' : c);
  }
  *text = udf_str_of(buffer, size);
  return true;
}

// Three numbers, of which one may be a month's name, and then whatever follows.
typedef struct date_parts {
  udf_str numbers[3];
  int named; // The position of the month that was a name, or -1.
  char marks[2];
  udf_str rest;
} date_parts;

// Takes an English month's name or its first three letters off the text, and gives its number.
static bool take_month(udf_str *text, udf_str *number) {
  size_t size = 0;
  while (size < text->size && udf_ascii_is_letter(text->data[size])) size++;
  for (int32_t month = 1; month <= 12; month++) {
    udf_str name = udf_month_name(month);
    if (size == 3) name.size = 3;
    if (!udf_equal_ignoring_case(udf_str_of(text->data, size), name)) continue;
    *number = udf_str_of(udf_digit_pairs + 2 * (size_t)month, 2);
    *text = udf_str_from(*text, size);
    return true;
  }
  return false;
}

static bool take_number(udf_str *text, udf_str *number) {
  *number = udf_str_of(text->data, count_digits(*text, 0));
  *text = udf_str_from(*text, number->size);
  return number->size;
}

static bool split_date(udf_str text, date_parts *parts) {
  parts->named = -1;
  for (int i = 0; i < 3; i++) {
    if (!take_number(&text, &parts->numbers[i])) {
      if (parts->named >= 0 || !take_month(&text, &parts->numbers[i])) return false;
      parts->named = i;
    }
    if (i == 2) break;
    if (starts_with(text, UDF_STR(", "))) text = udf_str_from(text, 1);
    if (text.size == 0) return false;
    parts->marks[i] = text.data[0];
    text = udf_str_from(text, 1);
  }
  parts->rest = text;
  return parts->marks[0] == parts->marks[1] &&
         udf_ascii_is_one_of(parts->marks[0], parts->named < 0 ? "-/." : "-/ ");
}

// Appends what follows a date, with a time such as 1:30 PM on the 24-hour clock. Gives the new end.
static char *append_time(char *to, udf_str time) {
  udf_str half = udf_str_from(time, time.size < 2 ? 0 : time.size - 2), digits;
  bool afternoon = udf_is_word(half, "pm");
  int32_t hour = 0;
  udf_str rest = udf_trim_blanks(udf_str_of(time.data, time.size - half.size));
  if ((afternoon || udf_is_word(half, "am")) && take_number(&rest, &digits) &&
      udf_parse_int(digits, &hour) && hour >= 1 && hour <= 12) {
    *to = ' ';
    udf_write_two_digits((uint32_t)(hour % 12 + 12 * afternoon), to + 1);
    return mempcpy(to + 3, rest.data, rest.size);
  }
  return mempcpy(to, time.data, time.size);
}

bool udf_respell_date(const udf_notation *notation, udf_str *text, char buffer[UDF_RESPELT_SIZE]) {
  static const int positions[][3] = {
      [UDF_DATES_DMY] = {2, 1, 0}, [UDF_DATES_MDY] = {2, 0, 1}, [UDF_DATES_YMD] = {0, 1, 2}};
  udf_str date = udf_trim_blanks(*text);
  bool has_sign = date.size && udf_ascii_is_one_of(date.data[0], "+-");
  date_parts parts;
  if (!split_date(udf_str_from(date, has_sign), &parts)) return false;
  if (parts.marks[0] == '-' && parts.numbers[0].size >= 4 && parts.named < 0) return true;
  if (notation->date_order == UDF_DATES_ISO || has_sign || date.size >= UDF_RESPELT_SIZE)
    return false;
  const int *position = positions[notation->date_order];
  if (parts.numbers[position[0]].size != 4 || (parts.named >= 0 && parts.named != position[1]))
    return false;
  char *end = buffer;
  for (size_t i = 0; i < 3; i++) {
    if (i) *end++ = '-';
    end = mempcpy(end, parts.numbers[position[i]].data, parts.numbers[position[i]].size);
  }
  *text = udf_str_of(buffer, (size_t)(append_time(end, parts.rest) - buffer));
  return true;
}

bool udf_notation_parse(const udf_notation *notation, const udf_type *type, udf_str text,
                        void *value) {
  char buffer[UDF_RESPELT_SIZE];
  if (type->kind == UDF_DATE || type->kind == UDF_TIMESTAMP) {
    if (!udf_respell_date(notation, &text, buffer)) return false;
  } else if (type->kind != UDF_BOOLEAN && !udf_respell_number(notation, &text, buffer)) {
    return false;
  }
  return udf_parse_scalar(type, text, value);
}

static bool is_number_in(udf_notation notation, udf_str text) {
  double value;
  return udf_notation_parse(&notation, &udf_type_double, text, &value);
}

const char *udf_number_option(udf_str text) {
  static const struct {
    udf_notation notation;
    const char *option;
  } notations[] = {
      {{.thousands = ','}, "--thousands ','"},
      {{.decimal_comma = true}, "--decimal-comma"},
      {{.decimal_comma = true, .thousands = '.'}, "--decimal-comma --thousands '.'"},
      {{.thousands = ' '}, "--thousands ' '"},
      {{.decimal_comma = true, .thousands = ' '}, "--decimal-comma --thousands ' '"},
      {{.thousands = '\''}, "--thousands \"'\""},
  };
  if (is_number_in((udf_notation){0}, text)) return NULL;
  if (is_number_in(notations[0].notation, text) && is_number_in(notations[1].notation, text))
    return "--decimal-comma or --thousands ','";
  for (size_t i = 0; i < sizeof notations / sizeof *notations; i++)
    if (is_number_in(notations[i].notation, text)) return notations[i].option;
  return NULL;
}

static bool is_date_in(udf_date_order order, udf_str text) {
  int32_t date;
  return udf_notation_parse(&(udf_notation){.date_order = order}, &udf_type_date, text, &date);
}

// With dots or dashes between numbers, it is as likely to be a version or a code.
static bool lacks_century(udf_str text) {
  date_parts parts;
  return split_date(text, &parts) && (parts.named >= 0 || parts.marks[0] == '/') &&
         parts.numbers[0].size <= 2 && parts.numbers[1].size <= 2 && parts.numbers[2].size == 2 &&
         (parts.rest.size == 0 || parts.rest.data[0] == ' ');
}

const char *udf_date_option(udf_str text) {
  if (is_date_in(UDF_DATES_ISO, text)) return NULL;
  bool day_first = is_date_in(UDF_DATES_DMY, text), month_first = is_date_in(UDF_DATES_MDY, text);
  if (day_first && month_first) return "--date-order dmy or --date-order mdy";
  if (day_first || month_first) return day_first ? "--date-order dmy" : "--date-order mdy";
  if (is_date_in(UDF_DATES_YMD, text)) return "--date-order ymd";
  return lacks_century(text) ? "its years four digits" : NULL;
}

bool udf_is_quantity(udf_str text) {
  static const char *const signs[] = {"$", "€", "£", "¥", "₹"};
  for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
    if (starts_with(text, udf_str_of_c(signs[i]))) return count_digits(text, strlen(signs[i]));
  return count_digits(text, 0) && text.data[text.size - 1] == '%';
}

bool udf_is_null_word(udf_str text) {
  static const char *const words[] = {"null", "na", "n/a", "#n/a", "none", "nil", "\\n", "-", "?"};
  for (size_t i = 0; i < sizeof words / sizeof *words; i++)
    if (udf_is_word(text, words[i])) return true;
  return false;
}
