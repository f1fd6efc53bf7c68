// bench_c.c: times emitted C beside by_hand.c. Each is a translation unit of its own, built with
// the same flags, and each side must give the same checksum.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "by_hand.h"
#include "kernels.h"

enum { ROWS = 4096, ROUNDS = 400, LONGEST_TEXT = 80, LONGEST_ARRAY = 64 };

static struct {
  int32_t credit[ROWS], debit[ROWS], fee[ROWS];
  double x[ROWS], y[ROWS];
  char bytes[ROWS][LONGEST_TEXT];
  udf_str text[ROWS];
  int64_t numbers[ROWS][LONGEST_ARRAY];
  udf_array array[ROWS];
} in;

static struct {
  int32_t ints[ROWS];
  double doubles[ROWS];
  bool present[ROWS];
  udf_string string;
  udf_array array;
  Buffer buffer;
} out;

static udf_context cx;

static int32_t below(int32_t limit) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (int32_t)(state >> 33) % limit;
}

static void make_inputs(void) {
  static const char letters[] = "abcdefghijklmnopqrstuvwxyz 0123456789||||\n";
  for (int row = 0; row < ROWS; row++) {
    in.credit[row] = below(1000000);
    in.debit[row] = below(1000000);
    in.fee[row] = below(100);
    in.x[row] = below(100000) / 100.0;
    in.y[row] = below(100000) / 100.0;
    for (int i = 0; i < LONGEST_TEXT; i++) in.bytes[row][i] = letters[below(sizeof letters - 1)];
    in.text[row] = udf_str_of(in.bytes[row], 1 + (size_t)below(LONGEST_TEXT));
    for (int i = 0; i < LONGEST_ARRAY; i++) in.numbers[row][i] = (int64_t)below(40) * 7919;
    in.array[row] = (udf_array){.items = in.numbers[row], .size = 1 + (size_t)below(LONGEST_ARRAY)};
  }
}

static void need(bool worked) {
  if (!worked) abort();
}

static Span span_of(udf_str text) { return (Span){text.data, text.size}; }

// ---- Typed calls ----

static double call_balance(bool by_hand) {
  for (int i = 0; by_hand && i < ROWS; i++)
    need(balance(in.credit[i], in.debit[i], in.fee[i], &out.ints[i]));
  for (int i = 0; !by_hand && i < ROWS; i++)
    need(!kernels_balance(&cx, in.credit[i], in.debit[i], in.fee[i], &out.ints[i]));
  return out.ints[ROWS - 1];
}

static double call_distance(bool by_hand) {
  for (int i = 0; by_hand && i < ROWS; i++) need(distance(in.x[i], in.y[i], &out.doubles[i]));
  for (int i = 0; !by_hand && i < ROWS; i++)
    need(!kernels_distance(&cx, in.x[i], in.y[i], &out.doubles[i]));
  return out.doubles[ROWS - 1];
}

static double call_strip_newline(bool by_hand) {
  size_t total = 0;
  for (int i = 0; by_hand && i < ROWS; i++) {
    need(strip_newline(span_of(in.text[i]), &out.buffer));
    total += out.buffer.size;
  }
  for (int i = 0; !by_hand && i < ROWS; i++) {
    need(!kernels_strip_newline(&cx, in.text[i], &out.string));
    total += out.string.text.size;
  }
  return (double)total;
}

static double call_running_sums(bool by_hand) {
  int64_t total = 0;
  for (int i = 0; by_hand && i < ROWS; i++) {
    need(running_sums(in.array[i].items, in.array[i].size, &out.buffer));
    total += ((int64_t *)out.buffer.data)[out.buffer.size - 1];
  }
  for (int i = 0; !by_hand && i < ROWS; i++) {
    need(!kernels_running_sums(&cx, &in.array[i], &out.array));
    total += UDF_ITEMS(int64_t, out.array)[out.array.size - 1];
  }
  return (double)total;
}

static double call_top_count(bool by_hand) {
  int64_t total = 0;
  for (int i = 0; i < ROWS; i++) {
    int64_t most = 0;
    need(by_hand ? top_count(in.array[i].items, in.array[i].size, &most)
                 : !kernels_top_count(&cx, &in.array[i], &most));
    total += most;
  }
  return (double)total;
}

static double call_revenue(bool by_hand) {
  kernels_revenue_state state = {0};
  for (int i = 0; by_hand && i < ROWS; i++) need(add_revenue(&state.total, in.fee[i], in.x[i]));
  for (int i = 0; !by_hand && i < ROWS; i++)
    need(!kernels_revenue_iterate(&cx, &state, in.fee[i], in.x[i]));
  return state.total;
}

static double call_each_tag(bool by_hand) {
  size_t total = 0;
  for (int i = 0; by_hand && i < ROWS; i++) {
    Tags tags;
    open_tags(&tags, span_of(in.text[i]));
    for (Span tag; next_tag(&tags, &tag);) total += tag.size;
  }
  kernels_each_tag_frame frame = {0};
  for (int i = 0; !by_hand && i < ROWS; i++) {
    kernels_each_tag_open(&frame, in.text[i]);
    for (bool has_row; need(!kernels_each_tag_next(&cx, &frame, &has_row)), has_row;)
      total += frame.tag.size;
  }
  kernels_each_tag_drop(&cx, &frame);
  return (double)total;
}

// ---- Batches ----

static const udf_function *function_named(const char *name) {
  const udf_function *const *function = kernels_module.functions;
  while (strcmp((*function)->name, name) != 0) function++;
  return *function;
}

static double batch_balance(bool by_hand) {
  const udf_column columns[] = {{in.credit, NULL}, {in.debit, NULL}, {in.fee, NULL}};
  udf_batch batch = {columns, ROWS, 0};
  need(by_hand ? balances(in.credit, in.debit, in.fee, ROWS, out.ints) == ROWS
               : !function_named("balance")->call_batch(&cx, NULL, &batch, out.ints, out.present));
  return out.ints[ROWS - 1];
}

static double batch_distance(bool by_hand) {
  const udf_column columns[] = {{in.x, NULL}, {in.y, NULL}};
  udf_batch batch = {columns, ROWS, 0};
  need(by_hand
           ? distances(in.x, in.y, ROWS, out.doubles) == ROWS
           : !function_named("distance")->call_batch(&cx, NULL, &batch, out.doubles, out.present));
  return out.doubles[ROWS - 1];
}

static double batch_revenue(bool by_hand) {
  const udf_column columns[] = {{in.fee, NULL}, {in.x, NULL}};
  udf_batch batch = {columns, ROWS, 0};
  kernels_revenue_state state = {0};
  void *states[] = {&state};
  need(by_hand ? add_revenues(&state.total, in.fee, in.x, ROWS) == ROWS
               : !function_named("revenue")->iterate_batch(&cx, states, 0, &batch));
  return state.total;
}

// ---- Timing ----

static double nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

// The best of many rounds, in which the two sides take turns.
static void compare(const char *name, double (*workload)(bool by_hand)) {
  double best[2] = {1e18, 1e18};
  double checksums[2];
  for (int round = 0; round < 2 * ROUNDS; round++) {
    bool by_hand = round % 2;
    out.ints[ROWS - 1] = 0;
    out.doubles[ROWS - 1] = 0;
    double start = nanoseconds();
    checksums[by_hand] = workload(by_hand);
    double taken = (nanoseconds() - start) / ROWS;
    if (taken < best[by_hand]) best[by_hand] = taken;
  }
  need(checksums[0] == checksums[1]);
  printf("%-28s%11.2f%11.2f%11.2f\n", name, best[0], best[1], best[0] / best[1]);
}

int main(void) {
  make_inputs();
  printf("\n%-28s%11s%11s%11s\n", "ns for each row", "udfc", "by hand", "ratio");
  compare("balance (checked ints)", call_balance);
  compare("distance (doubles)", call_distance);
  compare("strip_newline (strings)", call_strip_newline);
  compare("running_sums (arrays)", call_running_sums);
  compare("top_count (maps)", call_top_count);
  compare("revenue (aggregate)", call_revenue);
  compare("each_tag (table function)", call_each_tag);
  compare("balance, batch", batch_balance);
  compare("distance, batch", batch_distance);
  compare("revenue, batch", batch_revenue);
  return 0;
}
