#include "plain.h"

double cosine(Doubles a, Doubles b) {
  double dot = 0, aa = 0, bb = 0;
  for (size_t i = 0; i < MIN(a.size, b.size); i++) {
    dot += a.items[i] * b.items[i];
    aa += a.items[i] * a.items[i];
    bb += b.items[i] * b.items[i];
  }
  return dot / sqrt(aa * bb);
}

static int version_parts(Text s, int64_t *parts) {
  int count = 0;
  while (s.data) parts[count++] = parse_number(next_part(&s, '.'));
  return count;
}

bool newer(Text a, Text b) {
  int64_t xs[a.size + 1], ys[b.size + 1];
  int n = version_parts(a, xs), m = version_parts(b, ys);
  for (int i = 0; i < n && i < m; i++)
    if (xs[i] != ys[i]) return xs[i] > ys[i];
  return n > m;
}

static uint64_t *find_trigram(uint64_t *set, size_t slots, uint64_t trigram) {
  size_t at = trigram * 0x9e3779b97f4a7c15 >> 40 & (slots - 1);
  while (set[at] && set[at] != trigram) at = (at + 1) & (slots - 1);
  return &set[at];
}

// Three code points fit in a word.
static int trigrams(Text s, uint64_t *set, size_t slots, uint64_t *distinct) {
  memset(set, 0, slots * sizeof *set);
  uint64_t trigram = (uint64_t)' ' << 21 | ' ';
  int count = 0;
  for (size_t at = 0; at <= s.size;) {
    int32_t c = at < s.size ? to_lower(next_character(s, &at)) : (at++, ' ');
    trigram = (trigram << 21 | c) & INT64_MAX;
    uint64_t *slot = find_trigram(set, slots, trigram);
    if (!*slot) *slot = distinct[count++] = trigram;
  }
  return count;
}

double trigram_similarity(Text a, Text b) {
  size_t slots = slots_for(MAX(a.size, b.size) + 1);
  uint64_t set[slots], xs[a.size + 1], ys[b.size + 1];
  int n = trigrams(a, set, slots, xs), m = trigrams(b, set, slots, ys), shared = 0;
  for (int i = 0; i < n; i++) shared += *find_trigram(set, slots, xs[i]) != 0;
  return (double)shared / (n + m - shared);
}

static int compare_texts(const void *a, const void *b) {
  return text_compare(*(const Text *)a, *(const Text *)b);
}

Text clean_tags(Text tags, char *out) {
  char lowered[2 * tags.size + 1], *end = lowered;
  Text cleaned[tags.size + 1];
  size_t count = 0;
  while (tags.data) {
    char *start = end;
    end = put_lower(end, text_trim(next_part(&tags, ',')));
    if (end > start) cleaned[count++] = text_between(start, end);
  }
  qsort(cleaned, count, sizeof *cleaned, compare_texts);
  end = out;
  for (size_t i = 0; i < count; i++) {
    if (i && text_equal(cleaned[i], cleaned[i - 1])) continue;
    if (i) *end++ = ',';
    end = put_text(end, cleaned[i]);
  }
  return text_between(out, end);
}

static double mean_of(const double *xs, size_t count) {
  double total = 0;
  for (size_t i = 0; i < count; i++) total += xs[i];
  return total / (double)count;
}

Doubles z_scores(Doubles xs, double *items) {
  double mean = mean_of(xs.items, xs.size), squares = 0;
  for (size_t i = 0; i < xs.size; i++) squares += (xs.items[i] - mean) * (xs.items[i] - mean);
  double deviation = sqrt(squares / (double)xs.size);
  for (size_t i = 0; i < xs.size; i++) items[i] = (xs.items[i] - mean) / deviation;
  return (Doubles){items, xs.size};
}

double trimmed_mean(Doubles xs) {
  double sorted[xs.size + 1];
  memcpy(sorted, xs.items, xs.size * sizeof *sorted);
  qsort(sorted, xs.size, sizeof *sorted, compare_doubles);
  size_t cut = xs.size / 10;
  return mean_of(sorted + cut, xs.size - 2 * cut);
}

Doubles moving_average(Doubles xs, int32_t width, double *items) {
  size_t count = 0;
  for (; count + width <= xs.size; count++) items[count] = mean_of(xs.items + count, width);
  return (Doubles){items, count};
}

static bool is_stop_word(Text word) {
  static const Text stop_words[] = {{"the", 3}, {"of", 2},  {"and", 3},  {"to", 2}, {"in", 2},
                                    {"is", 2},  {"for", 3}, {"with", 4}, {"on", 2}, {"that", 4}};
  for (size_t i = 0; i < sizeof stop_words / sizeof *stop_words; i++)
    if (text_equal(stop_words[i], word)) return true;
  return false;
}

Texts keywords(Text text, Text *items, char *out) {
  size_t count = 0;
  while (text.data) {
    Text word = next_part(&text, ' ');
    if (text_length(word) <= 2 || is_stop_word(word)) continue;
    items[count++] = (Text){out, word.size};
    out = put_text(out, word);
  }
  return (Texts){items, count};
}

Text top_word(Text text, char *out) {
  Text words[text.size + 1], best = TEXT("");
  size_t count = 0;
  while (text.data) words[count++] = next_part(&text, ' ');
  size_t size = slots_for(count);
  Slot slots[size];
  memset(slots, 0, sizeof slots);
  int64_t most = 0;
  for (size_t i = 0; i < count; i++) {
    Slot *slot = find_slot(slots, size, words[i]);
    slot->key = words[i];
    int64_t n = ++slot->value;
    if (n > most || (n == most && text_compare(words[i], best) < 0)) best = words[i], most = n;
  }
  return text_between(out, put_text(out, best));
}

int64_t sentiment(Text text) {
  static const Slot scores[] = {
      {{"great", 5}, 3},   {{"excellent", 9}, 4},      {{"good", 4}, 2},   {{"fast", 4}, 1},
      {{"easy", 4}, 1},    {{"recommend", 9}, 2},      {{"late", 4}, -2},  {{"broken", 6}, -3},
      {{"refund", 6}, -2}, {{"disappointed", 12}, -3}, {{"never", 5}, -1}, {{"cheap", 5}, -1}};
  static Table table;
  if (!table.used)
    for (size_t i = 0; i < sizeof scores / sizeof *scores; i++)
      *table_value(&table, scores[i].key) = scores[i].value;
  char lowered[2 * text.size + 1];
  int64_t total = 0;
  for (Text rest = text_between(lowered, put_lower(lowered, text)); rest.data;)
    total += find_slot(table.slots, table.count, next_part(&rest, ' '))->value;
  return total;
}

// As in str_to_map, a key that comes twice is an error.
Text campaign(Text query, char *out, bool *is_null) {
  Text keys[query.size + 1], found = {0};
  for (size_t count = 0; query.data; count++) {
    Text value = next_part(&query, '&'), key = keys[count] = next_part(&value, '=');
    for (size_t i = 0; i < count; i++)
      if (text_equal(keys[i], key)) abort();
    if (text_equal(key, TEXT("utm_campaign"))) found = value;
  }
  *is_null = !found.data;
  return found.data ? text_between(out, put_text(out, found)) : found;
}

Text drop_tracking(Text url, char *out) {
  char *end = put_text(out, next_part(&url, '?')), separator = '?';
  while (url.data) {
    Text pair = next_part(&url, '&');
    if (pair.size >= 4 && memcmp(pair.data, "utm_", 4) == 0) continue;
    *end++ = separator;
    end = put_text(end, pair);
    separator = '&';
  }
  return text_between(out, end);
}

double basket_overlap(Ints a, Ints b) {
  int shared = 0;
  for (size_t i = 0; i < a.size; i++)
    for (size_t j = 0; j < b.size; j++)
      if (a.items[i] == b.items[j]) {
        shared++;
        break;
      }
  return shared / (double)MIN(a.size, b.size);
}
