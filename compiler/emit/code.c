// Instructions as C statements.
#include <string.h>

#include "emit/emitter.h"

static bool needs_braces(const Slot *slot) {
  if (slot->count || slot->storage == STORAGE_FRAME) return true;
  if (slot->storage == STORAGE_RAW) return !strchr(slot->c_type, '*');
  return !slot_is_pointer(slot) && (!type_is_simple(slot->type) || slot->type->kind == UDF_DECIMAL);
}

static void put_initialised(Emitter *e, Slot *slot, const char *value) {
  const char *c_type = slot_type(e, slot);
  const char *name = slot_name(e, e->routine, slot);
  put_line(e, "%s%s = %s;", declaration(e, c_type, name),
           slot->count ? FORMAT(e, "[%zu]", slot->count) : "", value);
  if (!slot->is_read) put_line(e, "(void)%s;", name);
}

void put_declaration(Emitter *e, Slot *slot) {
  bool is_flag = slot->type && slot->type->kind == UDF_BOOLEAN;
  put_initialised(e, slot,
                  needs_braces(slot)      ? "{0}"
                  : slot_is_pointer(slot) ? "NULL"
                  : is_flag               ? "false"
                                          : "0");
}

static bool initialises(const Instruction *instruction, const Slot *slot) {
  if (instruction->kind != INSTRUCTION_SET) return false;
  const Term *target = instruction->target;
  if (slot_is_pointer(slot) && target->kind == TERM_ADDRESS)
    target = target->parts.items[0];
  else if (slot_is_pointer(slot))
    return false;
  return target->kind == TERM_SLOT && target->slot == slot;
}

static void put_label(Emitter *e, Label *label) {
  if (label->uses) text_format(e->out, "%s:;\n", label_name(e, label));
}

// ---- Jumps ----

bool returns_directly(const Emitter *e) {
  return !e->routine->epilogue.instructions.count && !routine_is_generator(e->routine);
}

const char *failure_text(Emitter *e, const Label *label) {
  const Routine *routine = e->routine;
  if (!label->line) return "UDF_ERROR";
  const char *function = routine->name ? c_string(e, routine->name) : "NULL";
  const char *file =
      c_string(e, e->is_module ? source_name(routine->source) : routine->source->path);
  return FORMAT(e, "udf_failed_at(cx, %s, %s, %d)", function, file, label->line);
}

static const char *jump_text(Emitter *e, const Instruction *jump) {
  Label *label = jump->label;
  if (jump->jump != JUMP_GOTO) return jump->jump == JUMP_BREAK ? "break" : "continue";
  if (label->skips_epilogue || (label->is_failure && returns_directly(e)))
    return FORMAT(e, "return %s", failure_text(e, label));
  if (label == e->routine->end && returns_directly(e))
    return e->only_flags_errors ? "return failed" : "return UDF_OK";
  return FORMAT(e, "goto %s", label_name(e, label));
}

static void put_jump(Emitter *e, const Instruction *jump) {
  if (e->only_flags_errors && jump->label->is_failure) {
    put_flagging_jump(e, jump);
  } else if (jump->source) {
    const char *condition = term_text(e, jump->source);
    put_line(e, "if (%s) %s;", condition, jump_text(e, jump));
  } else {
    put_line(e, "%s;", jump_text(e, jump));
  }
}

// ---- Blocks ----

static const Instruction *lone_if(const Code *code) {
  const Instruction *only = code->instructions.count == 1 ? code->instructions.items[0] : NULL;
  return only && only->kind == INSTRUCTION_IF && !only->declares.count ? only : NULL;
}

static void put_if(Emitter *e, const Instruction *branch) {
  put_line(e, "if (%s) {", term_text(e, branch->source));
  put_code(e, branch->body);
  while (branch->otherwise && lone_if(branch->otherwise)) {
    branch = lone_if(branch->otherwise);
    put_line(e, "} else if (%s) {", term_text(e, branch->source));
    put_code(e, branch->body);
  }
  if (branch->otherwise) {
    put_line(e, "} else {");
    put_code(e, branch->otherwise);
  }
  put_line(e, "}");
}

static void put_loop(Emitter *e, const Instruction *loop) {
  const char *condition = loop->source ? term_text(e, loop->source) : NULL;
  if (loop->step)
    put_line(e, "for (; %s; %s) {", condition, term_text(e, loop->step));
  else if (condition)
    put_line(e, "while (%s) {", condition);
  else
    put_line(e, "for (;;) {");
  put_code(e, loop->body);
  put_label(e, loop->next_turn);
  put_line(e, "}");
  put_label(e, loop->label);
}

// The frame's `resume` is 0 when there are no more rows, 1 at the start, and then counts yields.
static void put_yield(Emitter *e, const Instruction *yield) {
  put_line(e, "frame->resume = %zu;", yield->yields_after + 1);
  put_line(e, "*has_row = true;");
  put_line(e, "return UDF_OK;");
  text_format(e->out, "resume_%zu:;\n", yield->yields_after + 1);
}

static void put_instruction(Emitter *e, const Instruction *instruction) {
  const char *target = NULL;
  switch (instruction->kind) {
  case INSTRUCTION_START: break;
  case INSTRUCTION_SET:
    target = term_text(e, instruction->target);
    put_line(e, "%s = %s;", target, term_text(e, instruction->source));
    break;
  case INSTRUCTION_SWAP:
    declare_symbol(e, "udf_swap", NULL);
    target = term_text(e, instruction->target);
    put_line(e, "UDF_SWAP(%s, %s);", target, term_text(e, instruction->source));
    break;
  case INSTRUCTION_DO: put_line(e, "%s;", term_text(e, instruction->source)); break;
  case INSTRUCTION_JUMP: put_jump(e, instruction); break;
  case INSTRUCTION_LABEL: put_label(e, instruction->label); break;
  case INSTRUCTION_IF: put_if(e, instruction); break;
  case INSTRUCTION_LOOP: put_loop(e, instruction); break;
  case INSTRUCTION_BLOCK:
    put_line(e, "{");
    put_code(e, instruction->body);
    put_line(e, "}");
    break;
  case INSTRUCTION_YIELD: put_yield(e, instruction); break;
  case INSTRUCTION_COMMENT: put_comment(e, instruction->text); break;
  }
}

static void put_line_directive(Emitter *e, const Instruction *instruction) {
  if (e->options.line_directives && e->routine->source && instruction->line)
    text_format(e->out, "#line %d %s\n", instruction->line, c_string(e, e->routine->source->path));
}

void put_code(Emitter *e, const Code *code) {
  EACH (each, code->instructions) {
    const Instruction *instruction = *each;
    Slot *initialised = NULL;
    EACH (slot, instruction->declares) {
      if (initialises(instruction, *slot))
        initialised = *slot;
      else
        put_declaration(e, *slot);
    }
    put_line_directive(e, instruction);
    if (initialised)
      put_initialised(e, initialised, term_text(e, instruction->source));
    else
      put_instruction(e, instruction);
  }
}
