#include "plain.h"

typedef struct {
  double amount, slope;
} Worth;

static Worth present_value(Doubles flows, double rate) {
  Worth worth = {0, 0};
  double discount = 1;
  for (size_t year = 0; year < flows.size; year++) {
    worth.amount += flows.items[year] * discount;
    discount /= 1 + rate;
    worth.slope -= (double)year * flows.items[year] * discount;
  }
  return worth;
}

double internal_rate(Doubles flows, bool *is_null) {
  double rate = 0.05;
  for (int attempt = 0; attempt < 50; attempt++) {
    Worth worth = present_value(flows, rate);
    if (fabs(worth.amount) < 1e-6) return rate;
    if (worth.slope == 0) break;
    rate -= worth.amount / worth.slope;
  }
  *is_null = true;
  return 0;
}

static int compare_ints(const void *a, const void *b) {
  int32_t x = *(const int32_t *)a, y = *(const int32_t *)b;
  return (x > y) - (x < y);
}

int32_t longest_streak(Ints days) {
  int32_t sorted[days.size + 1], longest = 0, streak = 0;
  size_t count = 0;
  for (size_t i = 0; i < days.size; i++) {
    size_t seen = 0;
    while (seen < count && sorted[seen] != days.items[i]) seen++;
    if (seen == count) sorted[count++] = days.items[i];
  }
  qsort(sorted, count, sizeof *sorted, compare_ints);
  for (size_t i = 0; i < count; i++) {
    streak = i > 0 && sorted[i] - sorted[i - 1] == 1 ? streak + 1 : 1;
    longest = MAX(longest, streak);
  }
  return longest;
}

static int days_in_month(Civil d) {
  static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  bool leap = d.year % 4 == 0 && (d.year % 100 != 0 || d.year % 400 == 0);
  return lengths[d.month - 1] + (d.month == 2 && leap);
}

int64_t prorated_refund(int64_t monthly, int32_t cancelled) {
  Civil d = civil_from_days(cancelled);
  int64_t length = days_in_month(d), owed = monthly * (length - d.day);
  return (2 * owed + (owed < 0 ? -length : length)) / (2 * length);
}

int64_t reorder_point(Ints sales, int32_t lead_days) {
  double total = 0, squares = 0, count = (double)sales.size;
  for (size_t i = 0; i < sales.size; i++) total += sales.items[i];
  double mean = total / count;
  for (size_t i = 0; i < sales.size; i++) squares += pow(sales.items[i] - mean, 2);
  return (int64_t)ceil(mean * lead_days + 1.65 * sqrt(squares / count * lead_days));
}

typedef struct {
  int32_t low, high;
} Run;

Text seat_ranges(Ints seats, char *out) {
  int32_t sorted[seats.size + 1];
  memcpy(sorted, seats.items, seats.size * sizeof *sorted);
  qsort(sorted, seats.size, sizeof *sorted, compare_ints);
  Run runs[seats.size + 1];
  size_t count = 0;
  for (size_t i = 0; i < seats.size; i++) {
    if (count && sorted[i] <= runs[count - 1].high + 1)
      runs[count - 1].high = sorted[i];
    else
      runs[count++] = (Run){sorted[i], sorted[i]};
  }
  char *end = out;
  for (size_t i = 0; i < count; i++) {
    if (i) end = put_text(end, TEXT(", "));
    end = put_number(end, runs[i].low);
    if (runs[i].high == runs[i].low) continue;
    *end++ = '-';
    end = put_number(end, runs[i].high);
  }
  return text_between(out, end);
}

struct market_concentration {
  Table places; // Each market's place in `totals`, from 1.
  double *totals;
  size_t count, room;
};

struct market_concentration *market_concentration_start(void) {
  return calloc(1, sizeof(struct market_concentration));
}

void market_concentration_add(struct market_concentration *state, Text market, double revenue) {
  int64_t *place = table_value(&state->places, market);
  if (!*place) {
    if (state->count == state->room) {
      state->room = MAX(16, 2 * state->room);
      state->totals = resize(state->totals, state->room * sizeof *state->totals);
    }
    state->totals[state->count++] = 0;
    *place = (int64_t)state->count;
  }
  state->totals[*place - 1] += revenue;
}

double market_concentration_finish(struct market_concentration *state, bool *is_null) {
  double total = 0, sum = 0;
  for (size_t i = 0; i < state->count; i++) total += state->totals[i];
  if (total == 0)
    *is_null = true;
  else
    for (size_t i = 0; i < state->count; i++) sum += pow(state->totals[i] / total, 2);
  table_free(&state->places);
  free(state->totals);
  free(state);
  return sum;
}

enum { WEEK_HOURS = 7 * 24 };

struct peak_hour {
  int64_t sold[WEEK_HOURS];
};

struct peak_hour *peak_hour_start(void) {
  return calloc(1, sizeof(struct peak_hour));
}

void peak_hour_add(struct peak_hour *state, int64_t sold_at, int32_t units) {
  int64_t hours = sold_at / 3600000000 - (sold_at % 3600000000 < 0);
  int64_t slot = (hours + 72) % WEEK_HOURS; // 1970 began 72 hours into a week.
  state->sold[slot < 0 ? slot + WEEK_HOURS : slot] += units;
}

Text peak_hour_finish(struct peak_hour *state, char *out) {
  static const char *const names[] = {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
  int peak = 0;
  for (int slot = 1; slot < WEEK_HOURS; slot++)
    if (state->sold[slot] > state->sold[peak]) peak = slot;
  free(state);
  char *end = put_text(out, (Text){names[peak / 24], 3});
  *end++ = ' ';
  if (peak % 24 < 10) *end++ = '0';
  return text_between(out, put_text(put_number(end, peak % 24), TEXT(":00")));
}

void nights_by_month(int32_t arrival, int32_t nights, int64_t nightly,
                     void (*emit)(int32_t, int32_t, int64_t)) {
  int32_t departure = arrival + nights;
  for (int32_t start = arrival; start < departure;) {
    Civil d = civil_from_days(start);
    int32_t first = start - d.day + 1, next = first + days_in_month(d), stop = MIN(next, departure);
    emit(first, stop - start, multiply_add(nightly, stop - start, 0));
    start = stop;
  }
}

void attribution(Texts touches, double revenue, void (*emit)(Text, double)) {
  Text channels[touches.size + 1];
  double weights[touches.size + 1], weight = 1, total = 0;
  size_t count = 0;
  for (size_t i = 0; i < touches.size; i++) {
    size_t at = 0;
    while (at < count && !text_equal(channels[at], touches.items[i])) at++;
    if (at == count) {
      channels[count] = touches.items[i];
      weights[count++] = 0;
    }
    weights[at] += weight;
    total += weight;
    weight *= 2;
  }
  for (size_t i = 0; i < count; i++) emit(channels[i], revenue * weights[i] / total);
}
