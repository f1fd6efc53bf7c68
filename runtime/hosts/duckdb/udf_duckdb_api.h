// udf_duckdb_api.h: the part of DuckDB's stable C API, version 1.2.0, that the adapter uses.
//
// DuckDB hands an extension an array of function pointers whose order never changes, so building
// one needs neither DuckDB's headers nor its library.
#ifndef UDF_DUCKDB_API_H
#define UDF_DUCKDB_API_H
#include "udf.h"

#define UDF_DUCKDB_API_VERSION "v1.2.0"

typedef struct duck_database *duck_database;
typedef struct duck_connection *duck_connection;
typedef struct duck_type *duck_type;
typedef struct duck_chunk *duck_chunk;
typedef struct duck_vector *duck_vector;
typedef struct duck_function *duck_function;
typedef struct duck_set *duck_set; // A function's overloads.
typedef struct duck_info *duck_info;

typedef struct duck_access {
  void (*set_error)(duck_info, const char *);
  duck_database *(*get_database)(duck_info);
  const void *(*get_api)(duck_info, const char *version);
} duck_access;

enum { DUCK_INLINE_SIZE = 12 };

// Short text lies in the value itself, padded with zeros.
typedef union duck_string {
  struct {
    uint32_t size;
    char bytes[DUCK_INLINE_SIZE];
  } inlined;
  struct {
    uint32_t size;
    char prefix[4];
    const char *data;
  } outside;
} duck_string;

// One row of a list or a map: a run of the child vector.
typedef struct duck_list {
  uint64_t offset, size;
} duck_list;

typedef void duck_scalar_callback(duck_info, duck_chunk, duck_vector result);
typedef uint64_t duck_size_callback(duck_info);
typedef void duck_init_callback(duck_info, void *state);
typedef void duck_update_callback(duck_info, duck_chunk, void **states);
typedef void duck_combine_callback(duck_info, void **sources, void **targets, uint64_t count);
typedef void duck_finalize_callback(duck_info, void **states, duck_vector result, uint64_t count,
                                    uint64_t first_row);
typedef void duck_destroy_callback(void **states, uint64_t count);
typedef void duck_free_callback(void *);

// Each function's place in the array, and its name in duckdb.h less the prefix. An int result is
// 0 for success.
// clang-format off
#define UDF_DUCKDB_FUNCTIONS(X)                                                                    \
  X(3, int, connect, (duck_database, duck_connection *))                                           \
  X(6, void, disconnect, (duck_connection *))                                                      \
  X(7, const char *, library_version, (void))                                                      \
  X(25, void, free, (void *))                                                                      \
  X(156, duck_type, create_logical_type, (int id))                                                 \
  X(159, duck_type, create_list_type, (duck_type))                                                 \
  X(161, duck_type, create_map_type, (duck_type key, duck_type value))                             \
  X(163, duck_type, create_struct_type, (duck_type *, const char **names, uint64_t count))         \
  X(165, duck_type, create_decimal_type, (uint8_t precision, uint8_t scale))                       \
  X(166, int, get_type_id, (duck_type))                                                            \
  X(167, uint8_t, decimal_width, (duck_type))                                                      \
  X(168, uint8_t, decimal_scale, (duck_type))                                                      \
  X(170, int, enum_internal_type, (duck_type))                                                     \
  X(171, uint32_t, enum_dictionary_size, (duck_type))                                              \
  X(172, char *, enum_dictionary_value, (duck_type, uint64_t))                                     \
  X(173, duck_type, list_type_child_type, (duck_type))                                             \
  X(174, duck_type, array_type_child_type, (duck_type))                                            \
  X(175, uint64_t, array_type_array_size, (duck_type))                                             \
  X(176, duck_type, map_type_key_type, (duck_type))                                                \
  X(177, duck_type, map_type_value_type, (duck_type))                                              \
  X(178, uint64_t, struct_type_child_count, (duck_type))                                           \
  X(179, char *, struct_type_child_name, (duck_type, uint64_t))                                    \
  X(180, duck_type, struct_type_child_type, (duck_type, uint64_t))                                 \
  X(184, void, destroy_logical_type, (duck_type *))                                                \
  X(189, uint64_t, data_chunk_get_column_count, (duck_chunk))                                      \
  X(190, duck_vector, data_chunk_get_vector, (duck_chunk, uint64_t column))                        \
  X(191, uint64_t, data_chunk_get_size, (duck_chunk))                                              \
  X(193, duck_type, vector_get_column_type, (duck_vector))                                         \
  X(194, void *, vector_get_data, (duck_vector))                                                   \
  X(195, uint64_t *, vector_get_validity, (duck_vector))                                           \
  X(196, void, vector_ensure_validity_writable, (duck_vector))                                     \
  X(198, void, vector_assign_string_element_len, (duck_vector, uint64_t, const char *, uint64_t))  \
  X(199, duck_vector, list_vector_get_child, (duck_vector))                                        \
  X(200, uint64_t, list_vector_get_size, (duck_vector))                                            \
  X(201, int, list_vector_set_size, (duck_vector, uint64_t))                                       \
  X(202, int, list_vector_reserve, (duck_vector, uint64_t))                                        \
  X(203, duck_vector, struct_vector_get_child, (duck_vector, uint64_t field))                      \
  X(204, duck_vector, array_vector_get_child, (duck_vector))                                       \
  X(209, duck_function, create_scalar_function, (void))                                            \
  X(210, void, destroy_scalar_function, (duck_function *))                                         \
  X(211, void, scalar_function_set_name, (duck_function, const char *))                            \
  X(212, void, scalar_function_set_varargs, (duck_function, duck_type))                            \
  X(213, void, scalar_function_set_special_handling, (duck_function))                              \
  X(214, void, scalar_function_set_volatile, (duck_function))                                      \
  X(215, void, scalar_function_add_parameter, (duck_function, duck_type))                          \
  X(216, void, scalar_function_set_return_type, (duck_function, duck_type))                        \
  X(217, void, scalar_function_set_extra_info, (duck_function, void *, duck_free_callback *))      \
  X(218, void, scalar_function_set_function, (duck_function, duck_scalar_callback *))              \
  X(219, int, register_scalar_function, (duck_connection, duck_function))                          \
  X(220, void *, scalar_function_get_extra_info, (duck_info))                                      \
  X(221, void, scalar_function_set_error, (duck_info, const char *))                               \
  X(222, duck_set, create_scalar_function_set, (const char *name))                                 \
  X(223, void, destroy_scalar_function_set, (duck_set *))                                          \
  X(224, int, add_scalar_function_to_set, (duck_set, duck_function))                               \
  X(225, int, register_scalar_function_set, (duck_connection, duck_set))                           \
  X(226, duck_function, create_aggregate_function, (void))                                         \
  X(227, void, destroy_aggregate_function, (duck_function *))                                      \
  X(228, void, aggregate_function_set_name, (duck_function, const char *))                         \
  X(229, void, aggregate_function_add_parameter, (duck_function, duck_type))                       \
  X(230, void, aggregate_function_set_return_type, (duck_function, duck_type))                     \
  X(231, void, aggregate_function_set_functions,                                                   \
    (duck_function, duck_size_callback *, duck_init_callback *, duck_update_callback *,            \
     duck_combine_callback *, duck_finalize_callback *))                                           \
  X(232, void, aggregate_function_set_destructor, (duck_function, duck_destroy_callback *))        \
  X(234, void, aggregate_function_set_special_handling, (duck_function))                           \
  X(235, void, aggregate_function_set_extra_info, (duck_function, void *, duck_free_callback *))   \
  X(236, void *, aggregate_function_get_extra_info, (duck_info))                                   \
  X(237, void, aggregate_function_set_error, (duck_info, const char *))                            \
  X(238, duck_set, create_aggregate_function_set, (const char *name))                              \
  X(239, void, destroy_aggregate_function_set, (duck_set *))                                       \
  X(240, int, add_aggregate_function_to_set, (duck_set, duck_function))                            \
  X(241, int, register_aggregate_function_set, (duck_connection, duck_set))
// clang-format on

#define UDF_DUCKDB_MEMBER(place, result, name, parameters) result(*name) parameters;
typedef struct udf_duckdb_api {
  UDF_DUCKDB_FUNCTIONS(UDF_DUCKDB_MEMBER)
} udf_duckdb_api;

// A global, because a callback needs the API to reach anything else. Only loading writes it.
extern udf_duckdb_api udf_duck;

// False if this DuckDB does not offer the API, which it has then reported itself.
bool udf_duckdb_load_api(duck_info info, const duck_access *access);

#endif
