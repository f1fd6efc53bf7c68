// Rule: costly work that has surely been done already, with the same values, is not done again.
//
//   f(a) … f(a)   =>   var shared; { shared = f(a); shared } … shared
#include "optimise/copy.h"
#include "optimise/effects.h"
#include "optimise/passes.h"
#include "optimise/usage.h"

// How far back a match is looked for, and how large it may be.
enum { MOST_REMEMBERED = 48, LARGEST = 40 };

typedef struct Done {
  Node *node;
  const Node *as_written;
  Statement *statement;
  Variable *shared;
} Done;

typedef struct Sharing {
  Optimiser *o;
  LIST(Done *) available;
  LIST(Done *) shared;
  Statement *statement;
} Sharing;

static bool is_worth_sharing(const Node *node) {
  bool is_read = node->kind == NODE_LOOKUP && node->type->plain;
  if (node->kind != NODE_CALL && node->kind != NODE_CONVERT && !is_read) return false;
  if (node_has_no_value(node) || node_is_table(node) || node_size(node) > LARGEST) return false;
  // Later rules make a length cheap, and need to see it.
  if (node_calls_library(node, "length", UDF_STRING)) return false;
  unsigned effects = effects_of(node);
  return (effects & EFFECT_COSTS) && !(effects & (EFFECT_SHOWS | EFFECT_CHANGES)) &&
         node_constancy(node) == VARIES;
}

static bool reads_what_changed(Optimiser *o, const Node *node, Site from, Site to) {
  if (node_is_path(node)) return changes_between(o, node, from, to);
  EACH (operand, node->operands)
    if (reads_what_changed(o, *operand, from, to)) return true;
  return false;
}

static Done *done_before(Sharing *s, const Node *node) {
  for (size_t i = s->available.count; i-- > 0 && i + MOST_REMEMBERED >= s->available.count;) {
    Done *done = s->available.items[i];
    if (nodes_match(done->as_written, node) && done->as_written->type == node->type &&
        !reads_what_changed(s->o, node, done->as_written->site, node->site))
      return done;
  }
  return NULL;
}

static void reuse(Sharing *s, Done *done, Node *node) {
  Optimiser *o = s->o;
  fired(o, "share", node->span);
  if (!done->shared) {
    const char *name = node->kind == NODE_CALL ? node->callee->decl->name.key : "shared";
    done->shared = make_variable(o, VARIABLE_VAR, name, node->type);
    PUSH(o->arena, s->shared, done);
  }
  *node = *make_read(o, node->span, done->shared);
}

static void share_in_body(Sharing *s, Body body);

static void share_in_node(Sharing *s, Node *node, bool may_be_shared) {
  if (node->kind == NODE_LAMBDA) return;
  const Node *as_written = may_be_shared && is_worth_sharing(node) ? duplicate(s->o, node) : NULL;
  Done *earlier = as_written ? done_before(s, node) : NULL;
  if (earlier) {
    reuse(s, earlier, node);
    return;
  }
  size_t sure = s->available.count;
  Statement *statement = s->statement;
  share_in_body(s, node->body);
  s->statement = statement;
  for (size_t i = 0; i < node->operands.count; i++) {
    size_t before = s->available.count;
    if (!change_to_operand(node, i)) share_in_node(s, node->operands.items[i], true);
    // The tests of a choice, and the operands of `and`, each follow all those before.
    if (node->kind == NODE_CHOICE && picks_operand(node, i)) s->available.count = before;
    if (i == 0 && node_is_lazy(node)) sure = s->available.count;
  }
  bool may_stop = node_is_lazy(node) || node->kind == NODE_TRY || node->kind == NODE_ASSERT_FAILS;
  if (may_stop || node->body.count) s->available.count = sure;
  if (!as_written) return;
  Done *done = NEW(s->o->arena, Done);
  *done = (Done){node, as_written, statement, NULL};
  PUSH(s->o->arena, s->available, done);
}

static void share_in_statement(Sharing *s, Statement *statement) {
  StatementKind kind = statement->kind;
  if (kind == STATEMENT_EXPECT || kind == STATEMENT_UPDATE || statement->shows_operands) return;
  if (kind == STATEMENT_LET && statement->variables.items[0]->kind == VARIABLE_LET)
    statement->variables.items[0]->constancy = node_constancy(statement->values.items[0]);
  size_t sure = s->available.count;
  size_t first = kind == STATEMENT_ASSIGN || kind == STATEMENT_APPEND;
  for (size_t i = first; i < statement->values.count; i++) {
    s->statement = statement;
    Node *value = statement->values.items[i];
    // A loop may take a call's elements one at a time.
    if (kind != STATEMENT_FOR || !node_is_table(value))
      share_in_node(s, value, kind != STATEMENT_FOR);
    size_t tested = s->available.count;
    if (i == 0 || (kind != STATEMENT_IF && kind != STATEMENT_ASSERT)) sure = tested;
    if (kind != STATEMENT_IF) continue;
    share_in_body(s, statement->bodies.items[i]);
    s->available.count = tested;
  }
  for (size_t i = kind == STATEMENT_IF ? statement->values.count : 0; i < statement->bodies.count;
       i++)
    share_in_body(s, statement->bodies.items[i]);
  s->available.count = sure;
}

static void share_in_body(Sharing *s, Body body) {
  EACH (statement, body) share_in_statement(s, *statement);
}

void share_repeated_work(Optimiser *o) {
  find_usages(o);
  Sharing s = {.o = o};
  share_in_body(&s, o->body);
  EACH (each, s.shared) {
    const Done *done = *each;
    Span span = done->node->span;
    Statement *assignment = make_assignment(o, done->shared, detach_node(o, done->node));
    *done->node =
        *make_block_value(o, span, STATEMENTS(assignment), make_read(o, span, done->shared));
    prepend_statements(o, done->statement,
                       STATEMENTS(make_declaration(o, span, done->shared, NULL)));
  }
}
