// Units of time that are written as words: `d + interval 1 day` and `timestampadd(day, 1, t)`.
// An interval is no value here. It only says which of the library's functions to call.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "check/checker.h"

#define MICROS_PER_DAY INT64_C(86400000000)

typedef struct TimeUnit {
  const char *key;
  int64_t months, micros;
} TimeUnit;

static const TimeUnit units[] = {
    {"year", 12, 0},
    {"month", 1, 0},
    {"week", 0, 7 * MICROS_PER_DAY},
    {"day", 0, MICROS_PER_DAY},
    {"hour", 0, MICROS_PER_DAY / 24},
    {"minute", 0, 60000000},
    {"second", 0, 1000000},
    {"millisecond", 0, 1000},
    {"microsecond", 0, 1},
};

static const TimeUnit *unit_named(const char *key) {
  for (size_t i = 0; i < COUNT_OF(units); i++) {
    size_t size = strlen(units[i].key);
    if (strncmp(key, units[i].key, size) == 0 && (!key[size] || strcmp(key + size, "s") == 0))
      return &units[i];
  }
  return NULL;
}

static Node *text_of(Checker *c, Span span, const char *text) {
  return check_literal(c,
                       &(Expr){.kind = EXPR_STRING, .span = span, .bytes = {text, strlen(text)}});
}

static Node *moved(Checker *c, Span span, Node *time, const char *unit, int64_t count) {
  Nodes arguments = node_pair(c, text_of(c, span, unit), integer_node(c, span, UDF_BIGINT, count));
  PUSH(c->arena, arguments, time);
  return call_library(c, span, "timestampadd", arguments, NULL);
}

// As in Spark, each 24 hours are a day of the calendar, and a date stays one under whole days.
static Node *shifted(Checker *c, Span span, Node *time, const TimeUnit *unit, int64_t count) {
  int64_t months = count * unit->months, micros = count * unit->micros;
  int64_t days = micros / MICROS_PER_DAY, rest = micros % MICROS_PER_DAY;
  if (time->type->kind == UDF_DATE && unit->micros % MICROS_PER_DAY == 0)
    return call_library(c, span, unit->months ? "add_months" : "date_add",
                        node_pair(c, time, integer_node(c, span, UDF_INT, months + days)), NULL);
  if (unit->months) return moved(c, span, time, "month", months);
  return moved(c, span, days ? moved(c, span, time, "day", days) : time, "microsecond", rest);
}

bool moves_by_interval(const Expr *infix) {
  return ((infix->op == OP_ADD || infix->op == OP_SUBTRACT) &&
          infix->operands.items[1]->kind == EXPR_INTERVAL) ||
         (infix->op == OP_ADD && infix->operands.items[0]->kind == EXPR_INTERVAL);
}

Node *check_interval_sum(Checker *c, const Expr *infix) {
  enum { MOST_MONTHS = 12 * 100000 };
  bool is_second = infix->operands.items[1]->kind == EXPR_INTERVAL;
  const Expr *interval = infix->operands.items[is_second];
  Node *time = check_expr(c, infix->operands.items[!is_second], NULL);
  char *end;
  int64_t count = strtoll(interval->bytes.data, &end, 10);
  bool is_number = end > interval->bytes.data && (!*end || *end == ' ');
  const char *after = text_lower(c->arena, end + strspn(end, " "));
  const TimeUnit *unit = unit_named(interval->name.key ? interval->name.key : after);
  if (!is_number || !unit || (interval->name.key && *after)) {
    diag_help(report(c, interval->span, "an interval is one whole number and one unit"),
              "write `t + interval 1 day + interval 2 hours`");
    return error_node(c, infix->span);
  }
  int64_t most = unit->months ? MOST_MONTHS / unit->months : (INT64_MAX - 1) / unit->micros;
  if (count > most || count < -most) {
    report(c, interval->span, "this interval is too long");
    return error_node(c, infix->span);
  }
  if (type_is_time(time->type))
    return shifted(c, infix->span, time, unit, infix->op == OP_SUBTRACT ? -count : count);
  if (!is_error(time))
    diag_help(report(c, time->span, "an interval moves a date or timestamp, not %s",
                     time->type->base->name),
              "write `cast(x as timestamp)` or `cast(x as date)`");
  return error_node(c, infix->span);
}

const Expr *with_unit_as_text(Checker *c, const Expr *call) {
  static const char adders[] = " timestampadd dateadd date_add ";
  static const char subtracters[] = " timestampdiff timediff datediff date_diff ";
  if (call->operands.count != 3 || call->operands.items[0]->kind != EXPR_NAME) return call;
  const char *unit = call->operands.items[0]->name.key;
  const char *word = arena_format(c->arena, " %s ", call->name.key);
  bool is_unit = unit_named(unit) || strcmp(unit, "quarter") == 0 || strcmp(unit, "dayofyear") == 0;
  if (!is_unit || (!strstr(adders, word) && !strstr(subtracters, word))) return call;
  Functions own = find_functions(c, call->name.key, call->span.source);
  if (own.count && !own.items[0]->decl->span.source->is_library) return call;
  Expr *plain = NEW(c->arena, Expr), *text = NEW(c->arena, Expr);
  *text = (Expr){
      .kind = EXPR_STRING, .span = call->operands.items[0]->span, .bytes = {unit, strlen(unit)}};
  *plain = *call;
  plain->is_operator = true;
  plain->name.key = strstr(adders, word) ? "timestampadd" : "timestampdiff";
  plain->operands = (Exprs){0};
  for (size_t i = 0; i < call->operands.count; i++)
    PUSH(c->arena, plain->operands, i ? call->operands.items[i] : text);
  return plain;
}
