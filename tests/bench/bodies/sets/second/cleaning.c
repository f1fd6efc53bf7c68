#include "plain.h"

static Text abbreviated(Text word) {
  static const char *const pairs[][2] = {
      {"STREET", "ST"}, {"AVENUE", "AVE"}, {"ROAD", "RD"},       {"BOULEVARD", "BLVD"},
      {"DRIVE", "DR"},  {"LANE", "LN"},    {"NORTH", "N"},       {"SOUTH", "S"},
      {"EAST", "E"},    {"WEST", "W"},     {"APARTMENT", "APT"}, {"SUITE", "STE"}};
  enum { SLOTS = 32 };
  static Slot slots[SLOTS];
  static bool ready;
  if (!ready) {
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
      Text key = {pairs[i][0], strlen(pairs[i][0])};
      *find_slot(slots, SLOTS, key) = (Slot){key, (int64_t)i};
    }
    ready = true;
  }
  const Slot *slot = find_slot(slots, SLOTS, word);
  if (!slot->key.data) return word;
  return (Text){pairs[slot->value][1], strlen(pairs[slot->value][1])};
}

Text normalize_address(Text address, char *out) {
  char upper[2 * address.size + 1], *upper_end = upper, *end = out;
  for (size_t at = 0; at < address.size;) {
    int32_t c = next_character(address, &at);
    if (c != '.' && c != ',' && c != '#') upper_end = put_character(upper_end, to_upper(c));
  }
  for (Text rest = text_between(upper, upper_end); rest.data;) {
    Text word = next_part(&rest, ' ');
    if (!word.size) continue;
    if (end > out) *end++ = ' ';
    end = put_text(end, abbreviated(word));
  }
  return text_between(out, end);
}

static bool passes_luhn(const char *digits, size_t count) {
  int total = 0;
  for (size_t i = 0; i < count; i++) {
    char c = digits[count - 1 - i];
    if (!is_digit(c)) abort();
    int digit = i % 2 ? 2 * (c - '0') : c - '0';
    total += digit > 9 ? digit - 9 : digit;
  }
  return total % 10 == 0;
}

Text card_label(Text number, char *out, bool *is_null) {
  char digits[number.size + 1];
  size_t count = 0;
  for (size_t i = 0; i < number.size; i++)
    if (number.data[i] != ' ' && number.data[i] != '-') digits[count++] = number.data[i];
  if (count < 13 || !passes_luhn(digits, count)) {
    *is_null = true;
    return TEXT("");
  }
  Text brand = TEXT("Card");
  if (digits[0] == '4')
    brand = TEXT("Visa");
  else if (digits[0] == '5' && digits[1] >= '1' && digits[1] <= '5')
    brand = TEXT("Mastercard");
  else if (digits[0] == '3' && (digits[1] == '4' || digits[1] == '7'))
    brand = TEXT("Amex");
  char *end = put_text(put_text(out, brand), TEXT(" ending "));
  return text_between(out, put_text(end, (Text){digits + count - 4, 4}));
}

Text teaser(Text text, int32_t width, char *out) {
  size_t limit = 0;
  for (int i = 0; i < width && limit < text.size; i++) next_character(text, &limit);
  if (limit == text.size) return text;
  size_t cut = limit;
  while (cut > 0 && text.data[cut] != ' ') cut--;
  char *end = put_text(out, (Text){text.data, cut ? cut : limit});
  return text_between(out, put_text(end, TEXT("…")));
}

Text escape_html(Text text, char *out) {
  char *end = out;
  for (size_t i = 0; i < text.size; i++) {
    switch (text.data[i]) {
    case '&': end = put_text(end, TEXT("&amp;")); break;
    case '<': end = put_text(end, TEXT("&lt;")); break;
    case '>': end = put_text(end, TEXT("&gt;")); break;
    case '"': end = put_text(end, TEXT("&quot;")); break;
    case '\'': end = put_text(end, TEXT("&#39;")); break;
    default: *end++ = text.data[i];
    }
  }
  return text_between(out, end);
}

Text fill_template(Text template, Text fields, char *out) {
  Text names[fields.size + 1], values[fields.size + 1];
  size_t count = 0;
  for (; fields.data; count++) {
    values[count] = next_part(&fields, ';');
    names[count] = next_part(&values[count], '=');
  }
  char *end = out;
  const char *rest = template.data, *stop = rest + template.size;
  while (true) {
    const char *opening = memchr(rest, '{', (size_t)(stop - rest));
    if (!opening) break;
    const char *closing = memchr(opening, '}', (size_t)(stop - opening));
    if (!closing) break;
    Text name = text_between(opening + 1, closing);
    size_t i = 0;
    while (i < count && !text_equal(names[i], name)) i++;
    end = put_text(end, text_between(rest, opening));
    end =
        put_text(end, i < count && values[i].data ? values[i] : text_between(opening, closing + 1));
    rest = closing + 1;
  }
  return text_between(out, put_text(end, text_between(rest, stop)));
}

static bool contains(Text s, Text part) {
  for (size_t i = 0; i + part.size <= s.size; i++)
    if (memcmp(s.data + i, part.data, part.size) == 0) return true;
  return false;
}

static bool belongs_to(Text host, const Text *sites, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (host.size < sites[i].size) continue;
    size_t at = host.size - sites[i].size;
    if ((at == 0 || host.data[at - 1] == '.') &&
        memcmp(host.data + at, sites[i].data, sites[i].size) == 0)
      return true;
  }
  return false;
}

Text traffic_channel(Text referrer, char *out) {
  const Text search[] = {TEXT("google.com"), TEXT("bing.com"), TEXT("duckduckgo.com"),
                         TEXT("yahoo.com")};
  const Text social[] = {TEXT("facebook.com"), TEXT("t.co"), TEXT("reddit.com"),
                         TEXT("linkedin.com")};
  if (!referrer.size) return TEXT("direct");
  Text rest = referrer;
  next_part(&rest, '/');
  next_part(&rest, '/');
  Text host = text_between(out, put_lower(out, next_part(&rest, '/')));
  if (contains(referrer, TEXT("gclid="))) return TEXT("paid");
  if (belongs_to(host, search, sizeof search / sizeof *search)) return TEXT("search");
  if (belongs_to(host, social, sizeof social / sizeof *social)) return TEXT("social");
  if (host.size >= 5 && memcmp(host.data, "mail.", 5) == 0) return TEXT("email");
  return TEXT("referral");
}
