#include "optimise/invariance.h"

#include "optimise/effects.h"

void nest_enter_loop(void *pass, Statement *loop) {
  Nest *nest = pass;
  PUSH(nest->o->arena, nest->loops, loop);
}

// A query's columns change from row to row, which no loop around it shows.
bool nest_enter_statement(void *pass, Statement *statement) {
  const Nest *nest = pass;
  return statement->kind != STATEMENT_EXPECT || !nest->loops.count;
}

void nest_leave_statement(void *pass, Statement *statement) {
  Nest *nest = pass;
  if (!nest->loops.count || LAST(nest->loops) != statement) return;
  nest->loops.count--;
  const Body *prelude = pointer_get(&nest->preludes, statement);
  if (prelude) prepend_statements(nest->o, statement, *prelude);
}

Variable *declare_before(Nest *nest, Statement *loop, const char *name, const Type *type,
                         Node *value) {
  Optimiser *o = nest->o;
  Variable *variable = make_variable(o, VARIABLE_VAR, name, type);
  Body *prelude = ENTRY_FOR(o->arena, &nest->preludes, loop, Body);
  PUSH(o->arena, *prelude, make_declaration(o, loop->span, variable, value));
  return variable;
}

typedef struct Question {
  Optimiser *o;
  const Statement *loop;
  Site asked; // What is declared in there is the expression's own.
  unsigned overlooked;
  int lets_followed;
  bool varies;
} Question;

static bool is_declared_in(const Usage *usage, Site site) {
  return usage->declared.start >= site.start && usage->declared.start <= site.end;
}

static bool varies(Question question, const Node *node);

static bool path_varies(Question *q, const Node *path) {
  enum { MOST_LETS_FOLLOWED = 4 };
  const Variable *variable = node_root(path);
  const Usage *usage = usage_of(q->o, variable);
  if (is_declared_in(usage, q->asked)) return false;
  if (variable->is_set_once) return site_is_in(usage->declared, q->loop);
  if (!is_declared_in(usage, q->loop->site))
    return (usage->change_kinds & ~q->overlooked) && changes_within(q->o, path, q->loop);
  // A `let` is declared anew in each turn, but perhaps with the same value.
  const Statement *let = usage->declaration;
  if (variable->kind != VARIABLE_LET || !let || let->kind != STATEMENT_LET ||
      ++q->lets_followed > MOST_LETS_FOLLOWED)
    return true;
  Question inner = *q;
  inner.overlooked = 0;
  return varies(inner, let->values.items[0]);
}

static bool examine(void *pass, Node *node) {
  Question *q = pass;
  if (q->varies) return false;
  if (!node_is_path(node)) return true;
  q->varies = path_varies(q, node);
  return false;
}

static bool varies(Question question, const Node *node) {
  question.asked = node->site;
  walk_node(&(Visitor){&question, .enter_node = examine}, (Node *)node);
  return question.varies || (effects_of(node) & EFFECT_SHOWS);
}

Statement *outermost_invariant_loop(Nest *nest, const Node *node, unsigned overlooked) {
  Statement *found = NULL;
  for (size_t i = nest->loops.count; i-- > 0;) {
    Statement *loop = nest->loops.items[i];
    if (varies((Question){.o = nest->o, .loop = loop, .overlooked = overlooked}, node)) break;
    found = loop;
  }
  return found;
}
