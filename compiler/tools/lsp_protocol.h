// lsp_protocol.h: the Language Server Protocol's messages, positions and file names.
#ifndef UDFC_LSP_PROTOCOL_H
#define UDFC_LSP_PROTOCOL_H
#include <jansson.h>
#include <stdio.h>

#include "base/source.h"

// False at the end of the input, or after a header that gives no length within the limit.
// `*message` is NULL if the body is not JSON.
bool lsp_read(FILE *input, json_t **message);

// Releases `message`.
void lsp_write(FILE *output, json_t *message);

// A string from text that may hold any bytes.
json_t *lsp_text(Arena *arena, const char *text);

// The protocol counts lines from 0, and columns in UTF-16 units. A position past the end of its
// line or text stands for that end.
uint32_t lsp_offset(const Source *source, const json_t *position);
json_t *lsp_range(Span span);

// A document that is no file, such as an unsaved one, has its URI as its path.
const char *lsp_path(Arena *arena, const char *uri);
const char *lsp_uri(Arena *arena, const char *path);

#endif
