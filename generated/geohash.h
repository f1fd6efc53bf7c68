// geohash.h: written by udfc from geohash.udf. Do not edit.
//
// Contexts  Each thread needs a udf_context of its own. Zero it first, and in the end give it
//           to udf_context_drop. After UDF_ERROR, udf_error_text says what went wrong and where.
// Arguments They are borrowed for the length of the call. Strings must be valid UTF-8. A value
//           that may be null has a `has_` flag, and is ignored when that is false.
// Results   They are yours. Zero each before its first use; it then keeps its buffers, so later
//           calls need not allocate. Free a string with udf_string_drop, and another result with
//           udf_drop and its udf_type. A result must not overlap an argument.
//
// Compile the .c files in this folder, and link with -lm.
#ifndef UDFC_MODULE_geohash
#define UDFC_MODULE_geohash
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "geohash.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// udf geohash(lat: double, lon: double, digits: int = 12) -> string
// The geohash of the cell that holds a point. Its bits halve the longitude and latitude in turn.
udf_status geohash_geohash(udf_context *cx, double lat, double lon, int32_t digits,
                           udf_string *result);

// struct<lat: double, lon: double>
typedef struct geohash_lat_lon {
  double lat;
  double lon;
} geohash_lat_lon;

// Describes struct<lat: double, lon: double>, for udf_drop and its like.
extern const udf_type geohash_lat_lon_type;

// udf geohash_centre(hash: string) -> struct<lat: double, lon: double>
// The centre of a geohash's cell.
udf_status geohash_geohash_centre(udf_context *cx, udf_str hash, geohash_lat_lon *result);

// Describes all of the above, for code that can host any module.
extern const udf_module geohash_module;

#ifdef __cplusplus
}
#endif
#endif
