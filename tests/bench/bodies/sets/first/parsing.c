#include "plain.h"

int64_t ip_to_number(Text address) {
  int64_t n = 0;
  while (address.data) n = multiply_add(n, 256, parse_number(next_part(&address, '.')));
  return n;
}

Text number_to_ip(int64_t n, char *out) {
  char *end = out;
  for (int shift = 24; shift >= 0; shift -= 8) {
    end = put_number(end, n >> shift & 255);
    if (shift) *end++ = '.';
  }
  return text_between(out, end);
}

static int add_to_remainder(int remainder, int32_t c) {
  return is_digit(c) ? (remainder * 10 + c - '0') % 97 : (remainder * 100 + c - 55) % 97;
}

bool iban_valid(Text iban) {
  int32_t compact[iban.size + 1];
  int count = 0, remainder = 0;
  for (size_t at = 0; at < iban.size;) {
    int32_t c = next_character(iban, &at);
    if (c != ' ') compact[count++] = to_upper(c);
  }
  for (int i = 4; i < count; i++) remainder = add_to_remainder(remainder, compact[i]);
  for (int i = 0; i < MIN(count, 4); i++) remainder = add_to_remainder(remainder, compact[i]);
  return remainder == 1;
}

int64_t duration_seconds(Text text) {
  char digits[text.size + 1];
  size_t count = 0;
  int64_t total = 0;
  for (size_t at = 0; at < text.size;) {
    int32_t c = next_character(text, &at);
    if (is_digit(c)) {
      digits[count++] = (char)c;
    } else if (c != ' ') {
      int unit = c == 'd' ? 86400 : c == 'h' ? 3600 : c == 'm' ? 60 : 1;
      total = multiply_add(parse_number((Text){digits, count}), unit, total);
      count = 0;
    }
  }
  return total;
}

Texts csv_fields(Text line, Text *items, char *out) {
  size_t count = 0;
  char *start = out;
  bool quoted = false;
  for (size_t i = 0; i < line.size; i++) {
    char c = line.data[i];
    if (c == '"' && quoted && i + 1 < line.size && line.data[i + 1] == '"') {
      *out++ = line.data[i++];
    } else if (c == '"') {
      quoted = !quoted;
    } else if (c == ',' && !quoted) {
      items[count++] = text_between(start, out);
      start = out;
    } else {
      *out++ = c;
    }
  }
  items[count++] = text_between(start, out);
  return (Texts){items, count};
}

Text format_phone(Text raw, char *out, bool *is_null) {
  char room[raw.size + 1], *digits = room;
  size_t count = 0;
  for (size_t i = 0; i < raw.size; i++)
    if (is_digit(raw.data[i])) digits[count++] = raw.data[i];
  if (count == 11 && digits[0] == '1') digits++, count--;
  *is_null = count != 10;
  if (*is_null) return (Text){0};
  char *end = put_text(put_text(out, TEXT("(")), (Text){digits, 3});
  end = put_text(put_text(end, TEXT(") ")), (Text){digits + 3, 3});
  return text_between(out, put_text(put_text(end, TEXT("-")), (Text){digits + 6, 4}));
}

int64_t bytes_served(Text line) {
  Text parts[10];
  for (int i = 0; i < 10; i++) {
    if (!line.data) abort();
    parts[i] = next_part(&line, ' ');
  }
  int64_t status = parse_number(parts[8]), bytes = parse_number(parts[9]);
  bool is_get = parts[5].size == 4 && memcmp(parts[5].data + 1, "GET", 3) == 0;
  return is_get && status < 400 ? bytes : 0;
}

int64_t evaluate(Text formula) {
  int64_t values[formula.size + 1], number = 0;
  char operators[formula.size + 1];
  size_t value_count = 0, operator_count = 0;
  bool in_number = false;
  for (size_t i = 0; i <= formula.size; i++) {
    int c = i < formula.size ? formula.data[i] : ' ';
    if (is_digit(c)) {
      number = multiply_add(number, 10, c - '0');
      in_number = true;
      continue;
    }
    if (in_number) values[value_count++] = number;
    number = 0;
    in_number = false;
    if (c == '+' || c == '-' || c == '*') {
      operators[operator_count++] = (char)c;
    } else if (c == ')') {
      if (!operator_count || value_count < 2) abort();
      char sign = operators[--operator_count];
      int64_t b = values[--value_count], a = values[value_count - 1];
      values[value_count - 1] =
          sign == '*' ? multiply_add(a, b, 0) : multiply_add(b, sign == '+' ? 1 : -1, a);
    }
  }
  if (!value_count) abort();
  return values[0];
}

double reading_range(Text text, bool *is_null) {
  char terminated[text.size + 1];
  *put_text(terminated, text) = 0;
  double low = INFINITY, high = -INFINITY;
  for (char *at = terminated, *end;; at = end + 1) {
    double reading = strtod(at, &end);
    if (end == at || (*end && *end != ';')) abort();
    low = MIN(low, reading);
    high = MAX(high, reading);
    if (!*end) break;
  }
  *is_null = false;
  return high - low;
}
