// udf_source.h: the raw bytes of a file or a pipe.
// A pipe's first bytes are kept, so that it too can be read again for as long as they fit.
#ifndef UDF_SOURCE_H
#define UDF_SOURCE_H
#include "udf_file_format.h"

// Where in the input something is. Line 0 is the file as a whole, and a NULL path is nowhere.
typedef struct udf_place {
  const char *path;
  int64_t line;
} udf_place;

typedef struct udf_source {
  const char *name; // Its path, or "stdin".
  bool regular;     // Any part can be read at any time.
  uint64_t size;    // Of a regular file, when it was first seen.
  int descriptor;   // Of a pipe or of standard input. A named file is opened by each reader.

  udf_compression compression;
  const char *encoding; // NULL for UTF-8.
  bool lays_out_json;   // From `json_start` on; see udf_json_rows.h.
  uint64_t json_start;

  udf_string kept;
  bool keep_all; // Otherwise `kept` does not grow.
  bool spent;    // Bytes have been read that were not kept.
  bool ended;
} udf_source;

// A NULL path stands for standard input.
UDF_MUST_USE udf_status udf_source_open(udf_context *cx, udf_source *source, const char *path);
void udf_source_close(udf_context *cx, udf_source *source);

// From now on a pipe keeps only its first `size` bytes, and allocates nothing more.
UDF_MUST_USE udf_status udf_source_keep(udf_context *cx, udf_source *source, size_t size);

// Whether reading can start at any row.
static inline bool udf_source_is_plain(const udf_source *source) {
  return source->regular && source->compression == UDF_UNCOMPRESSED && !source->encoding &&
         !source->lays_out_json;
}

// One reader's place in a source.
typedef struct udf_source_cursor {
  udf_source *source;
  int descriptor;
  uint64_t offset;
} udf_source_cursor;

UDF_MUST_USE udf_status udf_source_start(udf_context *cx, udf_source_cursor *cursor,
                                         udf_source *source, uint64_t offset);
void udf_source_stop(udf_source_cursor *cursor);

// Waits for at least one byte, and gives none only at the end. The wait can be cancelled.
UDF_MUST_USE udf_status udf_source_read(udf_context *cx, udf_source_cursor *cursor, char *to,
                                        size_t room, size_t *got);

// Whether a read would have its answer within this time.
bool udf_source_is_ready(const udf_source_cursor *cursor, double seconds);

#endif
