// udf_notation.c: respells a value, so that the ordinary parsers can read it.
#include "udf_notation.h"

#include "udf_scalar_text.h"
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

// Three runs of digits with the same mark between them, and then whatever follows.
typedef struct date_parts {
  udf_str numbers[3];
  char mark;
  udf_str rest;
} date_parts;

static bool split_date(udf_str text, date_parts *parts) {
  size_t at = text.size && (text.data[0] == '-' || text.data[0] == '+');
  for (size_t i = 0, start = 0; i < 3; i++, start = ++at) {
    size_t digits = count_digits(text, at);
    at += digits;
    parts->numbers[i] = udf_str_between(text, start, at);
    parts->rest = udf_str_from(text, at);
    if (digits == 0 || (i < 2 && at == text.size)) return false;
    if (i == 0) parts->mark = text.data[at];
    if (i < 2 && text.data[at] != parts->mark) return false;
  }
  return udf_ascii_is_one_of(parts->mark, "-/.");
}

bool udf_respell_date(const udf_notation *notation, udf_str *text, char buffer[UDF_RESPELT_SIZE]) {
  static const int positions[][3] = {
      [UDF_DATES_DMY] = {2, 1, 0}, [UDF_DATES_MDY] = {2, 0, 1}, [UDF_DATES_YMD] = {0, 1, 2}};
  date_parts parts;
  if (!split_date(udf_trim_blanks(*text), &parts)) return false;
  if (parts.mark == '-' && parts.numbers[0].size >= 4) return true;
  if (notation->date_order == UDF_DATES_ISO || text->size >= UDF_RESPELT_SIZE) return false;
  const int *position = positions[notation->date_order];
  if (parts.numbers[position[0]].size != 4) return false;
  size_t size = 0;
  for (size_t i = 0; i < 3; i++) {
    udf_str number = parts.numbers[position[i]];
    if (i) buffer[size++] = '-';
    memcpy(buffer + size, number.data, number.size);
    size += number.size;
  }
  memcpy(buffer + size, parts.rest.data, parts.rest.size);
  *text = udf_str_of(buffer, size + parts.rest.size);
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
      {{.thousands = ','}, "--thousands ,"},
      {{.decimal_comma = true}, "--decimal-comma"},
      {{.decimal_comma = true, .thousands = '.'}, "--decimal-comma --thousands ."},
      {{.thousands = ' '}, "--thousands ' '"},
      {{.decimal_comma = true, .thousands = ' '}, "--decimal-comma --thousands ' '"},
      {{.thousands = '\''}, "--thousands \"'\""},
  };
  if (is_number_in((udf_notation){0}, text)) return NULL;
  if (is_number_in(notations[0].notation, text) && is_number_in(notations[1].notation, text))
    return "--decimal-comma or --thousands ,";
  for (size_t i = 0; i < sizeof notations / sizeof *notations; i++)
    if (is_number_in(notations[i].notation, text)) return notations[i].option;
  return NULL;
}

static bool is_date_in(udf_date_order order, udf_str text) {
  int32_t date;
  return udf_notation_parse(&(udf_notation){.date_order = order}, &udf_type_date, text, &date);
}

const char *udf_date_option(udf_str text) {
  if (is_date_in(UDF_DATES_ISO, text)) return NULL;
  bool day_first = is_date_in(UDF_DATES_DMY, text), month_first = is_date_in(UDF_DATES_MDY, text);
  if (day_first && month_first) return "--date-order dmy or --date-order mdy";
  if (day_first || month_first) return day_first ? "--date-order dmy" : "--date-order mdy";
  return is_date_in(UDF_DATES_YMD, text) ? "--date-order ymd" : NULL;
}

bool udf_is_null_word(udf_str text) {
  static const char *const words[] = {"null", "na", "n/a", "#n/a", "none", "nil", "\\n", "-", "?"};
  for (size_t i = 0; i < sizeof words / sizeof *words; i++)
    if (udf_is_word(text, words[i])) return true;
  return false;
}
