// value_types.h: descriptions of C values, written out as the compiler would generate them.
#ifndef UDFC_VALUE_TYPES_H
#define UDFC_VALUE_TYPES_H
#include "udf.h"

#define FIELD(record, member, type)                                                                \
  { #member, type, offsetof(record, member), 0 }
#define NULLABLE_FIELD(record, member, type)                                                       \
  { #member, type, offsetof(record, member), offsetof(record, has_##member) }

#define CONTAINER_TYPE(kind, name, c_type, record, fields)                                         \
  {                                                                                                \
    kind, name, sizeof(c_type), false, 0, 0, sizeof(record), sizeof(fields) / sizeof *(fields),    \
        fields                                                                                     \
  }
#define STRUCT_TYPE(record, fields) CONTAINER_TYPE(UDF_STRUCT, #record, record, record, fields)
#define ARRAY_TYPE(name, record, fields) CONTAINER_TYPE(UDF_ARRAY, name, udf_array, record, fields)
#define MAP_TYPE(name, record, fields) CONTAINER_TYPE(UDF_MAP, name, udf_map, record, fields)
#define DECIMAL_TYPE(precision, scale)                                                             \
  {                                                                                                \
    UDF_DECIMAL, "decimal(" #precision ", " #scale ")", sizeof(udf_decimal), true, precision,      \
        scale, 0, 0, NULL                                                                          \
  }

#endif
