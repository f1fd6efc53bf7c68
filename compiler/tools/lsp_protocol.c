#include "tools/lsp_protocol.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/program_limits.h"
#include "base/text.h"

// ---- Messages ----

// JSON may spell each byte of the largest spec with six.
enum { HEADER_BYTES = 1024, MESSAGE_BYTES = 7 * LIMIT_FILE_BYTES };

bool lsp_read(FILE *input, json_t **message) {
  static const char LENGTH[] = "Content-Length:";
  char line[HEADER_BYTES];
  size_t size = 0;
  while (fgets(line, sizeof line, input) && line[strspn(line, "\r\n")])
    if (strncasecmp(line, LENGTH, strlen(LENGTH)) == 0)
      size = strtoul(line + strlen(LENGTH), NULL, 10);
  if (!size || size > MESSAGE_BYTES) return false;
  char *body = malloc(size);
  bool is_whole = body && fread(body, 1, size, input) == size;
  if (is_whole) *message = json_loadb(body, size, JSON_ALLOW_NUL, NULL);
  free(body);
  return is_whole;
}

void lsp_write(FILE *output, json_t *message) {
  json_object_set_new(message, "jsonrpc", json_string("2.0"));
  char *body = json_dumps(message, JSON_COMPACT);
  if (body) fprintf(output, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
  fflush(output);
  free(body);
  json_decref(message);
}

json_t *lsp_text(Arena *arena, const char *text) {
  json_t *string = json_string(text);
  if (string) return string;
  Text visible = {.arena = arena};
  text_put_visible(&visible, text, strlen(text));
  return json_string(text_string(&visible));
}

// ---- Positions ----

// Of the character that this byte starts; 0 if it continues one.
static int utf16_units(char byte) {
  return (unsigned char)byte >= 0xf0 ? 2 : (byte & 0xc0) != 0x80;
}

uint32_t lsp_offset(const Source *source, const json_t *position) {
  size_t number = (size_t)json_integer_value(json_object_get(position, "line"));
  json_int_t left = json_integer_value(json_object_get(position, "character"));
  if (number >= source->line_starts.count) return source->size;
  Span line = source_line_span(source, source->line_starts.items[number]);
  uint32_t offset = line.start;
  for (; offset < line.end && (left > 0 || !utf16_units(source->text[offset])); offset++)
    left -= utf16_units(source->text[offset]);
  return offset;
}

static json_t *position_of(const Source *source, uint32_t offset) {
  int line = source_line(source, offset) - 1;
  int units = 0;
  for (uint32_t at = source->line_starts.items[line]; at < offset; at++)
    units += utf16_units(source->text[at]);
  return json_pack("{si si}", "line", line, "character", units);
}

json_t *lsp_range(Span span) {
  return json_pack("{so so}", "start", position_of(span.source, span.start), "end",
                   position_of(span.source, span.end));
}

// ---- File names ----

static const char SCHEME[] = "file://";

const char *lsp_path(Arena *arena, const char *uri) {
  const char *rest =
      strncmp(uri, SCHEME, strlen(SCHEME)) ? NULL : strchr(uri + strlen(SCHEME), '/');
  if (!rest) return uri;
  Text path = {.arena = arena};
  for (; *rest; rest++) {
    char byte = *rest;
    if (byte == '%' && isxdigit((unsigned char)rest[1]) && isxdigit((unsigned char)rest[2])) {
      byte = (char)strtol((char[]){rest[1], rest[2], '\0'}, NULL, 16);
      rest += 2;
    }
    text_append(&path, &byte, 1);
  }
  return text_string(&path);
}

const char *lsp_uri(Arena *arena, const char *path) {
  char resolved[PATH_MAX];
  Text uri = {.arena = arena};
  text_put(&uri, SCHEME);
  for (const char *at = realpath(path, resolved) ? resolved : path; *at; at++) {
    unsigned char byte = (unsigned char)*at;
    text_format(&uri, isalnum(byte) || strchr("/-._~", byte) ? "%c" : "%%%02X", byte);
  }
  return text_string(&uri);
}
