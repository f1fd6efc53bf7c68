#include "by_hand.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "udf_module.h"

// ---- Numbers ----

bool balance(int32_t credit, int32_t debit, int32_t fee, int32_t *result) {
  int32_t rest = 0;
  return !__builtin_sub_overflow(credit, debit, &rest) &&
         !__builtin_sub_overflow(rest, fee, result);
}

// The first loop has no branch, so that it vectorises; the second finds the row that failed.
UDF_WIDE_VECTORS
size_t balances(const int32_t *credit, const int32_t *debit, const int32_t *fee, size_t count,
                int32_t *results) {
  int32_t signs = 0;
  for (size_t i = 0; i < count; i++) {
    int32_t rest = (int32_t)((uint32_t)credit[i] - (uint32_t)debit[i]);
    int32_t result = (int32_t)((uint32_t)rest - (uint32_t)fee[i]);
    signs |= ((credit[i] ^ debit[i]) & (credit[i] ^ rest)) | ((rest ^ fee[i]) & (rest ^ result));
    results[i] = result;
  }
  size_t row = signs < 0 ? 0 : count;
  while (row < count && balance(credit[row], debit[row], fee[row], &results[row])) row++;
  return row;
}

bool distance(double x, double y, double *result) {
  *result = sqrt(x * x + y * y);
  return true;
}

UDF_WIDE_VECTORS
size_t distances(const double *x, const double *y, size_t count, double *results) {
  for (size_t i = 0; i < count; i++) results[i] = sqrt(x[i] * x[i] + y[i] * y[i]);
  return count;
}

bool add_revenue(double *total, int32_t quantity, double price) {
  *total += quantity * price;
  return true;
}

size_t add_revenues(double *total, const int32_t *quantity, const double *price, size_t count) {
  double sum = *total;
  for (size_t i = 0; i < count; i++) sum += quantity[i] * price[i];
  *total = sum;
  return count;
}

// ---- Strings and arrays ----

static bool reserve(Buffer *buffer, size_t bytes) {
  if (bytes <= buffer->capacity) return true;
  void *data = realloc(buffer->data, 2 * bytes);
  if (data) *buffer = (Buffer){data, buffer->size, 2 * bytes};
  return data != NULL;
}

bool strip_newline(Span text, Buffer *result) {
  if (!reserve(result, text.size)) return false;
  char *out = result->data;
  size_t size = 0;
  for (size_t i = 0; i < text.size; i++)
    if (text.data[i] != '\n') out[size++] = text.data[i];
  result->size = size;
  return true;
}

bool running_sums(const int64_t *values, size_t count, Buffer *result) {
  if (!reserve(result, count * sizeof *values)) return false;
  int64_t *out = result->data;
  int64_t sum = 0;
  for (size_t i = 0; i < count; i++) {
    if (__builtin_add_overflow(sum, values[i], &sum)) return false;
    out[i] = sum;
  }
  result->size = count;
  return true;
}

void open_tags(Tags *tags, Span text) { *tags = (Tags){text, false}; }

bool next_tag(Tags *tags, Span *tag) {
  if (tags->is_finished) return false;
  Span rest = tags->rest;
  const char *bar = memchr(rest.data, '|', rest.size);
  *tag = (Span){rest.data, bar ? (size_t)(bar - rest.data) : rest.size};
  if (bar) tags->rest = (Span){bar + 1, rest.size - tag->size - 1};
  tags->is_finished = !bar;
  return true;
}

// ---- Maps ----

typedef struct Tally {
  int64_t key, count; // A count of 0 marks a free slot.
} Tally;

bool top_count(const int64_t *values, size_t count, int64_t *result) {
  int bits = 4;
  while (((size_t)1 << bits) < 2 * count) bits++;
  size_t mask = ((size_t)1 << bits) - 1;
  Tally *tallies = calloc(mask + 1, sizeof *tallies);
  if (!tallies) return false;
  for (size_t i = 0; i < count; i++) {
    size_t slot = ((uint64_t)values[i] * 0x9e3779b97f4a7c15U) >> (64 - bits);
    while (tallies[slot].count && tallies[slot].key != values[i]) slot = (slot + 1) & mask;
    tallies[slot] = (Tally){values[i], tallies[slot].count + 1};
  }
  int64_t most = 0;
  for (size_t slot = 0; slot <= mask; slot++)
    if (tallies[slot].count > most) most = tallies[slot].count;
  free(tallies);
  *result = most;
  return true;
}
