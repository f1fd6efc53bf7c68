// udf_cache.h: what a context works out once and keeps: constants, regexes, date patterns.
#ifndef UDF_CACHE_H
#define UDF_CACHE_H
#include "udf.h"

// A kind of object that is prepared from text. Define one as a static constant.
typedef struct udf_preparer {
  size_t size;
  // Fills a zeroed object. `text` lives as long as the object does.
  udf_status (*prepare)(udf_context *cx, udf_str text, void *object);
  // Also called after `prepare` fails. May be NULL.
  void (*drop)(udf_context *cx, void *object);
} udf_preparer;

// The object for `text`, or NULL with the error recorded. It stays valid until the next call
// with the same preparer, since old objects make way when patterns vary from row to row.
UDF_MUST_USE void *udf_prepared(udf_context *cx, const udf_preparer *preparer, udf_str text);

// The context's own value of `type`, empty at first and valid until the context is dropped.
// NULL when memory runs out.
UDF_MUST_USE void *udf_memo(udf_context *cx, const udf_type *type);

// `memos` is an array of structs: some keys, a value, and a flag that says the value is ready.
// Gives the struct with exactly these keys, which is valid until the next call; NULL on an error.
UDF_MUST_USE void *udf_memo_for(udf_context *cx, const udf_type *type, udf_array *memos,
                                const void *const *keys);

#endif
