// udf_heap.c: large blocks ask for huge pages, which spare a big hash table most of its page
// faults and TLB misses.
#include "udf_heap.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 * 1024 * 1024, SMALLEST_MAPPED = 2 * HUGE_PAGE };

// Maps a page too many, and trims the ends to make the block start on one.
static void *map_huge_pages(size_t size) {
  char *start =
      mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) return NULL;
  size_t before = -(uintptr_t)start % HUGE_PAGE;
  if (before) munmap(start, before);
  munmap(start + before + size, HUGE_PAGE - before);
  (void)madvise(start + before, size, MADV_HUGEPAGE);
  return start + before;
}

void *udf_heap_allocate(udf_heap *heap, size_t size) {
  void *block = NULL;
  if (heap->limit && atomic_fetch_add(&heap->held, size) + size > heap->limit)
    heap->refused = true;
  else
    block = size < SMALLEST_MAPPED ? malloc(size) : map_huge_pages(size);
  if (heap->limit && !block) heap->held -= size;
  return block;
}

void udf_heap_release(udf_heap *heap, void *block, size_t size) {
  if (heap->limit) heap->held -= size;
  if (size < SMALLEST_MAPPED)
    free(block);
  else
    munmap(block, size);
}
