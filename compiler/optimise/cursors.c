// Rule: a loop that asks for positions in one string does not walk it from its start each time.
//
//   for … { substr(s, i, n) }   =>   var cursor; for … { cursor_substr(s, i, n, cursor) }
//
// A cursor knows how much of the string is ASCII, its length, and where its other characters
// start; see udf_cursor.h. Appending leaves all that true, and any other change starts it afresh.
//
//   left(s, length(s) - n)      =>   all but the last n characters, which need no counting
//   length(s) > 0               =>   a test that looks at only that many characters
#include <string.h>

#include "optimise/invariance.h"
#include "optimise/passes.h"
#include "optimise/positions.h"

enum { MOST_CURSORS = 32 };

typedef struct Cursor {
  const Node *subject;
  const Statement *loop;
  Variable *ascii, *counted, *offsets; // The last is NULL while only the length is asked for.
} Cursor;

typedef struct Cursors {
  Nest nest;
  LIST(Cursor *) all;
} Cursors;

// A variable that is there before the loop is checked then, which spares the first turn a slow
// call.
static Node *known_ascii(Optimiser *o, const Node *subject, const Statement *loop) {
  if (subject->kind == NODE_VARIABLE && !subject->variable->type->nullable &&
      !subject->variable->is_set_once &&
      !site_is_in(usage_of(o, subject->variable)->declared, loop) &&
      usage_of(o, subject->variable)->declared.start < loop->site.start)
    return make_library_call(o, "short_ascii_size", NODES(detach_node(o, subject)));
  size_t size = 0;
  Bytes text = subject->kind == NODE_LITERAL ? subject->literal->bytes : (Bytes){0};
  while (size < text.size && (uint8_t)text.data[size] < 0x80) size++;
  return make_integer(o, loop->span, UDF_BIGINT, (int64_t)size);
}

static Node *no_offsets(Optimiser *o, Span span) {
  const Type *type = type_array(&o->all->program->types, type_of_kind(o, UDF_BIGINT));
  return make_node(o, NODE_ARRAY, span, type, (Nodes){0});
}

static Cursor *cursor_for(Cursors *c, const Node *subject, Statement *loop) {
  Optimiser *o = c->nest.o;
  for (size_t i = c->all.count; i-- > 0 && i + MOST_CURSORS >= c->all.count;)
    if (c->all.items[i]->loop == loop && nodes_match(c->all.items[i]->subject, subject))
      return c->all.items[i];
  const Type *bigint = type_of_kind(o, UDF_BIGINT);
  Cursor *cursor = NEW(o->arena, Cursor);
  *cursor = (Cursor){.subject = subject, .loop = loop};
  cursor->ascii =
      declare_before(&c->nest, loop, "ascii_size", bigint, known_ascii(o, subject, loop));
  cursor->counted =
      declare_before(&c->nest, loop, "counted", bigint, make_integer(o, loop->span, UDF_BIGINT, 0));
  PUSH(o->arena, c->all, cursor);
  return cursor;
}

// A variable that is only given whole new values is followed through them.
static unsigned followed_changes(const Node *subject) {
  return subject->kind == NODE_VARIABLE ? CHANGE_ASSIGN | CHANGE_APPEND : 0;
}

static void use_cursor(Cursors *c, Node *call, const Positional *positional) {
  Optimiser *o = c->nest.o;
  const Node *subject = call->operands.items[positional->subject];
  Statement *loop = outermost_invariant_loop(&c->nest, subject, followed_changes(subject));
  if (!loop) return;
  fired(o, "cursor", call->span);
  Cursor *cursor = cursor_for(c, subject, loop);
  bool seeks = call->operands.count > 1;
  if (seeks && !cursor->offsets) {
    Node *empty = no_offsets(o, loop->span);
    cursor->offsets = declare_before(&c->nest, loop, "offsets", empty->type, empty);
  }
  redirect_call(
      o, call, positional->with_cursor,
      NODES(make_read(o, call->span, cursor->ascii), make_read(o, call->span, cursor->counted)));
  if (seeks) PUSH(o->arena, call->operands, make_read(o, call->span, cursor->offsets));
}

static bool starts_at_the_start(const Node *call, size_t subject) {
  return call->operands.count > 1 && node_is_integer(call->operands.items[subject + 1], 1);
}

static const Node *past_widening(const Node *node) {
  while (node->kind == NODE_CONVERT && type_is_integer(node->type) && node->type->kind >= UDF_INT &&
         type_is_integer(node->operands.items[0]->type))
    node = node->operands.items[0];
  return node;
}

// length(s) < 3   =>   characters_up_to(s, 4) < 3
static void compare_length(Optimiser *o, Node *test) {
  enum { FEW = 16 };
  const Node *length = past_widening(test->operands.items[0]);
  const Node *bound = test->operands.items[1];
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

static void cut_from_the_end(Optimiser *o, Node *call) {
  const char *symbol = node_symbol(call);
  bool is_prefix = strcmp(symbol, "udf_left") == 0 || (strcmp(symbol, "udf_substr") == 0 &&
                                                       node_is_integer(call->operands.items[1], 1));
  const Node *count = is_prefix ? LAST(call->operands) : call;
  if (count->kind != NODE_OPERATOR || count->op != OP_SUBTRACT) return;
  const Node *length = past_widening(count->operands.items[0]);
  Node *string = call->operands.items[0];
  Node *dropped = count->operands.items[1];
  if (strcmp(node_symbol(length), "udf_char_count") != 0 || !node_is_path(string) ||
      !nodes_match(length->operands.items[0], string) || dropped->kind != NODE_LITERAL ||
      dropped->literal->integer < 0)
    return;
  fired(o, "bounded-length", call->span);
  call->operands.count = 1;
  redirect_call(o, call, "without_last", NODES(dropped));
}

static bool enter_node(void *pass, Node *node) {
  Cursors *c = pass;
  if (node->kind == NODE_OPERATOR && operator_compares(node->op)) compare_length(c->nest.o, node);
  if (node->kind == NODE_CALL) cut_from_the_end(c->nest.o, node);
  return node->kind != NODE_LAMBDA && node->kind != NODE_MEMO;
}

static void leave_node(void *pass, Node *node) {
  Cursors *c = pass;
  const Positional *positional = c->nest.loops.count ? positional_call(node) : NULL;
  if (positional && positional->with_cursor && !starts_at_the_start(node, positional->subject))
    use_cursor(c, node, positional);
}

// ---- Starting afresh ----

static bool is_part_of(const Node *value, const Variable *string) {
  value = node_past_slices(value);
  return value->kind == NODE_VARIABLE && value->variable == string && !string->type->nullable;
}

// A part of a string that is all ASCII is all ASCII too.
static void restart(Optimiser *o, const Cursor *cursor, Statement *assignment) {
  Span span = assignment->span;
  Variable *string = cursor->subject->variable;
  Node *ascii = make_integer(o, span, UDF_BIGINT, 0);
  Body steps = {0};
  if (is_part_of(assignment->values.items[1], string)) {
    Node *sizes[2];
    for (size_t i = 0; i < 2; i++)
      sizes[i] = make_library_call(o, "text_size", NODES(make_read(o, span, string)));
    Node *is_ascii = make_operator(o, OP_EQUAL, make_read(o, span, cursor->ascii), sizes[0]);
    Variable *was_ascii = make_variable(o, VARIABLE_LET, "was_ascii", is_ascii->type);
    PUSH(o->arena, steps, make_declaration(o, span, was_ascii, is_ascii));
    ascii = make_node(o, NODE_CHOICE, span, ascii->type,
                      NODES(make_read(o, span, was_ascii), sizes[1], ascii));
  }
  PUSH(o->arena, steps, detach_statement(o, assignment));
  append_body(
      o, &steps,
      STATEMENTS(make_assignment(o, cursor->ascii, ascii),
                 make_assignment(o, cursor->counted, make_integer(o, span, UDF_BIGINT, 0))));
  if (cursor->offsets)
    PUSH(o->arena, steps, make_assignment(o, cursor->offsets, no_offsets(o, span)));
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
  walk_body(&(Visitor){&(Cursors){.nest = {.o = o}}, enter_node, leave_node, nest_enter_statement,
                       leave_statement, nest_enter_loop, NULL},
            &o->body);
}
