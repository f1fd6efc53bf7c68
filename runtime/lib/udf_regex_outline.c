// udf_regex_outline.c: the translated pattern is easy to read, since each literal is \x{…} and no
// class nests. Whatever else it holds is taken to match anything.
#include "udf_regex_outline.h"

#include "udf_memory.h"
#include "udf_search.h"

enum { NO_LITERAL = -1 };

// Where a step leads until the end of its alternative or group is reached.
enum { TO_NEXT_ALTERNATIVE = UDF_SCREEN_REJECT, TO_GROUP_END = UDF_SCREEN_REJECT - 1 };

static bool accept(udf_str *rest, const char *text) {
  udf_str wanted = udf_str_of(text, strlen(text));
  if (!udf_starts_with(*rest, wanted)) return false;
  *rest = udf_str_from(*rest, wanted.size);
  return true;
}

static bool looks_at_one_of(udf_str rest, const char *characters) {
  return rest.size && udf_ascii_is_one_of(rest.data[0], characters);
}

static void skip_past(udf_str *rest, const char *closer) {
  while (rest->size && !accept(rest, closer)) udf_utf8_take(rest);
}

static void skip_class(udf_str *rest) {
  while (rest->size && !accept(rest, "]")) {
    if (accept(rest, "[:"))
      skip_past(rest, ":]");
    else
      udf_utf8_take(rest);
  }
}

// Removes what is neither a group nor a quantifier, and gives its code if it is an ASCII literal.
static int32_t take_atom(udf_str *rest) {
  if (accept(rest, "\\x{")) {
    int32_t code = 0;
    while (!accept(rest, "}")) code = code * 16 + udf_ascii_digit_value((char)udf_utf8_take(rest));
    return code < 0x80 ? code : NO_LITERAL;
  }
  if (accept(rest, "[")) {
    skip_class(rest);
  } else if (accept(rest, "\\p{") || accept(rest, "\\g{")) {
    skip_past(rest, "}");
  } else if (accept(rest, "\\k<")) {
    skip_past(rest, ">");
  } else {
    accept(rest, "\\");
    udf_utf8_take(rest);
  }
  return NO_LITERAL;
}

bool udf_regex_is_one_class(udf_str pattern, bool *repeats) {
  bool is_group = accept(&pattern, "(");
  udf_str escape = pattern;
  if (!looks_at_one_of(pattern, "[") &&
      !(accept(&escape, "\\") && looks_at_one_of(escape, "xdDsSwWhHvV")))
    return false;
  take_atom(&pattern);
  *repeats = accept(&pattern, "+");
  return (!is_group || accept(&pattern, ")")) && pattern.size == 0;
}

// ---- Screens ----

typedef enum repetition { ONCE, AT_LEAST_ONCE, PERHAPS_NEVER } repetition;

static repetition take_quantifiers(udf_str *rest) {
  repetition found = ONCE;
  while (looks_at_one_of(*rest, "*+?{")) {
    int32_t symbol = udf_utf8_take(rest);
    bool is_needed = symbol == '+' || (symbol == '{' && !looks_at_one_of(*rest, "0"));
    if (symbol == '{') skip_past(rest, "}");
    if (looks_at_one_of(*rest, "?+")) udf_utf8_take(rest); // Lazy or possessive.
    found = is_needed && found != PERHAPS_NEVER ? AT_LEAST_ONCE : PERHAPS_NEVER;
  }
  return found;
}

// After the (. Returns false for a lookaround, whose text is no part of the match.
static bool open_group(udf_str *rest) {
  if (accept(rest, "?=") || accept(rest, "?!") || accept(rest, "?<=") || accept(rest, "?<!"))
    return false;
  if (accept(rest, "?<")) {
    skip_past(rest, ">");
  } else if (accept(rest, "?")) {
    while (looks_at_one_of(*rest, ">-i:")) udf_utf8_take(rest);
  }
  return true;
}

static void add_step(udf_screen *screen, uint16_t pair, uint16_t otherwise) {
  screen->steps[screen->count++] = (udf_screen_step){pair, otherwise};
}

static void lead_here(udf_screen *screen, size_t first, uint16_t pending) {
  for (udf_screen_step *step = screen->steps + first; step < screen->steps + screen->count; step++)
    if (step->otherwise == pending) step->otherwise = (uint16_t)screen->count;
}

static void add_alternatives(udf_screen *screen, udf_str *rest);

static void add_sequence(udf_screen *screen, udf_str *rest) {
  for (int32_t previous = NO_LITERAL; rest->size && !looks_at_one_of(*rest, "|)");) {
    size_t before = screen->count;
    int32_t literal = NO_LITERAL;
    if (accept(rest, "(")) {
      bool is_matched = open_group(rest);
      add_alternatives(screen, rest);
      accept(rest, ")");
      if (!is_matched) screen->count = before;
    } else {
      literal = take_atom(rest);
    }
    if (previous != NO_LITERAL && literal != NO_LITERAL)
      add_step(screen, udf_screen_pair((char)previous, (char)literal), TO_NEXT_ALTERNATIVE);
    repetition times = take_quantifiers(rest);
    if (times == PERHAPS_NEVER) screen->count = before;
    previous = times == PERHAPS_NEVER ? NO_LITERAL : literal;
  }
}

// The last alternative's failures are left pending, since they are those of the sequence around it.
static void add_alternatives(udf_screen *screen, udf_str *rest) {
  size_t first = screen->count;
  bool each_needs_a_pair = true;
  for (;;) {
    size_t start = screen->count;
    add_sequence(screen, rest);
    each_needs_a_pair &= screen->count > start;
    if (!accept(rest, "|")) break;
    add_step(screen, UDF_SCREEN_NO_PAIR, TO_GROUP_END);
    lead_here(screen, start, TO_NEXT_ALTERNATIVE);
  }
  lead_here(screen, first, TO_GROUP_END);
  if (!each_needs_a_pair) screen->count = first;
}

udf_status udf_regex_find_screen(udf_context *cx, udf_str pattern, udf_screen *screen) {
  size_t most = (size_t)(udf_count_occurrences(pattern, UDF_STR("{")) +
                         udf_count_occurrences(pattern, UDF_STR("|")));
  if (most == 0 || most >= TO_GROUP_END) return UDF_OK;
  screen->steps = udf_allocate(cx, most * sizeof *screen->steps);
  if (!screen->steps) return UDF_ERROR;
  screen->capacity = (uint32_t)most;
  add_alternatives(screen, &pattern);
  return UDF_OK;
}
