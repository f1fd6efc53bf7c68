#include "plain.h"

double jaro(Text a, Text b) {
  int32_t xs[a.size + 1], ys[b.size + 1];
  int n = decode(a, xs), m = decode(b, ys), matches = 0, swaps = 0;
  if (!n || !m) return 0;
  bool x_used[n], y_used[m];
  memset(x_used, 0, n);
  memset(y_used, 0, m);
  int reach = MAX(MAX(n, m) / 2 - 1, 0);
  for (int i = 0; i < n; i++)
    for (int j = MAX(i - reach, 0); j < m && j <= i + reach; j++)
      if (!y_used[j] && xs[i] == ys[j]) {
        x_used[i] = y_used[j] = true;
        matches++;
        break;
      }
  if (!matches) return 0;
  for (int i = 0, k = 0; i < n; i++)
    if (x_used[i]) {
      while (!y_used[k]) k++;
      swaps += xs[i] != ys[k++];
    }
  int in_order = matches - swaps / 2;
  return ((double)matches / n + (double)matches / m + (double)in_order / matches) / 3;
}

Text snake_case(Text s, char *out) {
  char *end = out;
  for (size_t i = 0; i < s.size; i++) {
    char c = s.data[i];
    if (c >= 'A' && c <= 'Z') {
      if (i) *end++ = '_';
      c += 32;
    }
    *end++ = c;
  }
  return text_between(out, end);
}

int64_t base62(Text s) {
  static const char digits[62] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  int64_t n = 0;
  for (size_t i = 0; i < s.size; i++) {
    if (!starts_character(s.data[i])) continue;
    const char *at = memchr(digits, s.data[i], sizeof digits);
    n = multiply_add(n, 62, at ? at - digits : -1);
  }
  return n;
}

double entropy(Text s) {
  int32_t characters[s.size + 1];
  int n = decode(s, characters), used = 0;
  size_t slots = slots_for(n), order[n + 1];
  int32_t keys[slots], counts[slots];
  memset(counts, 0, sizeof counts);
  for (int i = 0; i < n; i++) {
    size_t at = characters[i] * 2654435761U >> 16 & (slots - 1);
    while (counts[at] && keys[at] != characters[i]) at = (at + 1) & (slots - 1);
    if (!counts[at]++) keys[at] = characters[i], order[used++] = at;
  }
  double total = 0;
  for (int i = 0; i < used; i++) {
    double p = (double)counts[order[i]] / n;
    total -= p * log2(p);
  }
  return total;
}

int32_t edit_distance(Text a, Text b) {
  int32_t xs[a.size + 1], ys[b.size + 1];
  int n = decode(a, xs), m = decode(b, ys);
  int rows[2][m + 1], *previous = rows[0], *current = rows[1];
  for (int j = 0; j <= m; j++) previous[j] = j;
  for (int i = 1; i <= n; i++) {
    current[0] = i;
    for (int j = 1; j <= m; j++) {
      int gap = MIN(previous[j], current[j - 1]) + 1;
      current[j] = MIN(gap, previous[j - 1] + (xs[i - 1] != ys[j - 1]));
    }
    int *spare = previous;
    previous = current;
    current = spare;
  }
  return previous[m];
}

Text slugify(Text title, char *out) {
  char *end = out;
  for (size_t at = 0; at < title.size;) {
    int32_t c = to_lower(next_character(title, &at));
    if ((c >= 'a' && c <= 'z') || is_digit(c))
      *end++ = (char)c;
    else if (end > out && end[-1] != '-')
      *end++ = '-';
  }
  while (end > out && end[-1] == '-') end--;
  return text_between(out, end);
}

Text run_lengths(Text s, char *out) {
  char *end = out;
  for (size_t at = 0; at < s.size;) {
    int32_t c = next_character(s, &at);
    int n = 1;
    for (size_t next = at; next < s.size && next_character(s, &next) == c; at = next) n++;
    end = put_number(put_character(end, c), n);
  }
  return text_between(out, end);
}

Text rot13(Text s, char *out) {
  for (size_t i = 0; i < s.size; i++) {
    char c = s.data[i];
    if (c >= 'a' && c <= 'z')
      c = (char)((c - 'a' + 13) % 26 + 'a');
    else if (c >= 'A' && c <= 'Z')
      c = (char)((c - 'A' + 13) % 26 + 'A');
    out[i] = c;
  }
  return (Text){out, s.size};
}

Text common_suffix(Text a, Text b, char *out) {
  size_t n = 0;
  while (n < MIN(a.size, b.size) && a.data[a.size - 1 - n] == b.data[b.size - 1 - n]) n++;
  while (n && !starts_character(a.data[a.size - n])) n--;
  return text_between(out, put_text(out, (Text){a.data + a.size - n, n}));
}

Text mask_email(Text address, char *out) {
  const char *at = memchr(address.data, '@', address.size);
  size_t length = at ? text_length(text_between(address.data, at)) : 0, first = 0;
  if (length < 2) return text_between(out, put_text(out, address));
  char *end = put_character(out, next_character(address, &first));
  memset(end, '*', length - 2);
  do at--;
  while (!starts_character(*at));
  return text_between(out,
                      put_text(end + length - 2, text_between(at, address.data + address.size)));
}

Text initials(Text name, char *out) {
  char *end = out;
  for (Text rest = text_trim(name); rest.data;) {
    Text word = next_part(&rest, ' ');
    size_t at = 0;
    if (word.size) end = put_character(end, to_upper(next_character(word, &at)));
    *end++ = '.';
  }
  return text_between(out, end);
}
