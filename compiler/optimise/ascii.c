// Rule: a short string that is cut or searched more than once is checked for ASCII once, and then
// positions in it, and in all of its parts, are offsets.
//
//   substr(s, instr(s, '=') + 1)   =>   let is_ascii = …; flagged_substr(s, …, is_ascii)
#include "optimise/passes.h"
#include "optimise/positions.h"
#include "optimise/usage.h"

typedef struct Whole {
  Variable *string;
  Nodes calls;
  bool is_in_loop;
} Whole;

typedef struct Ascii {
  Optimiser *o;
  PointerMap by_variable;
  LIST(Whole *) wholes;
} Ascii;

static bool only_gets_shorter(const Variable *string, const Usage *usage) {
  EACH (change, usage->changes) {
    const Node *whole =
        change->value ? node_past_slices(node_past_blocks((Node *)change->value)) : NULL;
    if (!whole || whole->kind != NODE_VARIABLE || whole->variable != string) return false;
  }
  return true;
}

// The variable that a string is a part of, if that is never given any other text; or NULL.
static Variable *whole_of(Optimiser *o, const Node *part) {
  enum { MOST_STEPS = 16 };
  Variable *whole = NULL;
  for (int step = 0; step < MOST_STEPS; step++) {
    part = node_past_slices(node_past_blocks((Node *)part));
    if (part->kind != NODE_VARIABLE || part->type->kind != UDF_STRING) break;
    const Usage *usage = usage_of(o, part->variable);
    const Statement *let = usage->declaration;
    bool is_given = part->variable->kind == VARIABLE_PARAMETER && !usage->declared.start;
    bool is_declared = let && let->kind != STATEMENT_UPDATE &&
                       part->variable->kind != VARIABLE_STATE && let->values.count &&
                       only_gets_shorter(part->variable, usage);
    if (!is_given && !is_declared) break;
    if (!part->variable->type->nullable) whole = part->variable;
    if (!let || let->kind != STATEMENT_LET) break;
    part = let->values.items[0];
  }
  return whole;
}

static bool enter_node(void *pass, Node *node) {
  Ascii *a = pass;
  const Positional *positional = positional_call(node);
  Variable *string = positional ? whole_of(a->o, node->operands.items[positional->subject]) : NULL;
  if (!string) return node->kind != NODE_LAMBDA && node->kind != NODE_MEMO;
  Whole *whole = ENTRY_FOR(a->o->arena, &a->by_variable, string, Whole);
  if (!whole->string) PUSH(a->o->arena, a->wholes, whole);
  whole->string = string;
  whole->is_in_loop |= node->site.loop != usage_of(a->o, string)->declared.loop;
  PUSH(a->o->arena, whole->calls, node);
  return true;
}

static Variable *declare_flag(Optimiser *o, Variable *string, Span span) {
  Node *test = make_library_call(o, "is_short_ascii", NODES(make_read(o, span, string)));
  Variable *flag = make_variable(o, VARIABLE_LET, "is_ascii", test->type);
  Statement *let = make_declaration(o, span, flag, test);
  Statement *declaration = usage_of(o, string)->declaration;
  if (declaration && declaration->kind == STATEMENT_LET) {
    *declaration = *make_block(o, span, STATEMENTS(detach_statement(o, declaration), let));
    return flag;
  }
  Body *scope = declaration ? &declaration->bodies.items[0] : &o->body;
  Body body = {0};
  PUSH(o->arena, body, let);
  append_body(o, &body, *scope);
  *scope = body;
  return flag;
}

void flag_ascii(Optimiser *o) {
  find_usages(o);
  Ascii a = {.o = o};
  walk_body(&(Visitor){&a, .enter_node = enter_node}, &o->body);
  EACH (each, a.wholes) {
    const Whole *whole = *each;
    if (whole->calls.count < 2 && !whole->is_in_loop) continue;
    Variable *flag = declare_flag(o, whole->string, whole->calls.items[0]->span);
    EACH (call, whole->calls) {
      fired(o, "ascii-flag", (*call)->span);
      redirect_call(o, *call, positional_call(*call)->flagged,
                    NODES(make_read(o, (*call)->span, flag)));
    }
  }
}
