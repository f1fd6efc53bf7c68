// udf_source.c: reads with pread and read. With mmap, a file that shrank would raise a signal.
#include "udf_source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "udf_error.h"
#include "udf_string.h"

enum { PIPE_SIZE = 1024 * 1024 };
static const double cancel_check_seconds = 0.02;

static udf_status cannot_read(udf_context *cx) {
  return udf_fail(cx, "cannot read it: %s", strerror(errno));
}

udf_status udf_source_open(udf_context *cx, udf_source *source, const char *path) {
  *source = (udf_source){.name = path ? path : "stdin", .descriptor = -1, .keep_all = true};
  int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC) : fcntl(0, F_DUPFD_CLOEXEC, 3);
  if (descriptor < 0) return cannot_read(cx);
  // A file under /proc claims to be empty, and the shell may have read some of standard input.
  struct stat status;
  source->regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                    status.st_size > 0 && lseek(descriptor, 0, SEEK_CUR) == 0;
  if (source->regular) source->size = (uint64_t)status.st_size;
  if (source->regular && path) {
    close(descriptor);
  } else {
    source->descriptor = descriptor;
    (void)fcntl(descriptor, F_SETPIPE_SZ, PIPE_SIZE);
  }
  return UDF_OK;
}

void udf_source_close(udf_context *cx, udf_source *source) {
  if (source->descriptor >= 0) close(source->descriptor);
  source->descriptor = -1;
  udf_string_drop(cx, &source->kept);
}

udf_status udf_source_keep(udf_context *cx, udf_source *source, size_t size) {
  source->keep_all = false;
  size_t have = source->kept.text.size;
  if (source->regular || source->ended || have + 1 >= size) return UDF_OK;
  return udf_string_reserve(cx, &source->kept, size - have - 1);
}

udf_status udf_source_start(udf_context *cx, udf_source_cursor *cursor, udf_source *source,
                            uint64_t offset) {
  int descriptor = source->descriptor;
  if (descriptor < 0) descriptor = open(source->name, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return cannot_read(cx);
  *cursor = (udf_source_cursor){source, descriptor, offset};
  return UDF_OK;
}

void udf_source_stop(udf_source_cursor *cursor) {
  if (cursor->source && cursor->descriptor != cursor->source->descriptor) close(cursor->descriptor);
  cursor->source = NULL;
}

bool udf_source_is_ready(const udf_source_cursor *cursor, double seconds) {
  const udf_source *source = cursor->source;
  if (source->regular || source->ended || cursor->offset < source->kept.text.size) return true;
  struct pollfd watched = {.fd = cursor->descriptor, .events = POLLIN};
  return poll(&watched, 1, seconds > 0 ? (int)(seconds * 1000) : 0) > 0;
}

static udf_status read_file(udf_context *cx, const udf_source_cursor *cursor, char *to, size_t room,
                            size_t *got) {
  uint64_t size = cursor->source->size;
  if (cursor->offset >= size) return UDF_OK;
  if (room > size - cursor->offset) room = size - cursor->offset;
  ssize_t count = TEMP_FAILURE_RETRY(pread(cursor->descriptor, to, room, (off_t)cursor->offset));
  if (count < 0) return cannot_read(cx);
  if (count == 0) return udf_fail(cx, "the file became shorter while it was being read");
  *got = (size_t)count;
  return UDF_OK;
}

static udf_status keep(udf_context *cx, udf_source *source, udf_str bytes) {
  bool fits = source->kept.text.size + bytes.size < source->kept.capacity;
  if (!source->keep_all && !fits) source->spent = true;
  return source->spent ? UDF_OK : udf_string_append(cx, &source->kept, bytes);
}

static udf_status read_pipe(udf_context *cx, const udf_source_cursor *cursor, char *to, size_t room,
                            size_t *got) {
  udf_source *source = cursor->source;
  if (cursor->offset < source->kept.text.size) {
    size_t left = source->kept.text.size - cursor->offset;
    *got = left < room ? left : room;
    memcpy(to, source->kept.text.data + cursor->offset, *got);
    return UDF_OK;
  }
  if (source->ended) return UDF_OK;
  while (!udf_source_is_ready(cursor, cancel_check_seconds))
    if (udf_poll_now(cx)) return UDF_ERROR;
  ssize_t count = TEMP_FAILURE_RETRY(read(cursor->descriptor, to, room));
  if (count < 0) return cannot_read(cx);
  *got = (size_t)count;
  source->ended = count == 0;
  return source->ended ? UDF_OK : keep(cx, source, udf_str_of(to, *got));
}

udf_status udf_source_read(udf_context *cx, udf_source_cursor *cursor, char *to, size_t room,
                           size_t *got) {
  *got = 0;
  udf_status status = (cursor->source->regular ? read_file : read_pipe)(cx, cursor, to, room, got);
  cursor->offset += *got;
  return status;
}
