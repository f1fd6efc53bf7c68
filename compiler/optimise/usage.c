#include "optimise/usage.h"

#include "optimise/operations.h"

typedef struct Numbering {
  Optimiser *o;
  uint32_t position;
  const Statement *loop;
} Numbering;

Usage *usage_of(Optimiser *o, const Variable *variable) {
  return ENTRY_FOR(o->arena, &o->usages, variable, Usage);
}

ChangeKind change_to_operand(const Node *node, size_t position) {
  switch (node->kind) {
  case NODE_PUSH:
  case NODE_EXTEND:
  case NODE_RESERVE: return position ? 0 : CHANGE_GROW;
  case NODE_TAKE: return CHANGE_UNKNOWN;
  case NODE_POP:
  case NODE_REMOVE: return position ? 0 : CHANGE_SHRINK;
  case NODE_CALL:
    if (node->callee->parameters.items[position]->kind != VARIABLE_VAR_PARAMETER) return 0;
    return operation_has(node_symbol(node), OPERATION_REORDERS) ? CHANGE_REORDER : CHANGE_UNKNOWN;
  default: return 0;
  }
}

// ---- Numbering ----

static void note_change(Numbering *n, ChangeKind kind, const Node *place) {
  Usage *usage = usage_of(n->o, node_root(place));
  PUSH(n->o->arena, usage->changes, (Change){kind, place, NULL, n->position});
  usage->change_kinds |= kind;
}

static void note_declarations(Numbering *n, Statement *statement) {
  EACH (variable, statement->variables) {
    Usage *usage = usage_of(n->o, *variable);
    usage->declaration = statement;
    usage->declared = (Site){n->position, n->position, n->loop};
    if (!usage->uses) usage->last_use = usage->declared;
  }
}

static bool enter_node(void *pass, Node *node) {
  Numbering *n = pass;
  node->site = (Site){.start = ++n->position, .loop = n->loop};
  EACH (parameter, node->parameters) usage_of(n->o, *parameter)->declared = node->site;
  return true;
}

static void leave_node(void *pass, Node *node) {
  Numbering *n = pass;
  node->site.end = ++n->position;
  for (size_t i = 0; i < node->operands.count; i++)
    if (change_to_operand(node, i))
      note_change(n, change_to_operand(node, i), node->operands.items[i]);
  if (node->kind != NODE_VARIABLE) return;
  Usage *usage = usage_of(n->o, node->variable);
  usage->uses++;
  usage->last_use = node->site;
}

static bool is_take(const Node *node, void *unused) {
  (void)unused;
  return node->kind == NODE_TAKE;
}

static bool enter_statement(void *pass, Statement *statement) {
  Numbering *n = pass;
  statement->site = (Site){.start = ++n->position, .loop = n->loop};
  if (statement->kind == STATEMENT_UPDATE) note_declarations(n, statement);
  // What was evaluated before an element is taken is still in use afterwards.
  if (statement->kind == STATEMENT_ASSIGN && !node_is_path(statement->values.items[0]) &&
      node_any(statement->values.items[1], is_take, NULL))
    note_change(n, CHANGE_UNKNOWN, statement->values.items[0]);
  return true;
}

static void enter_loop(void *pass, Statement *loop) {
  Numbering *n = pass;
  n->loop = loop;
  n->position++;
  note_declarations(n, loop);
}

static void leave_statement(void *pass, Statement *statement) {
  Numbering *n = pass;
  n->loop = statement->site.loop;
  statement->site.end = ++n->position;
  switch (statement->kind) {
  case STATEMENT_LET: note_declarations(n, statement); break;
  case STATEMENT_ASSIGN:
    note_change(n, CHANGE_ASSIGN, statement->values.items[0]);
    LAST(usage_of(n->o, node_root(statement->values.items[0]))->changes).value =
        statement->values.items[1];
    break;
  case STATEMENT_UPDATE: note_change(n, CHANGE_ASSIGN, statement->values.items[0]); break;
  case STATEMENT_APPEND: note_change(n, CHANGE_APPEND, statement->values.items[0]); break;
  case STATEMENT_ITERATE:
    EACH (variable, n->o->instance->state_variables)
      note_change(n, CHANGE_UNKNOWN, make_read(n->o, statement->span, *variable));
    break;
  default: break;
  }
}

void find_usages(Optimiser *o) {
  o->usages = (PointerMap){0};
  walk_body(&(Visitor){&(Numbering){.o = o}, enter_node, leave_node, enter_statement,
                       leave_statement, enter_loop, NULL},
            &o->body);
}

// ---- Questions ----

bool site_is_in(Site site, const Statement *loop) {
  while (site.loop && site.loop != loop) site = site.loop->site;
  return site.loop == loop;
}

static size_t path_length(const Node *path) {
  return path->kind == NODE_VARIABLE ? 0 : 1 + path_length(path->operands.items[0]);
}

static const Node *shortened(const Node *path, size_t length) {
  for (size_t excess = path_length(path); excess > length; excess--) path = path->operands.items[0];
  return path;
}

// Both start from the same variable. Any two indexes or keys may be equal.
static bool may_overlap(const Node *a, const Node *b) {
  a = shortened(a, path_length(b));
  b = shortened(b, path_length(a));
  for (; a->kind != NODE_VARIABLE; a = a->operands.items[0], b = b->operands.items[0])
    if (a->kind == NODE_FIELD && a->index != b->index) return false;
  return true;
}

static size_t first_change_after(const Usage *usage, uint32_t position) {
  size_t low = 0;
  for (size_t high = usage->changes.count; low < high;) {
    size_t middle = (low + high) / 2;
    if (usage->changes.items[middle].position > position)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

static bool has_change(Optimiser *o, const Node *path, uint32_t after, uint32_t until,
                       unsigned kinds, bool only_of_size) {
  enum { MOST_EXAMINED = 64 };
  const Usage *usage = usage_of(o, node_root(path));
  size_t first = first_change_after(usage, after);
  for (size_t i = first; i < usage->changes.count; i++) {
    const Change *change = &usage->changes.items[i];
    if (change->position > until) break;
    if (i - first == MOST_EXAMINED) return true;
    bool is_of_part = only_of_size && path_length(change->place) > path_length(path);
    if ((change->kind & kinds) && !is_of_part && may_overlap(change->place, path)) return true;
  }
  return false;
}

static uint32_t latest_before(Site from, Site to) {
  while (to.loop && !site_is_in(from, to.loop)) to = to.loop->site;
  return to.end;
}

bool changes_between(Optimiser *o, const Node *path, Site from, Site to) {
  return usage_of(o, node_root(path))->changes.count &&
         has_change(o, path, from.end, latest_before(from, to), CHANGE_ANY, false);
}

bool shrinks_between(Optimiser *o, const Node *path, Site from, Site to) {
  return has_change(o, path, from.end, latest_before(from, to),
                    CHANGE_ASSIGN | CHANGE_SHRINK | CHANGE_UNKNOWN, true);
}

bool changes_within(Optimiser *o, const Node *path, const Statement *statement) {
  return has_change(o, path, statement->site.start, statement->site.end, CHANGE_ANY, false);
}

bool resized_within(Optimiser *o, const Node *path, const Statement *statement) {
  return has_change(o, path, statement->site.start, statement->site.end, ~(unsigned)CHANGE_REORDER,
                    true);
}

bool changes_what_outlives(Optimiser *o, Site from, Site to) {
  const Statement stretch = {.site = {from.start, to.end, NULL}};
  if (!o->instance) return false;
  EACH (variable, o->instance->state_variables)
    if (changes_within(o, make_read(o, (Span){0}, *variable), &stretch)) return true;
  EACH (variable, o->instance->parameters)
    if (changes_within(o, make_read(o, (Span){0}, *variable), &stretch)) return true;
  return false;
}
