// Where each slot is needed, which decides its scope, whether a generator's frame holds it, and
// whether a copy from it can be a move.
//
// A slot is needed from its first mention to its last, and for as long as any slot that borrows
// from it. Whatever an instruction writes to may borrow from all else that it mentions.
#include <assert.h>

#include "lower/lowerer.h"

typedef struct Loan {
  Slot *borrower, *lender;
} Loan;

typedef struct Copy {
  Instruction *instruction;
  size_t loop_start; // The position of the innermost loop around it, or 0.
} Copy;

typedef struct Walk {
  Lowerer *l;
  Routine *routine;
  size_t position;
  Stretch here;
  Slot *borrower;
  const Instruction *loop;
  LIST(Loan) loans;
  LIST(Copy) copies;
} Walk;

// ---- Stretches ----

static Stretch outer_stretch(Stretch stretch) {
  return (Stretch){stretch.code->outer, stretch.code->owner, stretch.code->owner};
}

static Stretch covering(Stretch a, Stretch b) {
  if (!a.code) return b;
  while (a.code != b.code) {
    assert(a.code && b.code);
    if (a.code->depth > b.code->depth)
      a = outer_stretch(a);
    else
      b = outer_stretch(b);
  }
  return (Stretch){a.code, a.first->position <= b.first->position ? a.first : b.first,
                   a.last->position >= b.last->position ? a.last : b.last};
}

// ---- Mentions ----

static bool can_borrow(const Slot *slot) {
  return slot->storage == STORAGE_VALUE ? type_is_bytes(slot->type)
                                        : slot->storage != STORAGE_OWNED;
}

static bool is_column(const Routine *routine, const Slot *slot) {
  EACH (column, routine->columns)
    if (*column == slot) return true;
  return false;
}

static void mention(Walk *walk, Slot *slot, bool is_read) {
  if (!slot->used.code) {
    slot->first_position = walk->position;
    if (!slot->is_parameter && !is_column(walk->routine, slot))
      PUSH(walk->l->arena, walk->routine->slots, slot);
  }
  slot->used = covering(slot->used, walk->here);
  slot->needed = slot->used;
  slot->last_position = walk->position;
  slot->is_read |= is_read;
  if (walk->borrower && walk->borrower != slot)
    PUSH(walk->l->arena, walk->loans, (Loan){walk->borrower, slot});
}

static void read_term(Walk *walk, Term *term) {
  if (!term) return;
  if (term->kind == TERM_SLOT) {
    term->slot->is_addressed |= term->slot->count > 0;
    mention(walk, term->slot, true);
  }
  if (term->kind == TERM_ROUTINE || term->kind == TERM_FUNCTION)
    PUSH(walk->l->arena, walk->routine->references, term);
  if (term->kind == TERM_SYMBOL && term->instance)
    PUSH(walk->l->arena, walk->routine->externs, term);
  if (term->kind == TERM_ADDRESS && direct_slot(term->parts.items[0]))
    direct_slot(term->parts.items[0])->is_addressed = true;
  EACH (part, term->parts) read_term(walk, *part);
}

// The slot that an assignment to `target` changes, unless it goes through a pointer.
static Slot *written_slot(const Term *target) {
  bool is_indirect = target->kind == TERM_ADDRESS || target->kind == TERM_INDEX;
  return is_indirect ? target->parts.items[0]->slot : direct_slot(target);
}

static void visit_operands(Walk *walk, Instruction *instruction) {
  Term *target = instruction->target;
  Slot *written = target ? written_slot(target) : NULL;
  walk->borrower = written && can_borrow(written) ? written : NULL;
  bool was_read = written && written->is_read;
  read_term(walk, instruction->source);
  // To clang, `x &= 1` is no use of x.
  if (written && instruction->kind == INSTRUCTION_SET) written->is_read = was_read;
  walk->borrower = NULL;
  read_term(walk, instruction->step);
  if (written && instruction->kind <= INSTRUCTION_SET)
    mention(walk, written, false);
  else
    read_term(walk, target);
}

static void visit_jump(Walk *walk, Instruction *jump) {
  if (walk->loop && jump->label == walk->loop->label)
    jump->jump = JUMP_BREAK;
  else if (walk->loop && jump->label == walk->loop->next_turn)
    jump->jump = JUMP_CONTINUE;
  else
    jump->label->uses++;
  if (jump->movable)
    PUSH(walk->l->arena, walk->copies, (Copy){jump, walk->loop ? walk->loop->position : 0});
}

static void visit_code(Walk *walk, Code *code, Instruction *owner);

static void visit(Walk *walk, Instruction *instruction) {
  instruction->position = ++walk->position;
  instruction->yields_before = walk->routine->yield_count;
  visit_operands(walk, instruction);
  if (instruction->kind == INSTRUCTION_JUMP) visit_jump(walk, instruction);
  if (instruction->kind == INSTRUCTION_YIELD) {
    EACH (column, walk->routine->columns) mention(walk, *column, true);
    walk->routine->yield_count++;
  }
  const Instruction *outer_loop = walk->loop;
  if (instruction->kind == INSTRUCTION_LOOP) walk->loop = instruction;
  if (instruction->body) visit_code(walk, instruction->body, instruction);
  if (instruction->otherwise) visit_code(walk, instruction->otherwise, instruction);
  walk->loop = outer_loop;
  instruction->yields_after = walk->routine->yield_count;
}

static void visit_code(Walk *walk, Code *code, Instruction *owner) {
  Stretch around = walk->here;
  *code = (Code){code->instructions, around.code, owner, around.code ? around.code->depth + 1 : 0};
  EACH (instruction, code->instructions) {
    walk->here = (Stretch){code, *instruction, *instruction};
    visit(walk, *instruction);
  }
  walk->here = around;
}

// ---- Decisions ----

// A loan is made after those that its lender depends on, so going backwards passes needs along.
static void extend_to_borrowers(Walk *walk) {
  for (size_t i = walk->loans.count; i-- > 0;) {
    Loan loan = walk->loans.items[i];
    if (loan.lender->last_position < loan.borrower->last_position)
      loan.lender->last_position = loan.borrower->last_position;
    loan.lender->needed = covering(loan.lender->needed, loan.borrower->needed);
  }
}

// A local that will be moved into the result starts with the result's buffer.
static void reuse_result(Lowerer *l, const Instruction *move) {
  Code *body = &l->routine->body;
  if (move->target != l->result.data || move->source->kind != TERM_SLOT) return;
  add(l, (Instruction){.kind = INSTRUCTION_SWAP,
                       .target = move->source,
                       .source = move->target,
                       .moved = move->moved,
                       .text = "Reuses the caller's buffer."});
  move_last_to_front(body);
  l->result.data = NULL;
}

static void choose_moves(Walk *walk) {
  EACH (copy, walk->copies) {
    Instruction *instruction = copy->instruction;
    const Slot *owner = direct_slot(instruction->movable);
    bool is_last =
        owner->last_position == instruction->position && owner->first_position > copy->loop_start;
    if (!is_last && !instruction->is_last_use) continue;
    instruction->label->uses--;
    instruction->kind = INSTRUCTION_SWAP;
    instruction->source = instruction->movable;
    if (!walk->routine->epilogue.instructions.count) reuse_result(walk->l, instruction);
  }
}

static void add_drop(Lowerer *l, Slot *slot) {
  Term *pointer = address(l, slot_term(l, slot));
  Term *arguments[] = {l->cx, pointer};
  if (slot->storage == STORAGE_FRAME)
    perform(l, call_term(l, routine_term(l, slot->generator, "_drop"), (Terms){arguments, 2, 0}),
            NULL);
  else if (type_is_bytes(slot->type))
    perform(l, CALL(l, "udf_string_drop", l->cx, pointer), NULL);
  else
    perform(l,
            CALL(l, slot->type->kind == UDF_ARRAY ? "udf_array_drop" : "udf_drop", l->cx,
                 descriptor(l, slot->type), pointer),
            NULL);
}

static void place_slot(Lowerer *l, Slot *slot) {
  Routine *routine = l->routine;
  Stretch scope = slot->is_addressed ? slot->needed : slot->used;
  bool is_owner = slot->storage == STORAGE_OWNED || slot->storage == STORAGE_FRAME;
  if (is_owner) add_drop(l, slot);
  slot->in_frame = routine_is_generator(routine) &&
                   (is_owner || scope.last->yields_after > scope.first->yields_before);
  if (!slot->in_frame)
    PUSH(l->arena, *(is_owner || slot->is_lasting ? &routine->lasting : &scope.first->declares),
         slot);
}

void settle_lifetimes(Lowerer *l) {
  Routine *routine = l->routine;
  Code *body = &routine->body;
  const Instruction *last = body->instructions.count ? LAST(body->instructions) : NULL;
  if (last && last->kind == INSTRUCTION_JUMP && !last->source && last->label == routine->end)
    body->instructions.count--;
  Walk walk = {.l = l, .routine = routine};
  visit_code(&walk, body, NULL);
  extend_to_borrowers(&walk);
  choose_moves(&walk);
  l->code = &routine->epilogue;
  EACH (slot, routine->slots) place_slot(l, *slot);
  EACH (slot, routine->columns) (*slot)->in_frame = true;
  EACH (slot, routine->parameters)
    (*slot)->in_frame = routine_is_generator(routine) && *slot != l->cx->slot;
}
