// udf_cache.h: what a context works out once and keeps, such as constants.
#ifndef UDF_CACHE_H
#define UDF_CACHE_H
#include "udf.h"

// The context's own object for `key`, zeroed at first. `drop`, which may be NULL, is called when
// the context is dropped. NULL when memory runs out.
UDF_MUST_USE void *udf_kept(udf_context *cx, const void *key, size_t size,
                            void (*drop)(udf_context *cx, void *object));

// The context's own value of `type`, empty at first and valid until the context is dropped.
// NULL when memory runs out.
UDF_MUST_USE void *udf_memo(udf_context *cx, const udf_type *type);

// `memos` is an array of structs: some keys, a value, and a flag that says the value is ready.
// Gives the struct with exactly these keys, which is valid until the next call; NULL on an error.
UDF_MUST_USE void *udf_memo_for(udf_context *cx, const udf_type *type, udf_array *memos,
                                const void *const *keys);

bool udf_memos_have_same_keys(const udf_type *type, const void *a, const void *b);

// Generated code puts these two around working out such a struct's value. The first may make it
// ready, with a value that it borrows from another context. If not, the second must follow, even
// after an error, which it then passes on.
UDF_MUST_USE udf_status udf_memo_borrow(udf_context *cx, const udf_type *type, void *memo);
UDF_MUST_USE udf_status udf_memo_share(udf_context *cx, const udf_type *type, void *memo);

// What is behind those two. Both give a lasting memo with the same keys, or NULL.
typedef struct udf_memo_store {
  udf_status (*claim)(udf_context *cx, const udf_type *type, const void *memo, const void **shared);
  const void *(*finish)(udf_context *cx, const udf_type *type, const void *memo, bool is_ready);
} udf_memo_store;

// Counts an array in static memory among the context's constants.
UDF_MUST_USE udf_status udf_note_table(udf_context *cx, const udf_type *type,
                                       const udf_array *table);

// Shows `visit` every string, at any depth, in those and in the values of udf_memo.
void udf_each_memo_string(const udf_context *cx, void (*visit)(void *user, udf_str text),
                          void *user);

#endif
