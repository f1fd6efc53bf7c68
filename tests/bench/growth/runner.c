// runner NAME N: prints the answer of a function of loops.udf, and the CPU seconds of its best
// call.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "udf_module.h"

extern const udf_module loops_module;
static const double SAMPLING_SECONDS = 0.03;

static double cpu_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int time_calls(const udf_function *function, int64_t n) {
  udf_context cx = {0};
  const void *arguments[] = {&n};
  int64_t answer = 0;
  bool has_answer = false;
  double best = INFINITY, end = cpu_seconds() + SAMPLING_SECONDS;
  do {
    double started = cpu_seconds();
    if (function->call(&cx, NULL, arguments, &answer, &has_answer) || !has_answer) {
      fprintf(stderr, "no answer: %s\n", cx.error.message);
      return 1;
    }
    best = fmin(best, cpu_seconds() - started);
  } while (cpu_seconds() < end);
  printf("%" PRId64 " %.9f\n", answer, best);
  return 0;
}

int main(int count, char **arguments) {
  for (size_t i = 0; count == 3 && i < loops_module.function_count; i++)
    if (strcmp(loops_module.functions[i]->name, arguments[1]) == 0)
      return time_calls(loops_module.functions[i], strtoll(arguments[2], NULL, 10));
  fprintf(stderr, "usage: runner NAME N\n");
  return 2;
}
