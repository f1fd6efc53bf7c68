// Rule: a loop that asks for positions in one string does not walk it from its start each time.
//
//   for … { substr(s, i, n) }   =>   var cursor; for … { cursor_substr(s, i, n, cursor) }
//
// A cursor knows how much of the string is ASCII, where it last was, and its length; see
// udf_cursor.h. Appending leaves all that true, and any other change starts it afresh.
//
//   length(s) > 0               =>   a test that looks at only that many characters
#include <string.h>

#include "optimise/invariance.h"
#include "optimise/passes.h"

enum { CURSOR_PARTS = 3, MOST_CURSORS = 32 };

static const struct {
  const char *symbol, *with_cursor;
  size_t subject;
} seeking_calls[] = {
    {"udf_char_count", "cursor_length", 0},
    {"udf_substr", "cursor_substr", 0},
    {"udf_character_at", "cursor_character", 0},
    {"udf_locate", "cursor_locate", 1},
};

typedef struct Cursor {
  const Node *subject;
  const Statement *loop;
  Variable *parts[CURSOR_PARTS]; // The first is how much is ASCII.
} Cursor;

typedef struct Cursors {
  Nest nest;
  LIST(Cursor *) all;
} Cursors;

static int64_t known_ascii(const Node *subject) {
  size_t size = 0;
  Bytes text = subject->kind == NODE_LITERAL ? subject->literal->bytes : (Bytes){0};
  while (size < text.size && (uint8_t)text.data[size] < 0x80) size++;
  return (int64_t)size;
}

static Cursor *cursor_for(Cursors *c, const Node *subject, Statement *loop) {
  static const char *const names[CURSOR_PARTS] = {"ascii_size", "last_seen", "counted"};
  Optimiser *o = c->nest.o;
  for (size_t i = c->all.count; i-- > 0 && i + MOST_CURSORS >= c->all.count;)
    if (c->all.items[i]->loop == loop && nodes_match(c->all.items[i]->subject, subject))
      return c->all.items[i];
  Cursor *cursor = NEW(o->arena, Cursor);
  *cursor = (Cursor){subject, loop, {0}};
  for (size_t i = 0; i < CURSOR_PARTS; i++)
    cursor->parts[i] =
        declare_before(&c->nest, loop, names[i], type_of_kind(o, UDF_BIGINT),
                       make_integer(o, loop->span, UDF_BIGINT, i ? 0 : known_ascii(subject)));
  PUSH(o->arena, c->all, cursor);
  return cursor;
}

// A variable that is only given whole new values is followed through them.
static unsigned followed_changes(const Node *subject) {
  return subject->kind == NODE_VARIABLE ? CHANGE_ASSIGN | CHANGE_APPEND : 0;
}

static void use_cursor(Cursors *c, Node *call, const char *with_cursor, const Node *subject) {
  Optimiser *o = c->nest.o;
  Statement *loop = outermost_invariant_loop(&c->nest, subject, followed_changes(subject));
  if (!loop) return;
  fired(o, "cursor", call->span);
  const Cursor *cursor = cursor_for(c, subject, loop);
  Nodes arguments = call->operands;
  for (size_t i = 0; i < CURSOR_PARTS; i++)
    PUSH(o->arena, arguments, make_read(o, call->span, cursor->parts[i]));
  Node *seeking = make_library_call(o, with_cursor, arguments);
  call->callee = seeking->callee;
  call->operands = seeking->operands;
}

static bool starts_at_the_start(const Node *call, size_t subject) {
  return call->operands.count > 1 && node_is_integer(call->operands.items[subject + 1], 1);
}

// length(s) < 3   =>   characters_up_to(s, 4) < 3
static void compare_length(Optimiser *o, Node *test) {
  enum { FEW = 16 };
  Node *length = test->operands.items[0];
  const Node *bound = test->operands.items[1];
  while (length->kind == NODE_CONVERT && type_is_integer(length->type) &&
         length->type->kind >= UDF_INT)
    length = length->operands.items[0];
  if (strcmp(node_symbol(length), "udf_char_count") != 0 || bound->kind != NODE_LITERAL ||
      !type_is_integer(bound->type) || bound->literal->integer < 0 || bound->literal->integer > FEW)
    return;
  int64_t count = bound->literal->integer;
  Node *counted = make_library_call(
      o, "characters_up_to",
      NODES(length->operands.items[0], make_integer(o, test->span, UDF_INT, count + 1)));
  fired(o, "bounded-length", test->span);
  test->operands.items[0] = make_conversion(o, counted, bound->type->kind);
}

static bool enter_node(void *pass, Node *node) {
  Cursors *c = pass;
  if (node->kind == NODE_OPERATOR && operator_compares(node->op)) compare_length(c->nest.o, node);
  return node->kind != NODE_LAMBDA && node->kind != NODE_MEMO;
}

static void leave_node(void *pass, Node *node) {
  Cursors *c = pass;
  const char *symbol = c->nest.loops.count ? node_symbol(node) : "";
  for (size_t i = 0; *symbol && i < COUNT_OF(seeking_calls); i++) {
    size_t subject = seeking_calls[i].subject;
    if (strcmp(symbol, seeking_calls[i].symbol) == 0 && !starts_at_the_start(node, subject))
      use_cursor(c, node, seeking_calls[i].with_cursor, node->operands.items[subject]);
  }
}

// ---- Starting afresh ----

static bool is_part_of(const Node *value, const Variable *string) {
  while (value->kind == NODE_CALL && value->callee->slice && *node_symbol(value) &&
         strcmp(node_symbol(value), "udf_unicode_category") != 0)
    value = value->operands.items[0];
  return value->kind == NODE_VARIABLE && value->variable == string && !value->type->nullable;
}

// A part of a string that is all ASCII is all ASCII too.
static void restart(Optimiser *o, const Cursor *cursor, Statement *assignment) {
  Span span = assignment->span;
  Variable *string = cursor->subject->variable;
  Node *ascii = make_integer(o, span, UDF_BIGINT, 0);
  Body steps = {0};
  if (is_part_of(assignment->values.items[1], string) && !string->type->nullable) {
    Node *sizes[2];
    for (size_t i = 0; i < 2; i++)
      sizes[i] = make_library_call(o, "text_size", NODES(make_read(o, span, string)));
    Node *is_ascii = make_operator(o, OP_EQUAL, make_read(o, span, cursor->parts[0]), sizes[0]);
    Variable *was_ascii = make_variable(o, VARIABLE_LET, "was_ascii", is_ascii->type);
    PUSH(o->arena, steps, make_declaration(o, span, was_ascii, is_ascii));
    ascii = make_node(o, NODE_CHOICE, span, ascii->type,
                      NODES(make_read(o, span, was_ascii), sizes[1], ascii));
  }
  PUSH(o->arena, steps, detach_statement(o, assignment));
  for (size_t i = 0; i < CURSOR_PARTS; i++)
    PUSH(o->arena, steps,
         make_assignment(o, cursor->parts[i], i ? make_integer(o, span, UDF_BIGINT, 0) : ascii));
  *assignment = *make_block(o, span, steps);
}

typedef struct Restarts {
  Optimiser *o;
  const Cursor *cursor;
} Restarts;

static void restart_after_assignment(void *pass, Statement *statement) {
  const Restarts *r = pass;
  if (statement->kind == STATEMENT_ASSIGN &&
      node_root(statement->values.items[0]) == r->cursor->subject->variable)
    restart(r->o, r->cursor, statement);
}

static void leave_statement(void *pass, Statement *statement) {
  Cursors *c = pass;
  for (size_t i = c->all.count; statement_is_loop(statement) && i-- > 0;) {
    const Cursor *cursor = c->all.items[i];
    if (cursor->loop != statement) continue;
    if (followed_changes(cursor->subject))
      walk_statement(
          &(Visitor){&(Restarts){c->nest.o, cursor}, .leave_statement = restart_after_assignment},
          statement);
    c->all.items[i] = LAST(c->all);
    c->all.count--;
  }
  nest_leave_statement(c, statement);
}

void add_cursors(Optimiser *o) {
  find_usages(o);
  walk_body(&(Visitor){&(Cursors){.nest = {o}}, enter_node, leave_node, nest_enter_statement,
                       leave_statement, nest_enter_loop, NULL},
            &o->body);
}
