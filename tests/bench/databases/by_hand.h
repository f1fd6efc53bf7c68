// by_hand.h: the work of sales.udf as a C programmer would write it, for both engines' rivals.
#ifndef BY_HAND_H
#define BY_HAND_H
#include <math.h>
#include <stdbool.h>

static inline void reverse_characters(const char *text, int size, char *out) {
  for (int at = 0; at < size;) {
    int end = at + 1;
    while (end < size && (text[end] & 0xc0) == 0x80) end++;
    for (int i = at; i < end; i++) out[size - end + i - at] = text[i];
    at = end;
  }
}

static inline int strip_line_feeds(const char *text, int size, char *out) {
  int kept = 0;
  for (int i = 0; i < size; i++)
    if (text[i] != '\n') out[kept++] = text[i];
  return kept;
}

static inline double kilometres(double lat1, double lon1, double lat2, double lon2) {
  double degree = M_PI / 180;
  double a = pow(sin((lat2 - lat1) * degree / 2), 2) +
             cos(lat1 * degree) * cos(lat2 * degree) * pow(sin((lon2 - lon1) * degree / 2), 2);
  return 12742 * asin(sqrt(a));
}

static inline bool passes_luhn(const char *card, int size) {
  int total = 0;
  bool doubled = false;
  for (int i = size - 1; i >= 0; i--) {
    if (card[i] < '0' || card[i] > '9') continue;
    int digit = card[i] - '0';
    if (doubled) digit = digit > 4 ? 2 * digit - 9 : 2 * digit;
    total += digit;
    doubled = !doubled;
  }
  return total % 10 == 0;
}

#endif
