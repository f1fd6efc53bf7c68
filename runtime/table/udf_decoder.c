// udf_decoder.c: each decoder pulls from the one beneath it, and the lowest from the source.
#include "udf_decoder.h"

#include <errno.h>
#include <iconv.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

#include "udf_memory.h"
#include "udf_utf8.h"

enum { INPUT_SIZE = 120 * 1024, LARGEST_ZSTD_WINDOW_LOG = 31, ANY_ZLIB_HEADER = 32 };

typedef struct method {
  udf_status (*start)(udf_context *cx, udf_decoder *decoder);
  // Takes what it can from `pending`, and sets `whole`.
  udf_status (*step)(udf_context *cx, udf_decoder *decoder, char *to, size_t room, size_t *got);
  void (*stop)(udf_decoder *decoder);
  const char *cut_off;
} method;

struct udf_decoder {
  const method *method;
  udf_decoder *beneath;
  const char *encoding;
  bool started;
  bool whole; // The input could end here.
  union {
    z_stream gzip;
    ZSTD_DStream *zstd;
    iconv_t iconv;
  };
  udf_str pending;
  char input[INPUT_SIZE];
};

// ---- gzip, and the bare zlib streams that Hadoop calls .deflate ----

static udf_status start_gzip(udf_context *cx, udf_decoder *decoder) {
  if (inflateInit2(&decoder->gzip, MAX_WBITS + ANY_ZLIB_HEADER) == Z_OK) return UDF_OK;
  return udf_fail(cx, "out of memory");
}

static udf_status step_gzip(udf_context *cx, udf_decoder *decoder, char *to, size_t room,
                            size_t *got) {
  z_stream *stream = &decoder->gzip;
  if (decoder->whole && decoder->pending.size == 0) return UDF_OK;
  if (decoder->whole) inflateReset(stream); // Members may follow one another.
  stream->next_in = (const Bytef *)decoder->pending.data;
  stream->avail_in = (uInt)decoder->pending.size;
  stream->next_out = (Bytef *)to;
  stream->avail_out = (uInt)room;
  int result = inflate(stream, Z_NO_FLUSH);
  if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR)
    return udf_fail(cx, "the gzip data is damaged: %s", stream->msg ? stream->msg : zError(result));
  decoder->pending = udf_str_of((const char *)stream->next_in, stream->avail_in);
  decoder->whole = result == Z_STREAM_END;
  *got = room - stream->avail_out;
  return UDF_OK;
}

static void stop_gzip(udf_decoder *decoder) { inflateEnd(&decoder->gzip); }

static const method gzip = {start_gzip, step_gzip, stop_gzip,
                            "the gzip data is cut off: the file ends too soon"};

// ---- zstd ----

static udf_status start_zstd(udf_context *cx, udf_decoder *decoder) {
  decoder->zstd = ZSTD_createDStream();
  if (!decoder->zstd) return udf_fail(cx, "out of memory");
  ZSTD_DCtx_setParameter(decoder->zstd, ZSTD_d_windowLogMax, LARGEST_ZSTD_WINDOW_LOG);
  return UDF_OK;
}

static udf_status step_zstd(udf_context *cx, udf_decoder *decoder, char *to, size_t room,
                            size_t *got) {
  if (decoder->whole && decoder->pending.size == 0) return UDF_OK;
  ZSTD_inBuffer in = {decoder->pending.data, decoder->pending.size, 0};
  ZSTD_outBuffer out = {to, room, 0};
  size_t result = ZSTD_decompressStream(decoder->zstd, &out, &in);
  if (ZSTD_isError(result))
    return udf_fail(cx, "the zstd data is damaged: %s", ZSTD_getErrorName(result));
  decoder->pending = udf_str_from(decoder->pending, in.pos);
  decoder->whole = result == 0;
  *got = out.pos;
  return UDF_OK;
}

static void stop_zstd(udf_decoder *decoder) { ZSTD_freeDStream(decoder->zstd); }

static const method zstd = {start_zstd, step_zstd, stop_zstd,
                            "the zstd data is cut off: the file ends too soon"};

// ---- Other encodings ----

static udf_status start_iconv(udf_context *cx, udf_decoder *decoder) {
  decoder->iconv = iconv_open("UTF-8", decoder->encoding);
  if ((intptr_t)decoder->iconv != -1) return UDF_OK;
  return udf_fail(cx, "there is no encoding named '%s'; `iconv -l` lists them", decoder->encoding);
}

static udf_status step_iconv(udf_context *cx, udf_decoder *decoder, char *to, size_t room,
                             size_t *got) {
  char *in = (char *)decoder->pending.data;
  size_t left = room;
  size_t result = iconv(decoder->iconv, &in, &decoder->pending.size, &to, &left);
  decoder->pending.data = in;
  decoder->whole = decoder->pending.size == 0;
  *got = room - left;
  if (result != (size_t)-1 || errno != EILSEQ || *got) return UDF_OK;
  return udf_fail(cx, "the text is not valid %s (byte 0x%02x); name another with --encoding",
                  decoder->encoding, (uint8_t)*in);
}

static void stop_iconv(udf_decoder *decoder) { iconv_close(decoder->iconv); }

static const method transcode = {start_iconv, step_iconv, stop_iconv,
                                 "the file ends in the middle of a character; check --encoding"};

// ---- The chain ----

static udf_status add(udf_context *cx, udf_decoder **top, const method *how, const char *encoding) {
  udf_decoder *decoder = udf_allocate(cx, sizeof *decoder);
  if (!decoder) return UDF_ERROR;
  memset(decoder, 0, offsetof(udf_decoder, input));
  decoder->method = how;
  decoder->beneath = *top;
  decoder->encoding = encoding;
  decoder->whole = true;
  decoder->pending = udf_str_of(decoder->input, 0);
  *top = decoder;
  decoder->started = how->start(cx, decoder) == UDF_OK;
  return decoder->started ? UDF_OK : UDF_ERROR;
}

udf_status udf_decoder_open(udf_context *cx, udf_decoder **decoder, const udf_source *source) {
  *decoder = NULL;
  if (source->compression != UDF_UNCOMPRESSED &&
      add(cx, decoder, source->compression == UDF_GZIP ? &gzip : &zstd, NULL))
    return UDF_ERROR;
  return source->encoding ? add(cx, decoder, &transcode, source->encoding) : UDF_OK;
}

void udf_decoder_close(udf_context *cx, udf_decoder *decoder) {
  if (!decoder) return;
  if (decoder->started) decoder->method->stop(decoder);
  udf_decoder_close(cx, decoder->beneath);
  udf_release(cx, decoder, sizeof *decoder);
}

udf_status udf_decoder_read(udf_context *cx, udf_decoder *decoder, udf_source_cursor *cursor,
                            char *to, size_t room, size_t *got) {
  if (!decoder) return udf_source_read(cx, cursor, to, room, got);
  for (*got = 0;;) {
    size_t before = decoder->pending.size;
    if (decoder->method->step(cx, decoder, to, room, got)) return UDF_ERROR;
    if (*got) return UDF_OK;
    size_t left = decoder->pending.size, added = 0;
    if (left < before) continue;
    memmove(decoder->input, decoder->pending.data, left);
    decoder->pending = udf_str_of(decoder->input, left);
    if (udf_decoder_read(cx, decoder->beneath, cursor, decoder->input + left, INPUT_SIZE - left,
                         &added))
      return UDF_ERROR;
    decoder->pending.size += added;
    if (!added) return decoder->whole ? UDF_OK : udf_fail(cx, "%s", decoder->method->cut_off);
  }
}

bool udf_decoder_has_input(const udf_decoder *decoder) {
  return decoder && (decoder->pending.size >= 4 || udf_decoder_has_input(decoder->beneath));
}
