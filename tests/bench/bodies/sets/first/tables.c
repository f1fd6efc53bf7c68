#include "plain.h"

void word_ngrams(Text text, int32_t n, void (*emit)(int32_t, Text)) {
  Text words[text.size + 1];
  char gram[text.size + 1];
  int count = 0;
  while (text.data) words[count++] = next_part(&text, ' ');
  for (int i = 0; i + n <= count; i++) {
    char *end = gram;
    for (int j = i; j < i + n; j++) {
      if (j > i) *end++ = ' ';
      end = put_text(end, words[j]);
    }
    emit(i, text_between(gram, end));
  }
}

void parameters(Text query, void (*emit)(Text, Text)) {
  while (query.data) {
    Text content = next_part(&query, '&'), name = next_part(&content, '=');
    if (content.data) emit(name, content);
  }
}

void item_pairs(Ints ids, void (*emit)(int32_t, int32_t)) {
  for (size_t i = 0; i < ids.size; i++)
    for (size_t j = i + 1; j < ids.size; j++)
      emit(MIN(ids.items[i], ids.items[j]), MAX(ids.items[i], ids.items[j]));
}

void ancestors(Text path, void (*emit)(int32_t, Text)) {
  char prefix[path.size + 1], *end = prefix;
  for (int depth = 0; path.data;) {
    Text part = next_part(&path, '/');
    if (!part.size) continue;
    *end++ = '/';
    end = put_text(end, part);
    emit(++depth, text_between(prefix, end));
  }
}

static int32_t months_later(Civil d, int months) {
  static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  int index = d.year * 12 + d.month - 1 + months, year = index / 12, month = index % 12;
  bool has_leap_day = month == 1 && year % 4 == 0 && (year % 100 || year % 400 == 0);
  return days_from_civil((Civil){year, month + 1, MIN(d.day, lengths[month] + has_leap_day)});
}

void instalments(int32_t start, int32_t months, int64_t total, void (*emit)(int32_t, int64_t)) {
  Civil d = civil_from_days(start);
  int64_t each = (total + months / 2) / months;
  for (int m = 1; m < months; m++) emit(months_later(d, m), each);
  emit(months_later(d, months), total - each * (months - 1));
}

void sessions(Longs clicks, int32_t gap_minutes, void (*emit)(int64_t, int64_t, int32_t)) {
  const int64_t *times = clicks.items, second = 1000000;
  for (size_t i = 1, first = 0; i <= clicks.size; i++)
    if (i == clicks.size || times[i] / second - times[i - 1] / second > gap_minutes * 60) {
      emit(times[first], times[i - 1] / second - times[first] / second, (int32_t)(i - first));
      first = i;
    }
}

static bool is_separator(char c) {
  return c == ' ' || c == ',' || c == ':' || c == '-' || c == '(' || c == ')';
}

void search_prefixes(Text title, void (*emit)(Text)) {
  char room[2 * title.size + 1];
  Text lowered = text_between(room, put_lower(room, title));
  for (size_t start = 0, end = 0; start < lowered.size; start = ++end) {
    while (end < lowered.size && !is_separator(room[end])) end++;
    for (size_t at = start, n = 1; at < end && n <= 6; n++) {
      next_character(lowered, &at);
      if (n >= 2) emit(text_between(room + start, room + at));
    }
  }
}
