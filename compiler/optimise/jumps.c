// Rule: a jump to the end of a block is written as a person would write it, and a block that
// nothing leaves is just its statements.
//
//   { if c { A; leave; } B }       =>   if c { A } else { B }
//   { while c { A; leave; } }      =>   while c { A; break; }
#include "optimise/passes.h"

// Past this many, early exits stay jumps rather than nest.
enum { MOST_NESTED_EXITS = 8 };

// The blocks whose end comes next.
typedef struct Ends {
  const Statement *block;
  const struct Ends *more;
} Ends;

typedef struct Surroundings {
  const Ends *after;      // Falling off the end of this body.
  const Ends *after_loop; // `break`.
  const Ends *after_turn; // `continue`.
  bool ends_turn;
  int nested_exits;
} Surroundings;

typedef struct Jumps {
  Optimiser *o;
  PointerMap left_blocks;
} Jumps;

static bool includes(const Ends *ends, const Statement *block) {
  while (ends && ends->block != block) ends = ends->more;
  return ends != NULL;
}

static bool ends_by_leaving(Body body, const Ends *ends) {
  return body.count && LAST(body)->kind == STATEMENT_LEAVE && includes(ends, LAST(body)->target);
}

// Whether all that follows this `if` can be its `else`.
static bool is_early_exit(const Statement *statement, Surroundings around) {
  if (statement->kind != STATEMENT_IF || statement->bodies.count > statement->values.count ||
      around.nested_exits == MOST_NESTED_EXITS || around.ends_turn)
    return false;
  EACH (body, statement->bodies)
    if (!ends_by_leaving(*body, around.after)) return false;
  return true;
}

static void simplify_body(Jumps *j, Body *body, Surroundings around);

static void add_leave(Jumps *j, Body *to, Statement *leave, Surroundings around) {
  if (includes(around.after, leave->target)) return;
  if (includes(around.after_loop, leave->target))
    leave->kind = STATEMENT_BREAK;
  else if (includes(around.after_turn, leave->target))
    leave->kind = STATEMENT_CONTINUE;
  else
    pointer_set(j->o->arena, &j->left_blocks, leave->target, leave);
  PUSH(j->o->arena, *to, leave);
}

static void add_block(Jumps *j, Body *to, Statement *block, Surroundings around) {
  Body *body = &block->bodies.items[0];
  Ends after = {block, around.after};
  Ends after_turn = {block, around.after_turn};
  around.after = &after;
  if (around.ends_turn) around.after_turn = &after_turn;
  simplify_body(j, body, around);
  if (pointer_get(&j->left_blocks, block)) {
    PUSH(j->o->arena, *to, block);
    return;
  }
  if (block->comment && body->count && !body->items[0]->comment)
    body->items[0]->comment = block->comment;
  append_body(j->o, to, *body);
}

static void add_simplified(Jumps *j, Body *to, Statement *statement, Surroundings around) {
  if (statement->kind == STATEMENT_LEAVE) {
    add_leave(j, to, statement, around);
  } else if (statement->kind == STATEMENT_BLOCK) {
    add_block(j, to, statement, around);
  } else {
    if (statement_is_loop(statement))
      around = (Surroundings){.after_loop = around.after, .ends_turn = true};
    EACH (body, statement->bodies) simplify_body(j, body, around);
    PUSH(j->o->arena, *to, statement);
  }
}

static void simplify_body(Jumps *j, Body *body, Surroundings around) {
  Body simplified = {0};
  for (size_t i = 0; i < body->count; i++) {
    Statement *statement = body->items[i];
    Body rest = {body->items + i + 1, body->count - i - 1, body->count - i - 1};
    Surroundings here = around;
    if (rest.count && is_early_exit(statement, around)) {
      PUSH(j->o->arena, statement->bodies, rest);
      here.nested_exits++;
      rest.count = 0;
    }
    if (statement_is_jump(statement)) rest.count = 0;
    if (rest.count) {
      here.after = NULL;
      here.ends_turn = false;
    }
    add_simplified(j, &simplified, statement, here);
    if (!rest.count) break;
  }
  *body = simplified;
}

static void leave_node(void *pass, Node *node) {
  if (node->body.count) simplify_body(pass, &node->body, (Surroundings){0});
}

void simplify_jumps(Optimiser *o) {
  Jumps j = {o, {0}};
  walk_body(&(Visitor){&j, .leave_node = leave_node}, &o->body);
  simplify_body(&j, &o->body, (Surroundings){0});
}
