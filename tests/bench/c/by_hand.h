// by_hand.h: the functions of kernels.udf as a careful C programmer would write them, with the
// same checks. Each returns false on overflow or when memory runs out.
#ifndef BY_HAND_H
#define BY_HAND_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Span {
  const char *data;
  size_t size;
} Span;

// Kept from call to call, as udfc's results are.
typedef struct Buffer {
  void *data;
  size_t size, capacity; // In elements and in bytes.
} Buffer;

typedef struct Tags {
  Span rest;
  bool is_finished;
} Tags;

bool balance(int32_t credit, int32_t debit, int32_t fee, int32_t *result);
bool distance(double x, double y, double *result);
bool strip_newline(Span text, Buffer *result);
bool running_sums(const int64_t *values, size_t count, Buffer *result);
bool top_count(const int64_t *values, size_t count, int64_t *result);
bool add_revenue(double *total, int32_t quantity, double price);
void open_tags(Tags *tags, Span text);
bool next_tag(Tags *tags, Span *tag); // False after the last.

// Batches, which give the number of rows before the first that fails.
size_t balances(const int32_t *credit, const int32_t *debit, const int32_t *fee, size_t count,
                int32_t *results);
size_t distances(const double *x, const double *y, size_t count, double *results);
size_t add_revenues(double *total, const int32_t *quantity, const double *price, size_t count);

#endif
