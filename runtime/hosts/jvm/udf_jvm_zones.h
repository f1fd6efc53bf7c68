// udf_jvm_zones.h: a site's environments, one for each time zone that its rows have had. Only in
// Pig is there more than one, since each datetime there has a zone of its own.
#ifndef UDF_JVM_ZONES_H
#define UDF_JVM_ZONES_H
#include "udf_environment.h"
#include "udf_jvm_wire.h"

typedef struct udf_jvm_zones {
  udf_environment_settings settings;
  struct udf_jvm_zone *first, *current; // The first is the site's own.
} udf_jvm_zones;

// Reads the side files' paths and the site's own zone, and attaches `in`'s context to them.
UDF_MUST_USE udf_status udf_jvm_zones_open(udf_jvm_zones *zones, udf_wire *in, udf_types *pool,
                                           const udf_module *module);

// Reads a zone's name, and moves the context to it.
UDF_MUST_USE udf_status udf_jvm_zones_enter(udf_jvm_zones *zones, udf_wire *in, udf_types *pool);

// Moves the context back to the site's own zone.
void udf_jvm_zones_leave(udf_jvm_zones *zones, udf_context *cx);

// Comes after dropping the context, and before dropping the pool.
void udf_jvm_zones_close(udf_jvm_zones *zones);

#endif
