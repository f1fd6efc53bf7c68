// bloom_filter.h: written by udfc from bloom_filter.udf. Do not edit.
//
// Contexts  Each thread needs a udf_context of its own. Zero it first, and in the end give it
//           to udf_context_drop. After UDF_ERROR, udf_error_text says what went wrong and where.
// Arguments They are borrowed for the length of the call. Strings must be valid UTF-8. A value
//           that may be null has a `has_` flag, and is ignored when that is false.
// Results   They are yours. Zero each before its first use; it then keeps its buffers, so later
//           calls need not allocate. Free a string with udf_string_drop, and another result with
//           udf_drop and its udf_type. A result must not overlap an argument.
// States    Zero one, start it with `init` and in the end call `free`. An aggregate's takes rows
//           through `iterate` and other states through `merge`, and `terminate` gives its answer
//           so far. `serialize` and `deserialize` carry it to another thread or machine.
//
// Compile the .c files in this folder, and link with -lxxhash -lm.
#ifndef UDFC_MODULE_bloom_filter
#define UDFC_MODULE_bloom_filter
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "bloom_filter.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// struct<hashes: int, words: array<bigint>>
typedef struct bloom_filter_bloom {
  int32_t hashes;
  udf_array words;
} bloom_filter_bloom;

// struct<filter: struct<hashes: int, words: array<bigint>>, capacity: int, `is started`: boolean>
typedef struct bloom_filter_bloom_filter_state {
  bloom_filter_bloom filter;
  int32_t capacity;
  bool is_started;
} bloom_filter_bloom_filter_state;

// udaf bloom_filter(value: string, const capacity: int) -> binary?
// A filter of the values, sized for `capacity` distinct ones; null over no rows.
udf_status bloom_filter_bloom_filter_init(udf_context *cx, bloom_filter_bloom_filter_state *state);
udf_status bloom_filter_bloom_filter_iterate(udf_context *cx,
                                             bloom_filter_bloom_filter_state *state, udf_str value,
                                             int32_t capacity);
udf_status bloom_filter_bloom_filter_merge(udf_context *cx, bloom_filter_bloom_filter_state *state,
                                           const bloom_filter_bloom_filter_state *other);
udf_status bloom_filter_bloom_filter_terminate(udf_context *cx,
                                               const bloom_filter_bloom_filter_state *state,
                                               udf_string *result, bool *has_result);
udf_status bloom_filter_bloom_filter_serialize(udf_context *cx,
                                               const bloom_filter_bloom_filter_state *state,
                                               udf_string *bytes);
udf_status bloom_filter_bloom_filter_deserialize(udf_context *cx,
                                                 bloom_filter_bloom_filter_state *state,
                                                 udf_str bytes);
void bloom_filter_bloom_filter_free(udf_context *cx, bloom_filter_bloom_filter_state *state);

// struct<all: struct<hashes: int, words: array<bigint>>?>
typedef struct bloom_filter_bloom_union_state {
  bloom_filter_bloom all;
  bool has_all;
} bloom_filter_bloom_union_state;

// udaf bloom_union(stored: binary) -> binary?
// One filter from stored ones of the same capacity.
udf_status bloom_filter_bloom_union_init(udf_context *cx, bloom_filter_bloom_union_state *state);
udf_status bloom_filter_bloom_union_iterate(udf_context *cx, bloom_filter_bloom_union_state *state,
                                            udf_str stored);
udf_status bloom_filter_bloom_union_merge(udf_context *cx, bloom_filter_bloom_union_state *state,
                                          const bloom_filter_bloom_union_state *other);
udf_status bloom_filter_bloom_union_terminate(udf_context *cx,
                                              const bloom_filter_bloom_union_state *state,
                                              udf_string *result, bool *has_result);
udf_status bloom_filter_bloom_union_serialize(udf_context *cx,
                                              const bloom_filter_bloom_union_state *state,
                                              udf_string *bytes);
udf_status bloom_filter_bloom_union_deserialize(udf_context *cx,
                                                bloom_filter_bloom_union_state *state,
                                                udf_str bytes);
void bloom_filter_bloom_union_free(udf_context *cx, bloom_filter_bloom_union_state *state);

// udf bloom_contains(const stored: binary, value: string) -> boolean
// False if the value is certainly not in the filter. The filter is read once, not for each row.
udf_status bloom_filter_bloom_contains(udf_context *cx, udf_str stored, udf_str value,
                                       bool *result);

// Describes all of the above, for code that can host any module.
extern const udf_module bloom_filter_module;

#ifdef __cplusplus
}
#endif
#endif
