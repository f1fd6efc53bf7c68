// Prints, for each function of warm.udf, how many blocks its first calls and its later calls take
// from the C library. It is linked with --wrap, so the blocks of static libraries count too.
#include <stdio.h>
#include <stdlib.h>

#include "udf_module.h"

// Sorting moves buffers between places, so it takes some rounds until each is large enough.
enum { WARMING_ROUNDS = 30, COUNTED_ROUNDS = 1000 };

extern const udf_module warm_module;

static size_t blocks_taken;

void *real_malloc(size_t size) __asm__("__real_malloc");
void *counted_malloc(size_t size) __asm__("__wrap_malloc");

void *counted_malloc(size_t size) {
  blocks_taken++;
  return real_malloc(size);
}

static size_t blocks_for_rounds(udf_context *cx, const udf_function *function, void *result,
                                int rounds) {
  const udf_str lines[] = {UDF_STR("k=12,ñ=7"), UDF_STR("a=1"),
                           UDF_STR("k=a value that is longer than the others,b=2,c=3,d=4,e=5")};
  size_t before = blocks_taken;
  for (int round = 0; round < rounds; round++) {
    for (size_t i = 0; i < sizeof lines / sizeof lines[0]; i++) {
      bool has_result = false;
      if (function->call(cx, NULL, (const void *[]){&lines[i]}, result, &has_result)) abort();
    }
  }
  return blocks_taken - before;
}

int main(void) {
  for (size_t i = 0; i < warm_module.function_count; i++) {
    const udf_function *function = warm_module.functions[i];
    udf_context cx = {0};
    void *result = calloc(1, function->result->size);
    size_t cold = blocks_for_rounds(&cx, function, result, WARMING_ROUNDS);
    size_t warm = blocks_for_rounds(&cx, function, result, COUNTED_ROUNDS);
    printf("%s %zu %zu\n", function->name, cold, warm);
    udf_drop(&cx, function->result, result);
    free(result);
    udf_context_drop(&cx);
  }
  return 0;
}
