// Loops that single out a few ASCII characters, and skip or copy the rest:
//
//   for c in s { if c = '<' { out ||= '&lt;'; } else { out ||= c; } }
//
// The body then runs only for those marks, and the text between them is dealt with in one step.
// A search for their bytes is enough, since an ASCII byte is never part of another character.
#include <string.h>

#include "lower/lowerer.h"

enum { MOST_MARKS = 16 };

typedef struct Sifting {
  const Variable *character;
  char marks[MOST_MARKS];
  size_t mark_count;
  const Statement *copy; // The `out ||= c` that other characters come to, if any.
} Sifting;

// ---- What the body does with a character that is not a mark ----

typedef enum Answer { NO, YES, UNKNOWN } Answer;

static bool is_the_character(const Sifting *sifting, const Node *node) {
  return node->kind == NODE_VARIABLE && node->variable == sifting->character;
}

static bool add_mark(Sifting *sifting, const Node *character, const Node *mark) {
  if (!is_the_character(sifting, character) || mark->kind != NODE_LITERAL ||
      mark->literal->bytes.size != 1)
    return false;
  char byte = mark->literal->bytes.data[0];
  if (memchr(sifting->marks, byte, sifting->mark_count)) return true;
  if (sifting->mark_count == MOST_MARKS) return false;
  sifting->marks[sifting->mark_count++] = byte;
  return true;
}

static Answer answer_for_others(Sifting *sifting, const Node *test) {
  if (test->kind != NODE_OPERATOR) return UNKNOWN;
  Node *const *operands = test->operands.items;
  if (test->op == OP_EQUAL || test->op == OP_NOT_EQUAL) {
    if (!add_mark(sifting, operands[0], operands[1]) &&
        !add_mark(sifting, operands[1], operands[0]))
      return UNKNOWN;
    return test->op == OP_EQUAL ? NO : YES;
  }
  if (test->op == OP_NOT) {
    Answer inner = answer_for_others(sifting, operands[0]);
    return inner == UNKNOWN ? UNKNOWN : inner == YES ? NO : YES;
  }
  if (test->op != OP_AND && test->op != OP_OR) return UNKNOWN;
  Answer undecided = test->op == OP_AND ? YES : NO;
  EACH (operand, test->operands) {
    Answer answer = answer_for_others(sifting, *operand);
    if (answer != undecided) return answer;
  }
  return undecided;
}

typedef enum Ending { GOES_ON, CONTINUES, DOES_MORE } Ending;

static Ending follow_others(Sifting *sifting, Body body);

static Ending follow_branch(Sifting *sifting, const Statement *branch) {
  size_t taken = 0;
  for (; taken < branch->values.count; taken++) {
    Answer answer = answer_for_others(sifting, branch->values.items[taken]);
    if (answer == UNKNOWN) return DOES_MORE;
    if (answer == YES) break;
  }
  return taken < branch->bodies.count ? follow_others(sifting, branch->bodies.items[taken])
                                      : GOES_ON;
}

static bool is_copy(const Sifting *sifting, const Statement *statement) {
  return statement->kind == STATEMENT_APPEND && statement->values.count == 2 &&
         statement->values.items[0]->kind == NODE_VARIABLE &&
         is_the_character(sifting, statement->values.items[1]);
}

static Ending follow_others(Sifting *sifting, Body body) {
  EACH (each, body) {
    const Statement *statement = *each;
    if (statement->kind == STATEMENT_CONTINUE) return CONTINUES;
    if (statement->kind == STATEMENT_IF) {
      Ending ending = follow_branch(sifting, statement);
      if (ending != GOES_ON) return ending;
    } else if (is_copy(sifting, statement) && !sifting->copy) {
      sifting->copy = statement;
    } else {
      return DOES_MORE;
    }
  }
  return GOES_ON;
}

// ---- The loop ----

static Term *text_at(Lowerer *l, Term *text, Term *offset, Term *size) {
  return CALL(l, "udf_str_of", infix(l, member(l, text, "data"), "+", offset), size);
}

static void copy_text(Lowerer *l, const Statement *copy, Value text) {
  int line = enter_line(l, copy->span);
  bind(l, copy->values.items[1]->variable, text);
  lower_assignment(l, copy);
  l->line = line;
}

static Loop *begin_marks(Lowerer *l, const Node *subject, const Sifting *sifting) {
  Value value = lower_values(l, (Nodes){(Node **)&subject, 1, 1}).items[0];
  Term *guard = begin_guard(l, value.present);
  Term *text = steady(l, when_present(value), "text");
  Term *size = size_of(l, text);
  Term *offset = new_counter(l, number(l, 0), "offset");
  Loop *loop = begin_loop(l, infix(l, offset, "<", size), NULL);
  loop->is_bounded = true;
  loop->guard = guard;

  Bytes bytes = {arena_copy(l->arena, sifting->marks, sifting->mark_count), sifting->mark_count};
  Term *marks = literal(l, value.type, (Literal){.bytes = bytes});
  Term *mark_at = new_counter(l, CALL(l, "udf_str_find_mark", text, offset, marks), "mark_at");
  if (sifting->copy) {
    Term *count = raw_cast(l, "size_t", infix(l, mark_at, "-", offset));
    copy_text(l, sifting->copy, always(value.type, text_at(l, text, offset, count)));
  }
  jump_if(l, infix(l, mark_at, "==", size), loop->exits.at_break);
  set(l, offset, infix(l, mark_at, "+", number(l, 1)));
  Term *mark = bytes.size == 1 ? marks : text_at(l, text, mark_at, number(l, 1));
  PUSH(l->arena, loop->values, (Value){value.type, mark, NULL, true});
  return loop;
}

Loop *begin_sifting(Lowerer *l, const Statement *statement) {
  const Node *subject = statement->values.items[0];
  if (subject->type->kind != UDF_STRING || statement->variables.count != 1) return NULL;
  Sifting sifting = {.character = statement->variables.items[0]};
  if (follow_others(&sifting, statement->bodies.items[0]) == DOES_MORE || !sifting.mark_count)
    return NULL;
  return begin_marks(l, subject, &sifting);
}
