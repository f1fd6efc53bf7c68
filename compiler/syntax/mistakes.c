// Syntax errors: what was expected, and what to write in place of another language's habit.
#include <string.h>

#include "base/text.h"
#include "syntax/parser.h"

enum { LISTED_LIMIT = 4, QUOTED_LIMIT = 40 };

static bool line_has_error(const Parser *p, Span span) {
  if (!p->diags->all.count) return false;
  Span last = LAST(p->diags->all)->span;
  return last.source == span.source && span_line(last) == span_line(span);
}

Diag *syntax_error(Parser *p, Span span, const char *format, ...) {
  if (p->gave_up || line_has_error(p, span)) return NULL;
  // A string that runs over its line, with trouble right after it, has lost its closing quote.
  if (p->long_string.source && source_line(p->source, p->long_string.end) == span_line(span)) {
    Span quote = {p->source, p->long_string.start, p->long_string.start + 1};
    diag_help(diag_error(p->diags, quote, "this quote is not closed on its line"),
              "end the text with another quote; inside it, a quote is written \\'");
    p->gave_up = true;
    return NULL;
  }
  va_list arguments;
  va_start(arguments, format);
  Diag *diag = diag_verror(p->diags, span, format, arguments);
  va_end(arguments);
  return diag;
}

void syntax_limit(Parser *p, Span span, const char *what, int limit) {
  if (!p->gave_up) diag_error(p->diags, span, "this passes the limit of %d %s", limit, what);
  p->gave_up = true;
}

// ---- Habits from Java, Python and other SQL ----

// A pattern lists tokens by their text, the last being the unexpected one. `_` is any token,
// `@` a name, `$` a string, and `a|b` either. Before a `…` stands the statement's first token.
typedef struct Habit {
  const char *pattern;
  const char *help;
} Habit;

static const char ONE_TABLE[] = "a query reads one table; joins, unions and windows belong to the "
                                "engines that `udfc build` targets, such as DuckDB";
static const char FUNCTION[] = "a function is written `udf name(x: int) -> int { return x; }`";
static const char VARIABLE[] = "a variable is written `var n: int = 0;`, or with `let` if it never "
                               "changes";
static const char RANGE[] = "a loop is written `for i in 0..n { … }` or `for x in xs { … }`";
static const char BRACES[] = "a body always stands in braces: `if x > 0 { … } else { … }`";

static const Habit habits[] = {
    {"join|union|intersect|except|over", ONE_TABLE},
    {"join|union|intersect|except|over _", ONE_TABLE},
    {"from _ ,", ONE_TABLE},
    {"from _ @ ,", ONE_TABLE},
    {"in|exists ( select", ONE_TABLE},
    {"with … with", "write the inner query in FROM: `SELECT … FROM (SELECT …) t`"},
    {"select top _", "write `LIMIT n` at the end of the query"},
    {"values _", "each row stands in brackets: `VALUES (1), (2)`"},
    {"expect _", "each row stands in brackets: `expect (1, 'a'), (2, 'b');`, or `expect none;`"},
    {"interval _", "there are no intervals; use `date_add` or `add_months`"},
    {"interval _ _", "there are no intervals; use `date_add` or `add_months`"},
    {"position ( _ in _", "write `locate(part, text)`"},
    {"( both|leading|trailing _", "write `trim(s)`, `ltrim(s)` or `rtrim(s)`"},
    {"def|function|func|create|public|private|static|class … _", FUNCTION},
    {"elif|elsif|elseif … _", "write `else if`"},
    {"throw|raise … _", "write `fail 'why';`"},
    {"switch|match … _", "write `if … else if …`, or the expression `case x when 1 then … end`"},
    {"do|foreach|repeat … _", "a loop is written `while c { … }` or `for x in xs { … }`"},
    {"pass … _", "an empty body is `{}`"},
    {"import … _",
     "the library needs no import; another spec is imported as `import 'other.udf';`"},
    {"+ + ;|)", "write `n += 1;`"},
    {"@ … +", "to add to a variable, write `n += 1;`"},
    {"for … ;|=|@|in|:", RANGE},
    {"if|while|else … :|then|return|break|continue|yield|fail|@", BRACES},
    {"if|while … ;", BRACES},
    {"udf|fn|udaf|udtf … :", FUNCTION},
    {"udf|fn|udaf|udtf … @|,|)",
     "each parameter is written `name: type`, and the result `-> type`"},
    {"udtf … _", "a table function names its columns: `udtf f(s: string) -> (word: string) { … }`"},
    {"let|var|state … ;", "a variable needs a first value: `var n: int = 0;`"},
    {"const … ;", "a constant needs a value: `const limit = 10;`"},
    {"const @ @", "a constant is written `const name: int = 10;`"},
    {". @ (", "functions are not methods: write `length(s)`, not `s.length()`"},
    {"new @", "write `array()`, `map()` or `struct(…)`"},
    {"lambda @", "a lambda is written `x -> x + 1`"},
    {"is none|nil", "write `is null`"},
    {"is not none|nil", "write `is not null`"},
    {"in @",
     "to look in an array or map, write `array_contains(xs, x)` or `map_contains_key(m, k)`"},
    {"[ _ :", "to take a part, write `substr(s, start, length)` or `slice(xs, start, length)`"},
    {": @ [", "an array type is written `array<int>`"},
    {"-> @ [", "an array type is written `array<int>`"},
    {"=|(|,|return|in [", "an array is written `array(1, 2, 3)`"},
    {"=|(|,|return {", "a map is written `map('a', 1)`, and a struct `struct(1 as a)`"},
    {"?", "write `if(condition, a, b)`; for a default, `coalesce(x, fallback)`"},
    {"if", "write `if(condition, a, b)`"},
    {"$ $", "inside a string a quote is written \\'; to join strings, write `a || b`"},
    {"( int|bigint|long|double|float|string ) _", "write `cast(x as int)`"},
    {":", "write `cast(x as int)` to convert, or `if(condition, a, b)` to choose"},
    {"int|bigint|long|double|float|string|boolean|bool|final|declare|val|list|array|map … @|<|[",
     VARIABLE},
};

static bool token_fits(Parser *p, Token token, const char *choices, size_t size) {
  if (!token.span.source) return false;
  const char *text = text_lower(p->arena, span_text(p->arena, token.span));
  for (const char *choice = choices; choice < choices + size; choice += strcspn(choice, "| ") + 1) {
    size_t length = strcspn(choice, "| ");
    if (*choice == '_' || (*choice == '@' && token.kind == TOKEN_NAME)) return true;
    if (*choice == '$' && token.kind == TOKEN_STRING) return true;
    if (strlen(text) == length && strncmp(text, choice, length) == 0) return true;
  }
  return false;
}

static bool habit_fits(Parser *p, const char *pattern) {
  const char *gap = strstr(pattern, " … ");
  if (gap && !token_fits(p, p->opener, pattern, (size_t)(gap - pattern))) return false;
  if (gap) pattern = gap + strlen(" … ");
  const char *end = pattern + strlen(pattern);
  for (int age = 0; age < RECENT_TOKENS; age++) {
    const char *start = end;
    while (start > pattern && start[-1] != ' ') start--;
    if (!token_fits(p, p->recent[age], start, (size_t)(end - start))) return false;
    if (start == pattern) return true;
    end = start - 1;
  }
  return false;
}

static const char *habit_help(Parser *p) {
  for (size_t i = 0; i < COUNT_OF(habits); i++)
    if (habit_fits(p, habits[i].pattern)) return habits[i].help;
  return NULL;
}

// ---- What was expected ----

static bool expects(Strings expected, const char *name) {
  EACH (each, expected)
    if (strcmp(*each, name) == 0) return true;
  return false;
}

// Where a value may go on, every operator is possible, and none is worth listing.
static bool is_worth_listing(Strings expected, const char *name) {
  static const char continuations[] =
      "'+' '-' '*' '/' '%' '&' '|' '^' '<' '>' '=' '.' '[' '(' `||` `<<` `>>` `>=` `==` `div` "
      "`and` `or` `not` `is` `in` `between` `like` `ilike` `rlike` `escape` `->` `as` a string";
  if (expects(expected, "`and`") && strstr(continuations, name)) return false;
  if (strcmp(name, "`>>`") == 0 || strcmp(name, "`>=`") == 0) return false;
  if (name[0] != '`' || !expects(expected, "a name")) return true;
  char key[16] = {0};
  strncpy(key, name + 1, strlen(name) - 2);
  return token_keyword(key) < TOKEN_UDF;
}

static const char *describe_expected(Parser *p, Strings expected) {
  if (expects(expected, "`while`")) return "a statement";
  if (expects(expected, "a number")) return "a value";
  if (expects(expected, "`udf`") && expects(expected, "`test`") && !expects(expected, "a name"))
    return "a declaration, such as `udf`, `udaf`, `udtf`, `fn` or `test`";
  Strings listed = {0};
  EACH (name, expected) {
    if (!is_worth_listing(expected, *name)) continue;
    PUSH(p->arena, listed, (*name)[0] == '\'' ? arena_format(p->arena, "`%c`", (*name)[1]) : *name);
  }
  if (listed.count > LISTED_LIMIT) return NULL;
  Text text = {.arena = p->arena};
  EACH (name, listed) text_join(&text, name == &LAST(listed) ? " or " : ", ", *name);
  return text.size ? text_string(&text) : NULL;
}

static const char *describe_token(Parser *p, Token token) {
  if (token.kind == TOKEN_END_OF_TEXT) return "end of the text";
  if (token.span.end - token.span.start > QUOTED_LIMIT) return "text";
  return arena_format(p->arena, "`%s`", span_text(p->arena, token.span));
}

static bool lacks_semicolon(const Parser *p, Strings expected) {
  Token found = p->recent[0];
  if (!p->file || !expects(expected, "';'") || !p->recent[1].span.source) return false;
  return found.kind == '}' || found.kind == TOKEN_END_OF_TEXT ||
         span_line(found.span) > source_line(p->source, p->recent[1].span.end);
}

void syntax_unexpected(Parser *p, Strings expected) {
  Token found = p->recent[0];
  if (lacks_semicolon(p, expected)) {
    Span after = {p->source, p->recent[1].span.end, p->recent[1].span.end};
    diag_help(syntax_error(p, after, "missing `;`"), "end the statement with `;`");
    return;
  }
  const char *wanted = describe_expected(p, expected);
  if (found.kind == TOKEN_END_OF_TEXT && expects(expected, "'}'")) wanted = "`}`";
  Diag *diag = syntax_error(p, found.span, "unexpected %s%s%s", describe_token(p, found),
                            wanted ? "; expected " : "", wanted ? wanted : "");
  const char *word = span_text(p->arena, found.span);
  const char *help = habit_help(p);
  if (expects(expected, "a name") && !expects(expected, "a number") &&
      !expects(expected, "`and`") && !expects(expected, "`while`") &&
      token_is_reserved(text_lower(p->arena, word)))
    diag_help(diag, "this word is reserved; as a name it needs backticks: `%s`", word);
  else if (help)
    diag_help(diag, "%s", help);
}
