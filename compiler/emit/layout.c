// Lines, margins and comments.
#include <string.h>

#include "emit/emitter.h"

enum { WIDTH = 100, INDENT = 2, CONTINUATION = 4 };

// The space at which to break a line that must fit `room`: the last of the least nested. Or 0.
static size_t break_point(const char *line, size_t room) {
  size_t best = 0;
  int depth = 0;
  int best_depth = 0;
  bool in_string = false;
  for (size_t i = 0; line[i] && (i <= room || !best); i++) {
    if (line[i] == '\\')
      i++;
    else if (line[i] == '"')
      in_string = !in_string;
    if (in_string) continue;
    if (line[i] == '/' && line[i + 1] == '/') break;
    depth += (line[i] == '(') - (line[i] == ')');
    bool is_break = line[i] == ' ' && i > room / 3 && strchr(",)&|=?", line[i - 1]) &&
                    line[i + 1] != '{' && (line[i - 1] != ')' || depth == 0);
    if (!is_break || (best && depth > best_depth)) continue;
    best = i;
    best_depth = depth;
  }
  return best;
}

void put_line(Emitter *e, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *line = arena_vformat(e->arena, format, arguments);
  va_end(arguments);
  size_t size = strlen(line);
  bool opens = line[size - 1] == '{';
  if (line[0] == '}') e->indent -= INDENT;
  for (int margin = e->indent; size; margin = e->indent + CONTINUATION) {
    size_t room = margin < WIDTH / 2 ? (size_t)(WIDTH - margin) : WIDTH / 2;
    size_t part = size > room ? break_point(line, room) : 0;
    text_format(e->out, "%*s", margin, "");
    text_append(e->out, line, part ? part : size);
    text_put(e->out, "\n");
    line += part + 1;
    size = part ? size - part - 1 : 0;
  }
  if (opens) e->indent += INDENT;
}

void put_blank(Emitter *e) {
  const Text *out = e->out;
  if (out->size >= 2 && out->bytes[out->size - 2] != '\n' && out->bytes[out->size - 2] != '{')
    text_put(e->out, "\n");
}

// These reorder the text around them on a screen, so compilers warn of them.
static bool is_direction_mark(const char *text) {
  const unsigned char *bytes = (const unsigned char *)text;
  return bytes[0] == 0xe2 && ((bytes[1] == 0x80 && bytes[2] >= 0xaa && bytes[2] <= 0xae) ||
                              (bytes[1] == 0x81 && bytes[2] >= 0xa6 && bytes[2] <= 0xa9));
}

// Nothing in a user's text may end the comment, or carry it on to the next line.
static void put_comment_line(Emitter *e, const char *text, size_t size) {
  while (size && (unsigned char)text[size - 1] <= ' ') size--;
  text_format(e->out, "%*s//%s", e->indent, "", size ? " " : "");
  for (size_t i = 0; i < size; i++) {
    bool is_hidden = (unsigned char)text[i] < ' ' || is_direction_mark(text + i);
    text_append(e->out, is_hidden ? " " : text + i, 1);
    if (text[i] == '?' && text[i + 1] == '?') text_put(e->out, " ");
    if (is_direction_mark(text + i)) i += 2;
  }
  text_put(e->out, size && text[size - 1] == '\\' ? ".\n" : "\n");
}

void put_comment(Emitter *e, const char *text) {
  while (*text) {
    size_t size = strcspn(text, "\n");
    put_comment_line(e, text, size);
    text += size + (text[size] == '\n');
  }
}

Section enter_section(Emitter *e, Text *section) {
  Section before = {e->out, e->indent};
  e->out = section;
  e->indent = 0;
  return before;
}

void leave_section(Emitter *e, Section before) {
  e->out = before.out;
  e->indent = before.indent;
}

const char *declaration(Emitter *e, const char *c_type, const char *name) {
  return FORMAT(e, "%s%s%s", c_type, c_type[strlen(c_type) - 1] == '*' ? "" : " ", name);
}
