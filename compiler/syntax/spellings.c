// SQL's special forms, such as `trim(both 'x' from s)` and WITH. Their words are keywords only
// where they stand, and each form becomes the plain call or subquery that it means.
#include <string.h>
#include <strings.h>

#include "base/program_limits.h"
#include "base/text.h"
#include "syntax/parser.h"
#include "udf_ascii.h"

// ---- Words that depend on their place ----

static bool is_among(const char *word, size_t size, const char *words) {
  for (size_t length = 0; *words; words += length + (words[length] == ' ')) {
    length = strcspn(words, " ");
    if (length == size && strncasecmp(word, words, size) == 0) return true;
  }
  return false;
}

static bool spells(Span span, const char *words) {
  return span.source && is_among(span.source->text + span.start, span.end - span.start, words);
}

static bool is_named(Name name, const char *words) {
  return name.key && is_among(name.key, strlen(name.key), words);
}

// And past comments.
static const char *past_spaces(const char *text) {
  for (;;) {
    text += strspn(text, " \t\r\n\f");
    const char *close = strncmp(text, "/*", 2) == 0 ? strstr(text + 2, "*/") : NULL;
    if (!close && strncmp(text, "--", 2) != 0) return text;
    text = close ? close + 2 : text + strcspn(text, "\r\n");
  }
}

static int word_in_place(const Parser *p, Span word) {
  static const char units[] =
      "year years month months week weeks day days hour hours minute minutes second seconds "
      "millisecond milliseconds microsecond microseconds";
  const char *end = word.source->text + word.end, *next = past_spaces(end);
  int last = p->recent[0].kind;
  if (last == TOKEN_CAST_TO && spells(word, "array map struct")) return TOKEN_CONTAINER;
  if ((last == TOKEN_LIKE || last == TOKEN_ILIKE) && *next == '(' && spells(word, "any some all"))
    return TOKEN_QUANTIFIER;
  if (last == ')' && *next == '(' && spells(word, "filter") &&
      strncasecmp(past_spaces(next + 1), "where", strlen("where")) == 0)
    return TOKEN_FILTER;
  if (last == ')' && spells(word, "within") && strncasecmp(next, "group", strlen("group")) == 0 &&
      *past_spaces(next + strlen("group")) == '(')
    return TOKEN_WITHIN;
  bool precedes_amount = udf_ascii_is_digit(*next) || *next == '\'' || *next == '"';
  if (precedes_amount && spells(word, "interval")) return TOKEN_INTERVAL;
  if (p->recent[1].kind == TOKEN_INTERVAL && spells(word, units)) return TOKEN_UNIT;
  bool precedes_value = udf_ascii_is_letter(*next) || (*next && strchr("_'\"`", *next)) ||
                        (*next == '(' && next > end);
  if (last == '(' && precedes_value && spells(p->recent[1].span, "trim") &&
      spells(word, "both leading trailing"))
    return TOKEN_TRIM_SIDE;
  return TOKEN_NAME;
}

int token_in_place(Parser *p, Token token) {
  if (p->nesting < p->position_nesting) p->position_nesting = 0;
  if (token.kind == '(' && spells(p->recent[0].span, "position")) p->position_nesting = p->nesting;
  if (token.kind == TOKEN_IN && p->nesting && p->nesting == p->position_nesting &&
      *past_spaces(token.span.source->text + token.span.end) != '(')
    return TOKEN_POSITION_IN;
  return token.kind == TOKEN_NAME ? word_in_place(p, token.span) : token.kind;
}

// ---- Expressions ----

// A call of the library's `key`, which the formatter sees as `written`.
static Expr *meaning(Parser *p, Expr *written, const char *key, Exprs operands) {
  Span name = written->name.text ? written->name.span : written->span;
  Expr *call = new_operator_call(p, written->span, (Name){key, key, name}, operands);
  call->written = written;
  return call;
}

Expr *new_tuple(Parser *p, Span span, Exprs parts) {
  return meaning(p, new_expr(p, EXPR_ROW, span, parts), "struct", parts);
}

Exprs parts_of_tuple(Parser *p, Expr *expr) {
  return expr->written && expr->written->kind == EXPR_ROW ? expr->operands : ONE(expr);
}

Expr *new_postfix_cast(Parser *p, Span span, Expr *value, TypeExpr *type) {
  Expr *written = new_expr(p, EXPR_AS, span, ONE(value));
  written->type = type;
  return meaning(p, written, "cast", ONE(written));
}

Expr *new_quantified(Parser *p, Span span, bool negated, Name operator, Name quantifier,
                     Exprs operands) {
  Expr *expr = new_named(p, EXPR_IN, span, operator, operands);
  expr->op = is_named(quantifier, "all") != negated ? OP_AND : OP_OR;
  return negated_if(p, negated, expr);
}

static Expr *unit_of(Parser *p, const Expr *word) {
  if (word->kind != EXPR_NAME) return (Expr *)word;
  return new_literal(p, EXPR_STRING, word->span, (Bytes){word->name.key, strlen(word->name.key)});
}

static Expr *extraction(Parser *p, Expr *written) {
  Expr *unit = unit_of(p, written->operands.items[0]), *time = written->operands.items[1];
  if (unit->kind == EXPR_STRING &&
      is_among(unit->bytes.data, unit->bytes.size, "second seconds s sec secs"))
    return meaning(p, written, "exact_second", ONE(time));
  return meaning(p, written, "date_part", TWO(unit, time));
}

Expr *new_trim(Parser *p, Span span, Name name, Name side, Expr *characters, Expr *text) {
  const char *key = is_named(side, "leading")    ? "ltrim"
                    : is_named(side, "trailing") ? "rtrim"
                                                 : "trim";
  Exprs operands = TWO(characters, text);
  return meaning(p, new_named(p, EXPR_CALL, span, name, operands), key, operands);
}

Expr *new_keyword_call(Parser *p, Span span, Name name, const char *keywords, Exprs operands) {
  Expr *written = new_named(p, EXPR_CALL, span, name, operands);
  bool is_pair = strcmp(keywords, "from") == 0 && operands.count == 2;
  if (is_pair && is_named(name, "extract")) return extraction(p, written);
  if ((is_pair && is_named(name, "trim")) ||
      is_named(name, strcmp(keywords, "from") == 0 ? "substring substr"
                     : strcmp(keywords, "in") == 0 ? "position"
                                                   : "overlay"))
    return meaning(p, written, name.key, operands);
  diag_help(syntax_error(p, name.span, "`%s` takes no `%s`", name.text, keywords),
            "put commas between its arguments");
  return written;
}

Expr *new_within_group(Parser *p, Span span, Expr *call, Expr *key, bool descending) {
  if (!is_named(call->name, "percentile_cont") || call->operands.count != 1 || call->distinct) {
    diag_help(syntax_error(p, span, "only `percentile_cont(fraction)` takes WITHIN GROUP"),
              "sort what `collect_list` gives, with `sort_array` or `sort_by`");
    return call;
  }
  Expr *fraction = call->operands.items[0];
  if (descending)
    fraction = new_infix(p, span, new_literal(p, EXPR_NUMBER, span, (Bytes){"1", 1}), OP_SUBTRACT,
                         fraction);
  return meaning(p, new_expr(p, EXPR_FILTER, span, TWO(call, key)), "percentile",
                 TWO(key, fraction));
}

// ---- WITH ----

// A query reads one table, so its subqueries form a chain, and only the last link can be a name.
Query *with_tables(Parser *p, Span span, TableExprs named, Query *query) {
  if (named.count > LIMIT_NESTING) syntax_limit(p, span, "queries after WITH", LIMIT_NESTING);
  TableExpr *table = query->from;
  for (size_t visible = named.count; visible--;) {
    while (table->kind == TABLE_QUERY) table = table->query->from;
    const TableExpr *defined = named.items[visible];
    if (table->kind != TABLE_NAME || strcmp(table->name.key, defined->alias.key) != 0) continue;
    table->kind = defined->kind;
    table->query = defined->query;
    table->rows = defined->rows;
    table->is_from_with = true;
    if (!table->columns.count) table->columns = defined->columns;
  }
  query->with = named;
  return query;
}
