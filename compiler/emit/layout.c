// Lines, margins and comments.
#include <string.h>

#include "emit/emitter.h"

enum { WIDTH = 100, INDENT = 2, CONTINUATION = 4, DEEPEST_MARGIN = 60 };

// A statement that is being broken into lines.
typedef struct Paragraph {
  const char *rest;
  LIST(int) brackets; // The column after each one that is open.
} Paragraph;

// Steps over one character, or over a whole string or character literal.
static size_t token_end(const char *text, size_t at) {
  char quote = text[at];
  if (quote != '"' && quote != '\'') return at + 1;
  for (at++; text[at] != quote; at++) at += text[at] == '\\';
  return at + 1;
}

static int bracket_step(char c) { return !!strchr("([{", c) - !!strchr(")]}", c); }

// How much a break at this space would hide the structure; 0 where there must be none.
static int break_cost(const char *space) {
  if (space[-1] == ',' || space[-1] == ';' || (space[-1] == '|' && space[-2] == '|')) return 1;
  if (space[1] == '?' || space[1] == ':' || (space[-1] == '&' && space[-2] == '&')) return 2;
  if (space[-2] == ' ' && strchr("+-*/%&|^", space[-1])) return 3;
  return space[-1] == '=' && space[1] != '{' ? 4 : 0;
}

// The space at which to break: of those that fit `room`, the last of the least nested; else the
// first that does not; else 0.
static size_t break_point(const char *line, size_t room) {
  enum { NESTING_COST = 4 };
  size_t best = 0;
  int best_cost = 0;
  int depth = 0;
  for (size_t i = 0; line[i] && (i <= room || !best); i = token_end(line, i)) {
    depth += bracket_step(line[i]);
    if (line[i] != ' ' || i < room / 4 || !break_cost(line + i)) continue;
    int cost = depth * NESTING_COST + break_cost(line + i);
    if (best && cost > best_cost) continue;
    best = i;
    best_cost = cost;
  }
  return best;
}

static size_t room_after(int margin) {
  return (size_t)(WIDTH - (margin < DEEPEST_MARGIN ? margin : DEEPEST_MARGIN));
}

// How much of `text` goes on a line that starts at `margin`.
static size_t line_size(const char *text, int margin) {
  size_t room = room_after(margin);
  size_t size = strnlen(text, room + 1) > room ? break_point(text, room) : 0;
  return size ? size : strlen(text);
}

static void put_part(Emitter *e, Paragraph *paragraph, int margin) {
  const char *text = paragraph->rest;
  size_t size = line_size(text, margin);
  if (e->line) text_format(e->out, "#line %d %s\n", e->line, e->quoted_path);
  text_format(e->out, "%*s%.*s\n", margin, "", (int)size, text);
  paragraph->rest += size + (text[size] == ' ');
  for (size_t i = 0; *paragraph->rest && i < size; i = token_end(text, i)) {
    if (bracket_step(text[i]) > 0) PUSH(e->arena, paragraph->brackets, margin + (int)i + 1);
    if (bracket_step(text[i]) < 0 && paragraph->brackets.count) paragraph->brackets.count--;
  }
}

// Under the innermost open bracket, if there is room there.
static int next_margin(const Emitter *e, const Paragraph *paragraph) {
  int aligned = paragraph->brackets.count ? LAST(paragraph->brackets) : WIDTH;
  bool fits =
      aligned <= DEEPEST_MARGIN && line_size(paragraph->rest, aligned) <= room_after(aligned);
  return fits ? aligned : e->indent + CONTINUATION;
}

void put_line(Emitter *e, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Paragraph paragraph = {.rest = arena_vformat(e->arena, format, arguments)};
  va_end(arguments);
  if (paragraph.rest[0] == '}') e->indent -= INDENT;
  put_part(e, &paragraph, e->indent);
  while (*paragraph.rest) put_part(e, &paragraph, next_margin(e, &paragraph));
  if (paragraph.rest[-1] == '{') e->indent += INDENT;
}

void put_conditional(Emitter *e, const char *condition, const char *statement) {
  const char *whole = FORMAT(e, "if (%s) %s;", condition, statement);
  if (strlen(whole) <= room_after(e->indent)) {
    put_line(e, "%s", whole);
    return;
  }
  put_line(e, "if (%s)", condition);
  e->indent += INDENT;
  put_line(e, "%s;", statement);
  e->indent -= INDENT;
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

void move_to_line(Emitter *e, int line) {
  if (e->line && line) e->line = line;
}

Section enter_section(Emitter *e, Text *section) {
  Section before = {e->out, e->indent, e->line};
  e->out = section;
  e->indent = e->line = 0;
  return before;
}

void leave_section(Emitter *e, Section before) {
  e->out = before.out;
  e->indent = before.indent;
  e->line = before.line;
}

const char *declaration(Emitter *e, const char *c_type, const char *name) {
  return FORMAT(e, "%s%s%s", c_type, c_type[strlen(c_type) - 1] == '*' ? "" : " ", name);
}

void put_list(Emitter *e, Strings items) {
  Text line = {.arena = e->arena};
  EACH (item, items) {
    if (line.size && line.size + strlen(*item) + strlen("   ,") > WIDTH) {
      text_format(e->out, "  %s\n", text_string(&line));
      line = (Text){.arena = e->arena};
    }
    text_format(&line, "%s%s,", line.size ? " " : "", *item);
  }
  text_format(e->out, "  %s\n", text_string(&line));
}
