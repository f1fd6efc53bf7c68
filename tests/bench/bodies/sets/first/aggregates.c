#include "plain.h"

struct variation {
  int64_t n;
  double mean, squares;
};

struct variation *variation_start(void) {
  return calloc(1, sizeof(struct variation));
}

void variation_add(struct variation *m, double x) {
  double delta = x - m->mean, before = (double)m->n, n = (double)++m->n;
  m->mean += delta / n;
  m->squares += delta * delta * before / n;
}

double variation_finish(struct variation *m, bool *is_null) {
  *is_null = m->n < 2;
  double result = sqrt(m->squares / (double)(m->n - 1)) / m->mean;
  free(m);
  return result;
}

struct average_price {
  int64_t spent, units;
};

struct average_price *average_price_start(void) {
  return calloc(1, sizeof(struct average_price));
}

void average_price_add(struct average_price *state, int64_t price, int32_t quantity) {
  state->spent = multiply_add(price, quantity, state->spent);
  state->units += quantity;
}

int64_t average_price_finish(struct average_price *state, bool *is_null) {
  *is_null = state->units == 0;
  int64_t result = *is_null ? 0 : (state->spent + state->units / 2) / state->units;
  free(state);
  return result;
}

struct top_three {
  Table totals;
};

struct top_three *top_three_start(void) {
  return calloc(1, sizeof(struct top_three));
}

void top_three_add(struct top_three *state, Text key, int32_t amount) {
  *table_value(&state->totals, key) += amount;
}

static int by_total(const void *a, const void *b) {
  const Slot *x = a, *y = b;
  return x->value != y->value ? (x->value < y->value ? 1 : -1) : text_compare(x->key, y->key);
}

Texts top_three_finish(struct top_three *state, Text *items, char *out) {
  Slot ranked[state->totals.used + 1];
  size_t count = 0;
  for (size_t i = 0; i < state->totals.count; i++)
    if (state->totals.slots[i].key.data) ranked[count++] = state->totals.slots[i];
  qsort(ranked, count, sizeof *ranked, by_total);
  count = MIN(count, 3);
  for (size_t i = 0; i < count; i++) {
    items[i] = (Text){out, ranked[i].key.size};
    out = put_text(out, ranked[i].key);
  }
  table_free(&state->totals);
  free(state);
  return (Texts){items, count};
}

struct distinct_domains {
  Table seen;
};

struct distinct_domains *distinct_domains_start(void) {
  return calloc(1, sizeof(struct distinct_domains));
}

void distinct_domains_add(struct distinct_domains *state, Text address) {
  const char *end = address.data + address.size, *start = end;
  while (start > address.data && start[-1] != '@') start--;
  char domain[2 * address.size + 1];
  table_value(&state->seen, text_between(domain, put_lower(domain, text_between(start, end))));
}

int32_t distinct_domains_finish(struct distinct_domains *state) {
  int32_t count = (int32_t)state->seen.used;
  table_free(&state->seen);
  free(state);
  return count;
}

// A slot is free while both of its counts are zero.
typedef struct {
  double score;
  int64_t positives, negatives;
} Tally;

struct auc {
  Tally *slots;
  size_t count, used;
};

static bool is_used(const Tally *tally) { return tally->positives || tally->negatives; }

static Tally *find_tally(Tally *slots, size_t count, double score) {
  uint64_t bits;
  memcpy(&bits, &score, sizeof bits);
  size_t at = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15 >> 32 & (count - 1);
  while (is_used(&slots[at]) && slots[at].score != score) at = (at + 1) & (count - 1);
  return &slots[at];
}

struct auc *auc_start(void) {
  return calloc(1, sizeof(struct auc));
}

void auc_add(struct auc *state, double score, bool label) {
  if (2 * state->used >= state->count) {
    size_t count = slots_for(state->used + 1);
    Tally *slots = calloc(count, sizeof *slots);
    for (size_t i = 0; i < state->count; i++)
      if (is_used(&state->slots[i]))
        *find_tally(slots, count, state->slots[i].score) = state->slots[i];
    free(state->slots);
    *state = (struct auc){slots, count, state->used};
  }
  Tally *tally = find_tally(state->slots, state->count, score);
  if (!is_used(tally)) tally->score = score, state->used++;
  if (label)
    tally->positives++;
  else
    tally->negatives++;
}

double auc_finish(struct auc *state, bool *is_null) {
  Tally *tallies = state->slots;
  size_t count = 0;
  for (size_t i = 0; i < state->count; i++)
    if (is_used(&tallies[i])) tallies[count++] = tallies[i];
  qsort(tallies, count, sizeof *tallies, compare_doubles);
  double area = 0, positives = 0, negatives = 0;
  for (size_t i = 0; i < count; i++) {
    area += (double)tallies[i].positives * (negatives + (double)tallies[i].negatives / 2);
    negatives += (double)tallies[i].negatives;
    positives += (double)tallies[i].positives;
  }
  free(tallies);
  free(state);
  *is_null = positives * negatives == 0;
  return area / (positives * negatives);
}

struct session_count {
  int64_t *times;
  size_t size, capacity;
  int32_t gap_minutes;
};

struct session_count *session_count_start(void) {
  return calloc(1, sizeof(struct session_count));
}

void session_count_add(struct session_count *state, int64_t t, int32_t gap_minutes) {
  if (state->size == state->capacity) {
    state->capacity = MAX(16, 2 * state->capacity);
    state->times = resize(state->times, state->capacity * sizeof *state->times);
  }
  state->times[state->size++] = t / 1000000;
  state->gap_minutes = gap_minutes;
}

static int compare_longs(const void *a, const void *b) {
  int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;
  return (x > y) - (x < y);
}

int32_t session_count_finish(struct session_count *state, bool *is_null) {
  qsort(state->times, state->size, sizeof *state->times, compare_longs);
  int32_t count = 0;
  for (size_t i = 0; i < state->size; i++)
    count += i == 0 || state->times[i] - state->times[i - 1] > state->gap_minutes * 60;
  *is_null = state->size == 0;
  free(state->times);
  free(state);
  return count;
}

struct approximate_users {
  int registers[64];
};

struct approximate_users *approximate_users_start(void) {
  return calloc(1, sizeof(struct approximate_users));
}

void approximate_users_add(struct approximate_users *state, int64_t id) {
  uint64_t h = id;
  h = (h ^ h >> 30) * 0xbf58476d1ce4e5b9;
  h = (h ^ h >> 27) * 0x94d049bb133111eb;
  h ^= h >> 31;
  int rank = __builtin_clzll(h << 6 | 32) + 1;
  state->registers[h >> 58] = MAX(state->registers[h >> 58], rank);
}

double approximate_users_finish(struct approximate_users *state) {
  double sum = 0;
  for (int i = 0; i < 64; i++) sum += pow(2, -state->registers[i]);
  free(state);
  return 0.709 * 64 * 64 / sum;
}

struct centroid {
  double *sums;
  size_t size;
  int64_t n;
};

struct centroid *centroid_start(void) {
  return calloc(1, sizeof(struct centroid));
}

void centroid_add(struct centroid *state, Doubles v) {
  if (v.size > state->size) state->sums = resize(state->sums, v.size * sizeof *state->sums);
  while (state->size < v.size) state->sums[state->size++] = 0;
  for (size_t i = 0; i < v.size; i++) state->sums[i] += v.items[i];
  state->n++;
}

Doubles centroid_finish(struct centroid *state, double *items) {
  size_t size = state->size;
  for (size_t i = 0; i < size; i++) items[i] = state->sums[i] / (double)state->n;
  free(state->sums);
  free(state);
  return (Doubles){items, size};
}
