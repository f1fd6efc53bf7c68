// udf_scratch.c: a list of chunks from the context's pool, with a bump pointer into the newest.
#include "udf_scratch.h"

#include <stdarg.h>
#include <stdio.h>

#include "udf_memory.h"

enum { CHUNK_SIZE = 32 * 1024, ALIGNMENT = 8 };

typedef struct udf_scratch_chunk {
  struct udf_scratch_chunk *older;
  size_t size;
} chunk;

static udf_status add_chunk(udf_context *cx, udf_scratch *scratch, size_t room) {
  size_t size = udf_block_size(sizeof(chunk) + room + UDF_OVERREAD);
  if (size < CHUNK_SIZE) size = CHUNK_SIZE;
  chunk *added = udf_allocate(cx, size);
  if (!added) return UDF_ERROR;
  *added = (chunk){scratch->chunks, size};
  scratch->chunks = added;
  scratch->next = (char *)(added + 1);
  scratch->left = size - sizeof(chunk) - UDF_OVERREAD;
  return UDF_OK;
}

void *udf_scratch_take(udf_context *cx, udf_scratch *scratch, size_t size) {
  size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if ((!scratch->next || size > scratch->left) && add_chunk(cx, scratch, size)) return NULL;
  char *piece = scratch->next;
  scratch->next += size;
  scratch->left -= size;
  return memset(piece, 0, size);
}

char *udf_scratch_copy(udf_context *cx, udf_scratch *scratch, udf_str text) {
  char *copy = udf_scratch_take(cx, scratch, text.size + 1);
  if (copy && text.size) memcpy(copy, text.data, text.size);
  return copy;
}

char *udf_scratch_format(udf_context *cx, udf_scratch *scratch, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = udf_scratch_take(cx, scratch, size);
  if (!text) return NULL;
  va_start(arguments, format);
  (void)vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

// An array's capacity is its count rounded up to a power of two.
void *udf_scratch_extend(udf_context *cx, udf_scratch *scratch, void *items, size_t count,
                         size_t item_size) {
  if (count & (count - 1)) return items;
  void *grown = udf_scratch_take(cx, scratch, (count ? 2 * count : 1) * item_size);
  if (grown && count) memcpy(grown, items, count * item_size);
  return grown;
}

void udf_scratch_drop(udf_context *cx, udf_scratch *scratch) {
  while (scratch->chunks) {
    chunk *newest = scratch->chunks;
    scratch->chunks = newest->older;
    udf_release(cx, newest, newest->size);
  }
  *scratch = (udf_scratch){0};
}
