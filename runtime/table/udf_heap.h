// udf_heap.h: the memory that all the threads of a run share, under one limit.
#ifndef UDF_HEAP_H
#define UDF_HEAP_H
#include <stdatomic.h>

#include "udf.h"

typedef struct udf_heap {
  size_t limit; // 0 for none.
  atomic_size_t held;
  atomic_bool refused; // A request would have passed the limit.
} udf_heap;

// NULL when the limit is reached or the system has no more.
void *udf_heap_allocate(udf_heap *heap, size_t size);
void udf_heap_release(udf_heap *heap, void *block, size_t size);

#endif
