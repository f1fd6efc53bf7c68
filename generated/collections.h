// collections.h: written by udfc from collections.udf. Do not edit.
//
// Contexts  Each thread needs a udf_context of its own. Zero it first, and in the end give it
//           to udf_context_drop. After UDF_ERROR, udf_error_text says what went wrong and where.
// Arguments They are borrowed for the length of the call. Strings must be valid UTF-8. A value
//           that may be null has a `has_` flag, and is ignored when that is false.
// Results   They are yours. Zero each before its first use; it then keeps its buffers, so later
//           calls need not allocate. Free a string with udf_string_drop, and another result with
//           udf_drop and its udf_type. A result must not overlap an argument.
// Arrays    `items` points at `size` elements, or at records where an element may be null. To
//           lend your own, leave `capacity` 0; a udf_string inside borrows in the same way.
// States    Zero one, start it with `init` and in the end call `free`. An aggregate's takes rows
//           through `iterate` and other states through `merge`, and `terminate` gives its answer
//           so far. `serialize` and `deserialize` carry it to another thread or machine.
//
// Compile the .c files in this folder, and link with -lm.
#ifndef UDFC_MODULE_collections
#define UDFC_MODULE_collections
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "collections.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// struct<values: array<boolean>>
typedef struct collections_collect_boolean_state {
  udf_array values;
} collections_collect_boolean_state;

// Describes array<boolean>, for udf_drop and its like.
extern const udf_type collections_array_boolean_type;

// udaf collect(x: boolean) -> array<boolean>
// The values of all rows, in the order that they came.
udf_status collections_collect_boolean_init(udf_context *cx,
                                            collections_collect_boolean_state *state);
udf_status collections_collect_boolean_iterate(udf_context *cx,
                                               collections_collect_boolean_state *state, bool x);
udf_status collections_collect_boolean_merge(udf_context *cx,
                                             collections_collect_boolean_state *state,
                                             const collections_collect_boolean_state *other);
udf_status collections_collect_boolean_terminate(udf_context *cx,
                                                 const collections_collect_boolean_state *state,
                                                 udf_array *result);
udf_status collections_collect_boolean_serialize(udf_context *cx,
                                                 const collections_collect_boolean_state *state,
                                                 udf_string *bytes);
udf_status collections_collect_boolean_deserialize(udf_context *cx,
                                                   collections_collect_boolean_state *state,
                                                   udf_str bytes);
void collections_collect_boolean_free(udf_context *cx, collections_collect_boolean_state *state);

// struct<values: array<tinyint>>
typedef struct collections_collect_tinyint_state {
  udf_array values;
} collections_collect_tinyint_state;

// Describes array<tinyint>, for udf_drop and its like.
extern const udf_type collections_array_tinyint_type;

// udaf collect(x: tinyint) -> array<tinyint>
// The values of all rows, in the order that they came.
udf_status collections_collect_tinyint_init(udf_context *cx,
                                            collections_collect_tinyint_state *state);
udf_status collections_collect_tinyint_iterate(udf_context *cx,
                                               collections_collect_tinyint_state *state, int8_t x);
udf_status collections_collect_tinyint_merge(udf_context *cx,
                                             collections_collect_tinyint_state *state,
                                             const collections_collect_tinyint_state *other);
udf_status collections_collect_tinyint_terminate(udf_context *cx,
                                                 const collections_collect_tinyint_state *state,
                                                 udf_array *result);
udf_status collections_collect_tinyint_serialize(udf_context *cx,
                                                 const collections_collect_tinyint_state *state,
                                                 udf_string *bytes);
udf_status collections_collect_tinyint_deserialize(udf_context *cx,
                                                   collections_collect_tinyint_state *state,
                                                   udf_str bytes);
void collections_collect_tinyint_free(udf_context *cx, collections_collect_tinyint_state *state);

// struct<values: array<smallint>>
typedef struct collections_collect_smallint_state {
  udf_array values;
} collections_collect_smallint_state;

// Describes array<smallint>, for udf_drop and its like.
extern const udf_type collections_array_smallint_type;

// udaf collect(x: smallint) -> array<smallint>
// The values of all rows, in the order that they came.
udf_status collections_collect_smallint_init(udf_context *cx,
                                             collections_collect_smallint_state *state);
udf_status collections_collect_smallint_iterate(udf_context *cx,
                                                collections_collect_smallint_state *state,
                                                int16_t x);
udf_status collections_collect_smallint_merge(udf_context *cx,
                                              collections_collect_smallint_state *state,
                                              const collections_collect_smallint_state *other);
udf_status collections_collect_smallint_terminate(udf_context *cx,
                                                  const collections_collect_smallint_state *state,
                                                  udf_array *result);
udf_status collections_collect_smallint_serialize(udf_context *cx,
                                                  const collections_collect_smallint_state *state,
                                                  udf_string *bytes);
udf_status collections_collect_smallint_deserialize(udf_context *cx,
                                                    collections_collect_smallint_state *state,
                                                    udf_str bytes);
void collections_collect_smallint_free(udf_context *cx, collections_collect_smallint_state *state);

// struct<values: array<int>>
typedef struct collections_collect_int_state {
  udf_array values;
} collections_collect_int_state;

// Describes array<int>, for udf_drop and its like.
extern const udf_type collections_array_int_type;

// udaf collect(x: int) -> array<int>
// The values of all rows, in the order that they came.
udf_status collections_collect_int_init(udf_context *cx, collections_collect_int_state *state);
udf_status collections_collect_int_iterate(udf_context *cx, collections_collect_int_state *state,
                                           int32_t x);
udf_status collections_collect_int_merge(udf_context *cx, collections_collect_int_state *state,
                                         const collections_collect_int_state *other);
udf_status collections_collect_int_terminate(udf_context *cx,
                                             const collections_collect_int_state *state,
                                             udf_array *result);
udf_status collections_collect_int_serialize(udf_context *cx,
                                             const collections_collect_int_state *state,
                                             udf_string *bytes);
udf_status collections_collect_int_deserialize(udf_context *cx,
                                               collections_collect_int_state *state, udf_str bytes);
void collections_collect_int_free(udf_context *cx, collections_collect_int_state *state);

// struct<values: array<bigint>>
typedef struct collections_collect_bigint_state {
  udf_array values;
} collections_collect_bigint_state;

// Describes array<bigint>, for udf_drop and its like.
extern const udf_type collections_array_bigint_type;

// udaf collect(x: bigint) -> array<bigint>
// The values of all rows, in the order that they came.
udf_status collections_collect_bigint_init(udf_context *cx,
                                           collections_collect_bigint_state *state);
udf_status collections_collect_bigint_iterate(udf_context *cx,
                                              collections_collect_bigint_state *state, int64_t x);
udf_status collections_collect_bigint_merge(udf_context *cx,
                                            collections_collect_bigint_state *state,
                                            const collections_collect_bigint_state *other);
udf_status collections_collect_bigint_terminate(udf_context *cx,
                                                const collections_collect_bigint_state *state,
                                                udf_array *result);
udf_status collections_collect_bigint_serialize(udf_context *cx,
                                                const collections_collect_bigint_state *state,
                                                udf_string *bytes);
udf_status collections_collect_bigint_deserialize(udf_context *cx,
                                                  collections_collect_bigint_state *state,
                                                  udf_str bytes);
void collections_collect_bigint_free(udf_context *cx, collections_collect_bigint_state *state);

// struct<values: array<float>>
typedef struct collections_collect_float_state {
  udf_array values;
} collections_collect_float_state;

// Describes array<float>, for udf_drop and its like.
extern const udf_type collections_array_float_type;

// udaf collect(x: float) -> array<float>
// The values of all rows, in the order that they came.
udf_status collections_collect_float_init(udf_context *cx, collections_collect_float_state *state);
udf_status collections_collect_float_iterate(udf_context *cx,
                                             collections_collect_float_state *state, float x);
udf_status collections_collect_float_merge(udf_context *cx, collections_collect_float_state *state,
                                           const collections_collect_float_state *other);
udf_status collections_collect_float_terminate(udf_context *cx,
                                               const collections_collect_float_state *state,
                                               udf_array *result);
udf_status collections_collect_float_serialize(udf_context *cx,
                                               const collections_collect_float_state *state,
                                               udf_string *bytes);
udf_status collections_collect_float_deserialize(udf_context *cx,
                                                 collections_collect_float_state *state,
                                                 udf_str bytes);
void collections_collect_float_free(udf_context *cx, collections_collect_float_state *state);

// struct<values: array<double>>
typedef struct collections_collect_double_state {
  udf_array values;
} collections_collect_double_state;

// Describes array<double>, for udf_drop and its like.
extern const udf_type collections_array_double_type;

// udaf collect(x: double) -> array<double>
// The values of all rows, in the order that they came.
udf_status collections_collect_double_init(udf_context *cx,
                                           collections_collect_double_state *state);
udf_status collections_collect_double_iterate(udf_context *cx,
                                              collections_collect_double_state *state, double x);
udf_status collections_collect_double_merge(udf_context *cx,
                                            collections_collect_double_state *state,
                                            const collections_collect_double_state *other);
udf_status collections_collect_double_terminate(udf_context *cx,
                                                const collections_collect_double_state *state,
                                                udf_array *result);
udf_status collections_collect_double_serialize(udf_context *cx,
                                                const collections_collect_double_state *state,
                                                udf_string *bytes);
udf_status collections_collect_double_deserialize(udf_context *cx,
                                                  collections_collect_double_state *state,
                                                  udf_str bytes);
void collections_collect_double_free(udf_context *cx, collections_collect_double_state *state);

// struct<values: array<date>>
typedef struct collections_collect_date_state {
  udf_array values;
} collections_collect_date_state;

// Describes array<date>, for udf_drop and its like.
extern const udf_type collections_array_date_type;

// udaf collect(x: date) -> array<date>
// The values of all rows, in the order that they came.
udf_status collections_collect_date_init(udf_context *cx, collections_collect_date_state *state);
udf_status collections_collect_date_iterate(udf_context *cx, collections_collect_date_state *state,
                                            int32_t x);
udf_status collections_collect_date_merge(udf_context *cx, collections_collect_date_state *state,
                                          const collections_collect_date_state *other);
udf_status collections_collect_date_terminate(udf_context *cx,
                                              const collections_collect_date_state *state,
                                              udf_array *result);
udf_status collections_collect_date_serialize(udf_context *cx,
                                              const collections_collect_date_state *state,
                                              udf_string *bytes);
udf_status collections_collect_date_deserialize(udf_context *cx,
                                                collections_collect_date_state *state,
                                                udf_str bytes);
void collections_collect_date_free(udf_context *cx, collections_collect_date_state *state);

// struct<values: array<timestamp>>
typedef struct collections_collect_timestamp_state {
  udf_array values;
} collections_collect_timestamp_state;

// Describes array<timestamp>, for udf_drop and its like.
extern const udf_type collections_array_timestamp_type;

// udaf collect(x: timestamp) -> array<timestamp>
// The values of all rows, in the order that they came.
udf_status collections_collect_timestamp_init(udf_context *cx,
                                              collections_collect_timestamp_state *state);
udf_status collections_collect_timestamp_iterate(udf_context *cx,
                                                 collections_collect_timestamp_state *state,
                                                 int64_t x);
udf_status collections_collect_timestamp_merge(udf_context *cx,
                                               collections_collect_timestamp_state *state,
                                               const collections_collect_timestamp_state *other);
udf_status collections_collect_timestamp_terminate(udf_context *cx,
                                                   const collections_collect_timestamp_state *state,
                                                   udf_array *result);
udf_status collections_collect_timestamp_serialize(udf_context *cx,
                                                   const collections_collect_timestamp_state *state,
                                                   udf_string *bytes);
udf_status collections_collect_timestamp_deserialize(udf_context *cx,
                                                     collections_collect_timestamp_state *state,
                                                     udf_str bytes);
void collections_collect_timestamp_free(udf_context *cx,
                                        collections_collect_timestamp_state *state);

// struct<values: array<string>>
typedef struct collections_collect_string_state {
  udf_array values;
} collections_collect_string_state;

// Describes array<string>, for udf_drop and its like.
extern const udf_type collections_array_string_type;

// udaf collect(x: string) -> array<string>
// The values of all rows, in the order that they came.
udf_status collections_collect_string_init(udf_context *cx,
                                           collections_collect_string_state *state);
udf_status collections_collect_string_iterate(udf_context *cx,
                                              collections_collect_string_state *state, udf_str x);
udf_status collections_collect_string_merge(udf_context *cx,
                                            collections_collect_string_state *state,
                                            const collections_collect_string_state *other);
udf_status collections_collect_string_terminate(udf_context *cx,
                                                const collections_collect_string_state *state,
                                                udf_array *result);
udf_status collections_collect_string_serialize(udf_context *cx,
                                                const collections_collect_string_state *state,
                                                udf_string *bytes);
udf_status collections_collect_string_deserialize(udf_context *cx,
                                                  collections_collect_string_state *state,
                                                  udf_str bytes);
void collections_collect_string_free(udf_context *cx, collections_collect_string_state *state);

// struct<values: array<binary>>
typedef struct collections_collect_binary_state {
  udf_array values;
} collections_collect_binary_state;

// Describes array<binary>, for udf_drop and its like.
extern const udf_type collections_array_binary_type;

// udaf collect(x: binary) -> array<binary>
// The values of all rows, in the order that they came.
udf_status collections_collect_binary_init(udf_context *cx,
                                           collections_collect_binary_state *state);
udf_status collections_collect_binary_iterate(udf_context *cx,
                                              collections_collect_binary_state *state, udf_str x);
udf_status collections_collect_binary_merge(udf_context *cx,
                                            collections_collect_binary_state *state,
                                            const collections_collect_binary_state *other);
udf_status collections_collect_binary_terminate(udf_context *cx,
                                                const collections_collect_binary_state *state,
                                                udf_array *result);
udf_status collections_collect_binary_serialize(udf_context *cx,
                                                const collections_collect_binary_state *state,
                                                udf_string *bytes);
udf_status collections_collect_binary_deserialize(udf_context *cx,
                                                  collections_collect_binary_state *state,
                                                  udf_str bytes);
void collections_collect_binary_free(udf_context *cx, collections_collect_binary_state *state);

// udaf collect<T>(x: T) -> array<T>
// The values of all rows, in the order that they came.
// Its types come from each call, so it is reached only through the module.

// udaf collect<K, V>(key: K, value: V?) -> map<K, V?>
// A map of the rows' keys and values. Of two rows with one key, the later wins.
// Its types come from each call, so it is reached only through the module.

// udaf collect_max<K: ordered, V: ordered>(key: K, value: V, const n: int = 20) -> map<K, V>?
// The `n` keys that had the largest values, each with its largest; null over no rows. A tie goes to
// the larger key.
// Its types come from each call, so it is reached only through the module.

// A record of array<boolean?>
typedef struct collections_optional_boolean {
  bool value;
  bool has_value;
} collections_optional_boolean;

// Describes array<boolean?>, for udf_drop and its like.
extern const udf_type collections_array_boolean_type_2;

// A record of array<array<boolean?>?>
typedef struct collections_optional_array_boolean {
  udf_array value;
  bool has_value;
} collections_optional_array_boolean;

// Describes array<array<boolean?>?>, for udf_drop and its like.
extern const udf_type collections_array_array_boolean_type;

// udf combine(arrays: array<boolean?>?...) -> array<boolean?>
// The elements of all the arrays, one after another.
udf_status collections_combine_array_array_boolean(udf_context *cx, const udf_array *arrays,
                                                   udf_array *result);

// A record of array<tinyint?>
typedef struct collections_optional_tinyint {
  int8_t value;
  bool has_value;
} collections_optional_tinyint;

// Describes array<tinyint?>, for udf_drop and its like.
extern const udf_type collections_array_tinyint_type_2;

// A record of array<array<tinyint?>?>
typedef struct collections_optional_array_tinyint {
  udf_array value;
  bool has_value;
} collections_optional_array_tinyint;

// Describes array<array<tinyint?>?>, for udf_drop and its like.
extern const udf_type collections_array_array_tinyint_type;

// udf combine(arrays: array<tinyint?>?...) -> array<tinyint?>
// The elements of all the arrays, one after another.
udf_status collections_combine_array_array_tinyint(udf_context *cx, const udf_array *arrays,
                                                   udf_array *result);

// A record of array<smallint?>
typedef struct collections_optional_smallint {
  int16_t value;
  bool has_value;
} collections_optional_smallint;

// Describes array<smallint?>, for udf_drop and its like.
extern const udf_type collections_array_smallint_type_2;

// A record of array<array<smallint?>?>
typedef struct collections_optional_array_smallint {
  udf_array value;
  bool has_value;
} collections_optional_array_smallint;

// Describes array<array<smallint?>?>, for udf_drop and its like.
extern const udf_type collections_array_array_smallint_type;

// udf combine(arrays: array<smallint?>?...) -> array<smallint?>
// The elements of all the arrays, one after another.
udf_status collections_combine_array_array_smallint(udf_context *cx, const udf_array *arrays,
                                                    udf_array *result);

// A record of array<int?>
typedef struct collections_optional_int {
  int32_t value;
  bool has_value;
} collections_optional_int;

// Describes array<int?>, for udf_drop and its like.
extern const udf_type collections_array_int_type_2;

// A record of array<array<int?>?>
typedef struct collections_optional_array_int {
  udf_array value;
  bool has_value;
} collections_optional_array_int;

// Describes array<array<int?>?>, for udf_drop and its like.
extern const udf_type collections_array_array_int_type;

// udf combine(arrays: array<int?>?...) -> array<int?>
// The elements of all the arrays, one after another.
udf_status collections_combine_array_array_int(udf_context *cx, const udf_array *arrays,
                                               udf_array *result);

// A record of array<bigint?>
typedef struct collections_optional_bigint {
  int64_t value;
  bool has_value;
} collections_optional_bigint;

// Describes array<bigint?>, for udf_drop and its like.
extern const udf_type collections_array_bigint_type_2;

// A record of array<array<bigint?>?>
typedef struct collections_optional_array_bigint {
  udf_array value;
  bool has_value;
} collections_optional_array_bigint;

// Describes array<array<bigint?>?>, for udf_drop and its like.
extern const udf_type collections_array_array_bigint_type;

// udf combine(arrays: array<bigint?>?...) -> array<bigint?>
// The elements of all the arrays, one after another.
udf_status collections_combine_array_array_bigint(udf_context *cx, const udf_array *arrays,
                                                  udf_array *result);

// A record of array<float?>
typedef struct collections_optional_float {
  float value;
  bool has_value;
} collections_optional_float;

// Describes array<float?>, for udf_drop and its like.
extern const udf_type collections_array_float_type_2;

// A record of array<array<float?>?>
typedef struct collections_optional_array_float {
  udf_array value;
  bool has_value;
} collections_optional_array_float;

// Describes array<array<float?>?>, for udf_drop and its like.
extern const udf_type collections_array_array_float_type;

// udf combine(arrays: array<float?>?...) -> array<float?>
// The elements of all the arrays, one after another.
udf_status collections_combine_array_array_float(udf_context *cx, const udf_array *arrays,
                                                 udf_array *result);

// A record of array<double?>
typedef struct collections_optional_double {
  double value;
  bool has_value;
} collections_optional_double;

// Describes array<double?>, for udf_drop and its like.
extern const udf_type collections_array_double_type_2;

// A record of array<array<double?>?>
typedef struct collections_optional_array_double {
  udf_array value;
  bool has_value;
} collections_optional_array_double;

// Describes array<array<double?>?>, for udf_drop and its like.
extern const udf_type collections_array_array_double_type;

// udf combine(arrays: array<double?>?...) -> array<double?>
// The elements of all the arrays, one after another.
udf_status collections_combine_array_array_double(udf_context *cx, const udf_array *arrays,
                                                  udf_array *result);

// A record of array<date?>
typedef struct collections_optional_date {
  int32_t value;
  bool has_value;
} collections_optional_date;

// Describes array<date?>, for udf_drop and its like.
extern const udf_type collections_array_date_type_2;

// A record of array<array<date?>?>
typedef struct collections_optional_array_date {
  udf_array value;
  bool has_value;
} collections_optional_array_date;

// Describes array<array<date?>?>, for udf_drop and its like.
extern const udf_type collections_array_array_date_type;

// udf combine(arrays: array<date?>?...) -> array<date?>
// The elements of all the arrays, one after another.
udf_status collections_combine_array_array_date(udf_context *cx, const udf_array *arrays,
                                                udf_array *result);

// A record of array<timestamp?>
typedef struct collections_optional_timestamp {
  int64_t value;
  bool has_value;
} collections_optional_timestamp;

// Describes array<timestamp?>, for udf_drop and its like.
extern const udf_type collections_array_timestamp_type_2;

// A record of array<array<timestamp?>?>
typedef struct collections_optional_array_timestamp {
  udf_array value;
  bool has_value;
} collections_optional_array_timestamp;

// Describes array<array<timestamp?>?>, for udf_drop and its like.
extern const udf_type collections_array_array_timestamp_type;

// udf combine(arrays: array<timestamp?>?...) -> array<timestamp?>
// The elements of all the arrays, one after another.
udf_status collections_combine_array_array_timestamp(udf_context *cx, const udf_array *arrays,
                                                     udf_array *result);

// A record of array<string?>
typedef struct collections_optional_string {
  udf_string value;
  bool has_value;
} collections_optional_string;

// Describes array<string?>, for udf_drop and its like.
extern const udf_type collections_array_string_type_2;

// A record of array<array<string?>?>
typedef struct collections_optional_array_string {
  udf_array value;
  bool has_value;
} collections_optional_array_string;

// Describes array<array<string?>?>, for udf_drop and its like.
extern const udf_type collections_array_array_string_type;

// udf combine(arrays: array<string?>?...) -> array<string?>
// The elements of all the arrays, one after another.
udf_status collections_combine_array_array_string(udf_context *cx, const udf_array *arrays,
                                                  udf_array *result);

// A record of array<binary?>
typedef struct collections_optional_binary {
  udf_string value;
  bool has_value;
} collections_optional_binary;

// Describes array<binary?>, for udf_drop and its like.
extern const udf_type collections_array_binary_type_2;

// A record of array<array<binary?>?>
typedef struct collections_optional_array_binary {
  udf_array value;
  bool has_value;
} collections_optional_array_binary;

// Describes array<array<binary?>?>, for udf_drop and its like.
extern const udf_type collections_array_array_binary_type;

// udf combine(arrays: array<binary?>?...) -> array<binary?>
// The elements of all the arrays, one after another.
udf_status collections_combine_array_array_binary(udf_context *cx, const udf_array *arrays,
                                                  udf_array *result);

// udf combine<E?>(arrays: array<E>?...) -> array<E>
// The elements of all the arrays, one after another.
// Its types come from each call, so it is reached only through the module.

// udf combine<K, V?>(maps: map<K, V>?...) -> map<K, V>
// The entries of all the maps. Of two with one key, the later wins.
// Its types come from each call, so it is reached only through the module.

// struct<elem1: boolean?, elem2: boolean?>
typedef struct collections_elem1_elem2 {
  bool elem1;
  bool has_elem1;
  bool elem2;
  bool has_elem2;
} collections_elem1_elem2;

// Describes struct<elem1: boolean?, elem2: boolean?>, for udf_drop and its like.
extern const udf_type collections_elem1_elem2_type;

// Describes array<struct<elem1: boolean?, elem2: boolean?>>, for udf_drop and its like.
extern const udf_type collections_array_elem1_elem2_type;

// udf unordered_pairs(xs: array<boolean?>) -> array<struct<elem1: boolean?, elem2: boolean?>>
// Each two elements once, the earlier first.
udf_status collections_unordered_pairs_array_boolean(udf_context *cx, const udf_array *xs,
                                                     udf_array *result);

// struct<elem1: tinyint?, elem2: tinyint?>
typedef struct collections_elem1_elem2_2 {
  int8_t elem1;
  bool has_elem1;
  int8_t elem2;
  bool has_elem2;
} collections_elem1_elem2_2;

// Describes struct<elem1: tinyint?, elem2: tinyint?>, for udf_drop and its like.
extern const udf_type collections_elem1_elem2_2_type;

// Describes array<struct<elem1: tinyint?, elem2: tinyint?>>, for udf_drop and its like.
extern const udf_type collections_array_elem1_elem2_type_2;

// udf unordered_pairs(xs: array<tinyint?>) -> array<struct<elem1: tinyint?, elem2: tinyint?>>
// Each two elements once, the earlier first.
udf_status collections_unordered_pairs_array_tinyint(udf_context *cx, const udf_array *xs,
                                                     udf_array *result);

// struct<elem1: smallint?, elem2: smallint?>
typedef struct collections_elem1_elem2_3 {
  int16_t elem1;
  bool has_elem1;
  int16_t elem2;
  bool has_elem2;
} collections_elem1_elem2_3;

// Describes struct<elem1: smallint?, elem2: smallint?>, for udf_drop and its like.
extern const udf_type collections_elem1_elem2_3_type;

// Describes array<struct<elem1: smallint?, elem2: smallint?>>, for udf_drop and its like.
extern const udf_type collections_array_elem1_elem2_type_3;

// udf unordered_pairs(xs: array<smallint?>) -> array<struct<elem1: smallint?, elem2: smallint?>>
// Each two elements once, the earlier first.
udf_status collections_unordered_pairs_array_smallint(udf_context *cx, const udf_array *xs,
                                                      udf_array *result);

// struct<elem1: int?, elem2: int?>
typedef struct collections_elem1_elem2_4 {
  int32_t elem1;
  bool has_elem1;
  int32_t elem2;
  bool has_elem2;
} collections_elem1_elem2_4;

// Describes struct<elem1: int?, elem2: int?>, for udf_drop and its like.
extern const udf_type collections_elem1_elem2_4_type;

// Describes array<struct<elem1: int?, elem2: int?>>, for udf_drop and its like.
extern const udf_type collections_array_elem1_elem2_type_4;

// udf unordered_pairs(xs: array<int?>) -> array<struct<elem1: int?, elem2: int?>>
// Each two elements once, the earlier first.
udf_status collections_unordered_pairs_array_int(udf_context *cx, const udf_array *xs,
                                                 udf_array *result);

// struct<elem1: bigint?, elem2: bigint?>
typedef struct collections_elem1_elem2_5 {
  int64_t elem1;
  bool has_elem1;
  int64_t elem2;
  bool has_elem2;
} collections_elem1_elem2_5;

// Describes struct<elem1: bigint?, elem2: bigint?>, for udf_drop and its like.
extern const udf_type collections_elem1_elem2_5_type;

// Describes array<struct<elem1: bigint?, elem2: bigint?>>, for udf_drop and its like.
extern const udf_type collections_array_elem1_elem2_type_5;

// udf unordered_pairs(xs: array<bigint?>) -> array<struct<elem1: bigint?, elem2: bigint?>>
// Each two elements once, the earlier first.
udf_status collections_unordered_pairs_array_bigint(udf_context *cx, const udf_array *xs,
                                                    udf_array *result);

// struct<elem1: float?, elem2: float?>
typedef struct collections_elem1_elem2_6 {
  float elem1;
  bool has_elem1;
  float elem2;
  bool has_elem2;
} collections_elem1_elem2_6;

// Describes struct<elem1: float?, elem2: float?>, for udf_drop and its like.
extern const udf_type collections_elem1_elem2_6_type;

// Describes array<struct<elem1: float?, elem2: float?>>, for udf_drop and its like.
extern const udf_type collections_array_elem1_elem2_type_6;

// udf unordered_pairs(xs: array<float?>) -> array<struct<elem1: float?, elem2: float?>>
// Each two elements once, the earlier first.
udf_status collections_unordered_pairs_array_float(udf_context *cx, const udf_array *xs,
                                                   udf_array *result);

// struct<elem1: double?, elem2: double?>
typedef struct collections_elem1_elem2_7 {
  double elem1;
  bool has_elem1;
  double elem2;
  bool has_elem2;
} collections_elem1_elem2_7;

// Describes struct<elem1: double?, elem2: double?>, for udf_drop and its like.
extern const udf_type collections_elem1_elem2_7_type;

// Describes array<struct<elem1: double?, elem2: double?>>, for udf_drop and its like.
extern const udf_type collections_array_elem1_elem2_type_7;

// udf unordered_pairs(xs: array<double?>) -> array<struct<elem1: double?, elem2: double?>>
// Each two elements once, the earlier first.
udf_status collections_unordered_pairs_array_double(udf_context *cx, const udf_array *xs,
                                                    udf_array *result);

// struct<elem1: date?, elem2: date?>
typedef struct collections_elem1_elem2_8 {
  int32_t elem1;
  bool has_elem1;
  int32_t elem2;
  bool has_elem2;
} collections_elem1_elem2_8;

// Describes struct<elem1: date?, elem2: date?>, for udf_drop and its like.
extern const udf_type collections_elem1_elem2_8_type;

// Describes array<struct<elem1: date?, elem2: date?>>, for udf_drop and its like.
extern const udf_type collections_array_elem1_elem2_type_8;

// udf unordered_pairs(xs: array<date?>) -> array<struct<elem1: date?, elem2: date?>>
// Each two elements once, the earlier first.
udf_status collections_unordered_pairs_array_date(udf_context *cx, const udf_array *xs,
                                                  udf_array *result);

// struct<elem1: timestamp?, elem2: timestamp?>
typedef struct collections_elem1_elem2_9 {
  int64_t elem1;
  bool has_elem1;
  int64_t elem2;
  bool has_elem2;
} collections_elem1_elem2_9;

// Describes struct<elem1: timestamp?, elem2: timestamp?>, for udf_drop and its like.
extern const udf_type collections_elem1_elem2_9_type;

// Describes array<struct<elem1: timestamp?, elem2: timestamp?>>, for udf_drop and its like.
extern const udf_type collections_array_elem1_elem2_type_9;

// udf unordered_pairs(xs: array<timestamp?>) -> array<struct<elem1: timestamp?, elem2: timestamp?>>
// Each two elements once, the earlier first.
udf_status collections_unordered_pairs_array_timestamp(udf_context *cx, const udf_array *xs,
                                                       udf_array *result);

// struct<elem1: string?, elem2: string?>
typedef struct collections_elem1_elem2_10 {
  udf_string elem1;
  bool has_elem1;
  udf_string elem2;
  bool has_elem2;
} collections_elem1_elem2_10;

// Describes struct<elem1: string?, elem2: string?>, for udf_drop and its like.
extern const udf_type collections_elem1_elem2_10_type;

// Describes array<struct<elem1: string?, elem2: string?>>, for udf_drop and its like.
extern const udf_type collections_array_elem1_elem2_type_10;

// udf unordered_pairs(xs: array<string?>) -> array<struct<elem1: string?, elem2: string?>>
// Each two elements once, the earlier first.
udf_status collections_unordered_pairs_array_string(udf_context *cx, const udf_array *xs,
                                                    udf_array *result);

// struct<elem1: binary?, elem2: binary?>
typedef struct collections_elem1_elem2_11 {
  udf_string elem1;
  bool has_elem1;
  udf_string elem2;
  bool has_elem2;
} collections_elem1_elem2_11;

// Describes struct<elem1: binary?, elem2: binary?>, for udf_drop and its like.
extern const udf_type collections_elem1_elem2_11_type;

// Describes array<struct<elem1: binary?, elem2: binary?>>, for udf_drop and its like.
extern const udf_type collections_array_elem1_elem2_type_11;

// udf unordered_pairs(xs: array<binary?>) -> array<struct<elem1: binary?, elem2: binary?>>
// Each two elements once, the earlier first.
udf_status collections_unordered_pairs_array_binary(udf_context *cx, const udf_array *xs,
                                                    udf_array *result);

// udf unordered_pairs<E?>(xs: array<E>) -> array<struct<elem1: E, elem2: E>>
// Each two elements once, the earlier first.
// Its types come from each call, so it is reached only through the module.

// udf as_json(value: boolean) -> string
// Any value as JSON.
udf_status collections_as_json_boolean(udf_context *cx, bool value, udf_string *result);

// udf as_json(value: tinyint) -> string
// Any value as JSON.
udf_status collections_as_json_tinyint(udf_context *cx, int8_t value, udf_string *result);

// udf as_json(value: smallint) -> string
// Any value as JSON.
udf_status collections_as_json_smallint(udf_context *cx, int16_t value, udf_string *result);

// udf as_json(value: int) -> string
// Any value as JSON.
udf_status collections_as_json_int(udf_context *cx, int32_t value, udf_string *result);

// udf as_json(value: bigint) -> string
// Any value as JSON.
udf_status collections_as_json_bigint(udf_context *cx, int64_t value, udf_string *result);

// udf as_json(value: float) -> string
// Any value as JSON.
udf_status collections_as_json_float(udf_context *cx, float value, udf_string *result);

// udf as_json(value: double) -> string
// Any value as JSON.
udf_status collections_as_json_double(udf_context *cx, double value, udf_string *result);

// udf as_json(value: date) -> string
// Any value as JSON.
udf_status collections_as_json_date(udf_context *cx, int32_t value, udf_string *result);

// udf as_json(value: timestamp) -> string
// Any value as JSON.
udf_status collections_as_json_timestamp(udf_context *cx, int64_t value, udf_string *result);

// udf as_json(value: string) -> string
// Any value as JSON.
udf_status collections_as_json_string(udf_context *cx, udf_str value, udf_string *result);

// udf as_json(value: binary) -> string
// Any value as JSON.
udf_status collections_as_json_binary(udf_context *cx, udf_str value, udf_string *result);

// udf as_json(value: any) -> string
// Any value as JSON.
// Its types come from each call, so it is reached only through the module.

// udf parse_json<T>(json: string, const schema: type T) -> T?
// JSON as the type that `schema` spells, such as 'id bigint, tags array<string>'.
// Its types come from each call, so it is reached only through the module.

// Describes all of the above, for code that can host any module.
extern const udf_module collections_module;

#ifdef __cplusplus
}
#endif
#endif
