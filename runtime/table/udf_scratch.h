// udf_scratch.h: memory that is taken piece by piece and given back all at once.
#ifndef UDF_SCRATCH_H
#define UDF_SCRATCH_H
#include "udf.h"

// This many bytes may be read, though not used, past the end of any text that a reader hands on.
enum { UDF_OVERREAD = 64 };

// All zeros is empty.
typedef struct udf_scratch {
  struct udf_scratch_chunk *chunks;
  char *next;
  size_t left;
} udf_scratch;

// These give NULL, with the error recorded, when memory runs out. Text gets a terminator.
UDF_MUST_USE void *udf_scratch_take(udf_context *cx, udf_scratch *scratch, size_t size); // Zeroed.
UDF_MUST_USE char *udf_scratch_copy(udf_context *cx, udf_scratch *scratch, udf_str text);
UDF_MUST_USE UDF_PRINTF(3) char *udf_scratch_format(udf_context *cx, udf_scratch *scratch,
                                                    const char *format, ...);

// Gives an array of `count` items room for one more, and returns its address, which may be new.
UDF_MUST_USE void *udf_scratch_extend(udf_context *cx, udf_scratch *scratch, void *items,
                                      size_t count, size_t item_size);

void udf_scratch_drop(udf_context *cx, udf_scratch *scratch);

static inline udf_str udf_str_of_c(const char *text) { return udf_str_of(text, strlen(text)); }

#endif
