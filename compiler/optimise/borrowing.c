// Rule: a value borrows from another for as long as that one stays as it is, and is copied if not.
//
//   let part = substr(s, 2);      borrows from s, unless s changes while `part` is in use
//   var rest = s; rest = …        only refers to text, if all that it is ever given outlasts it
//   push(words, word);            likewise: an array or map of slices owns no text
//
// Each variable has lenders: the variables that its value may lie in. A `let` borrows, and so at
// first does every `var` that could. Any whose lenders turn out to change or end too soon is made
// an owner, which may unsettle others, so that is repeated.
#include "optimise/operations.h"
#include "optimise/passes.h"
#include "optimise/usage.h"

enum { MOST_ROUNDS = 16, MOST_LENDERS_FOLLOWED = 200 };

// A place that a value may lie in. With no `path` it is a temporary, made anew each time at `site`.
typedef struct Loan {
  const Node *path;
  Site site;
  bool is_text; // Only the bytes of strings are borrowed, not the container that they are in.
  enum { TEMPORARY_TEXT, TEMPORARY_CONTAINER, TEMPORARY_SHELL } temporary; // A shell owns no text.
} Loan;

typedef LIST(Loan) Loans;

typedef struct Borrower {
  Loans loans;
  unsigned visit;
  bool is_handed_over; // To something that owns its value, which a move would serve best.
} Borrower;

typedef struct Borrowing {
  Optimiser *o;
  PointerMap borrowers;
  unsigned visit;
  bool has_new_copy, has_new_owner;
} Borrowing;

static Borrower *borrower_for(Borrowing *b, const Variable *variable) {
  return ENTRY_FOR(b->o->arena, &b->borrowers, variable, Borrower);
}

// ---- Where a value may lie ----

static bool is_shell(const Node *node) {
  return node_is_constructor(node) && !node->isolate &&
         (node->borrows_text || !node->operands.count);
}

static bool keeps_bytes(const Node *conversion) {
  if (conversion->kind != NODE_CONVERT) return false;
  const Type *from = conversion->operands.items[0]->type->base;
  return from == conversion->type->base ||
         (from->kind == UDF_STRING && conversion->type->kind == UDF_BINARY);
}

static void add_loans(Borrowing *b, Loans *loans, const Node *node, bool is_text);

static void add_temporary(Borrowing *b, Loans *loans, const Node *node) {
  Loan loan = {.site = node->site};
  if (type_is_container(node->type))
    loan.temporary = is_shell(node) ? TEMPORARY_SHELL : TEMPORARY_CONTAINER;
  PUSH(b->o->arena, *loans, loan);
}

static void add_loans_of_operands(Borrowing *b, Loans *loans, const Node *node, bool is_text) {
  EACH (operand, node->operands) add_loans(b, loans, *operand, is_text);
}

static void add_loans_of_call(Borrowing *b, Loans *loans, const Node *call) {
  bool is_slice = call->callee->slice && !operation_has(node_symbol(call), OPERATION_BUFFERED);
  if (operation_has(node_symbol(call), OPERATION_CUTS))
    add_loans(b, loans, call->operands.items[0], true);
  else if (is_slice)
    add_loans_of_operands(b, loans, call, true);
  else if (call->callee->decl->kind != DECL_CONST)
    add_temporary(b, loans, call);
}

static void add_loans(Borrowing *b, Loans *loans, const Node *node, bool is_text) {
  if (node->type->plain || node->kind == NODE_LAMBDA ||
      (node_is_literal_data(node) && !is_shell(node)))
    return;
  is_text |= type_is_bytes(node->type);
  if (node->kind == NODE_POP || node->kind == NODE_TAKE || node->isolate) {
    add_temporary(b, loans, node);
  } else if (node_root(node)) {
    PUSH(b->o->arena, *loans, (Loan){.path = node, .is_text = is_text});
  } else if (node->kind == NODE_FIELD || node->kind == NODE_ELEMENT || node->kind == NODE_LOOKUP ||
             keeps_bytes(node)) {
    add_loans(b, loans, node->operands.items[0], is_text);
  } else if (node->operands.count && picks_operand(node, node->operands.count - 1)) {
    add_loans_of_operands(b, loans, node, is_text);
  } else if (node->kind == NODE_CALL) {
    add_loans_of_call(b, loans, node);
  } else if (is_shell(node)) {
    add_loans_of_operands(b, loans, node, true);
    add_temporary(b, loans, node);
  } else if (node->kind != NODE_MEMO || node->index != CONSTANT) {
    add_temporary(b, loans, node);
  }
}

// ---- Who borrows from whom ----

static void hand_over(Borrowing *b, const Node *value) {
  if (value->kind == NODE_VARIABLE) borrower_for(b, value->variable)->is_handed_over = true;
  for (size_t i = 0; i < value->operands.count; i++)
    if (picks_operand(value, i)) hand_over(b, value->operands.items[i]);
}

static void note_store(Borrowing *b, const Variable *variable, const Node *value) {
  if (variable->holding == HOLDS_COPY)
    hand_over(b, value);
  else
    add_loans(b, &borrower_for(b, variable)->loans, value, variable->holding != HOLDS_REFERENCE);
}

// A key on the way to a place is stored if it is new.
static void note_keys(Borrowing *b, const Node *place) {
  for (const Node *part = place; part->kind != NODE_VARIABLE; part = part->operands.items[0])
    if (part->kind == NODE_LOOKUP) note_store(b, node_root(place), part->operands.items[1]);
}

static void note_loop(Borrowing *b, const Statement *loop) {
  const Node *subject = loop->values.items[0];
  EACH (variable, loop->variables) {
    Loans *loans = &borrower_for(b, *variable)->loans;
    if ((*variable)->type->plain) continue;
    if (!node_streams(subject) && !node_is_table(subject)) {
      add_loans(b, loans, subject, type_is_bytes((*variable)->type));
      continue;
    }
    add_loans_of_operands(b, loans, subject, false);
    PUSH(b->o->arena, *loans, (Loan){.site = usage_of(b->o, *variable)->declared});
  }
}

static void note_node(void *pass, Node *node) {
  Borrowing *b = pass;
  for (size_t i = 0; i < node->operands.count; i++)
    if (change_to_operand(node, i)) note_keys(b, node->operands.items[i]);
  if (node->kind == NODE_PUSH || node->kind == NODE_EXTEND)
    note_store(b, node_root(node->operands.items[0]), node->operands.items[1]);
}

static void note_statement(void *pass, Statement *statement) {
  Borrowing *b = pass;
  Node *const *values = statement->values.items;
  if (!statement->values.count) return;
  switch (statement->kind) {
  case STATEMENT_LET:
    if (statement->variables.items[0]->kind == VARIABLE_LET)
      add_loans(b, &borrower_for(b, statement->variables.items[0])->loans, values[0], false);
    else
      note_store(b, statement->variables.items[0], values[0]);
    break;
  case STATEMENT_UPDATE:
  case STATEMENT_ASSIGN:
    note_keys(b, values[0]);
    note_store(b, node_root(values[0]), LAST(statement->values));
    break;
  case STATEMENT_FOR: note_loop(b, statement); break;
  case STATEMENT_RETURN: hand_over(b, values[0]); break;
  default: break;
  }
}

// ---- Whether the lenders last ----

// A stretch of code, or else the one change to `changed`, that a borrowed value must get through.
typedef struct Trial {
  Site from, to;
  const Variable *changed;
  bool outlives_turns; // It is kept in a `var`, so it may still be there in a loop's next turn.
  int steps;
} Trial;

static bool is_disturbed(Borrowing *b, Trial *trial, Loan loan);

static bool any_is_disturbed(Borrowing *b, Trial *trial, Loans loans, bool is_text) {
  EACH (loan, loans) {
    Loan passed_on = *loan;
    passed_on.is_text |= is_text;
    if (is_disturbed(b, trial, passed_on)) return true;
  }
  return false;
}

static bool is_made_anew(const Trial *trial, Site site) {
  return trial->outlives_turns && site.loop && !site_is_in(trial->from, site.loop);
}

static bool is_changed(Borrowing *b, const Trial *trial, const Node *path) {
  const Variable *lender = node_root(path);
  if (trial->changed) return lender == trial->changed;
  return changes_between(b->o, path, trial->from, trial->to) ||
         (lender->kind == VARIABLE_VAR && is_made_anew(trial, usage_of(b->o, lender)->declared));
}

static bool is_disturbed(Borrowing *b, Trial *trial, Loan loan) {
  if (++trial->steps > MOST_LENDERS_FOLLOWED) return true;
  if (!loan.path)
    return !(loan.is_text && loan.temporary == TEMPORARY_SHELL) && is_made_anew(trial, loan.site);
  const Variable *lender = node_root(loan.path);
  if ((lender->holding == HOLDS_COPY || !loan.is_text) && is_changed(b, trial, loan.path))
    return true;
  Borrower *borrower = borrower_for(b, lender);
  unsigned visit = 2 * b->visit + !loan.is_text;
  if (borrower->visit >= visit) return false;
  borrower->visit = visit;
  return any_is_disturbed(b, trial, borrower->loans, loan.is_text);
}

static bool survives(Borrowing *b, Trial trial, Loans loans, bool is_text) {
  b->visit++;
  return !any_is_disturbed(b, &trial, loans, is_text);
}

typedef struct Mentions {
  Arena *arena;
  Loans loans;
} Mentions;

static bool add_mention(void *pass, Node *node) {
  Mentions *mentions = pass;
  if (node->kind == NODE_VARIABLE) PUSH(mentions->arena, mentions->loans, (Loan){.path = node});
  return true;
}

static void isolate(Borrowing *b, Node *node) {
  b->has_new_copy |= !node->isolate && !node->type->plain;
  node->isolate = true;
}

// For what is evaluated while the change is under way, even a number that it reads matters.
static void isolate_if_it_reads(Borrowing *b, Node *node, Trial trial) {
  Mentions mentions = {b->o->arena, {0}};
  walk_node(&(Visitor){&mentions, .enter_node = add_mention}, node);
  EACH (mention, mentions.loans)
    if (!node->isolate && !survives(b, trial, (Loans){mention, 1, 0}, false)) isolate(b, node);
}

static void isolate_from_change(Borrowing *b, Node *value, const Variable *changed) {
  // Storing into such a variable leaves all text where it is.
  if (changed->holding == HOLDS_REFERENCE ||
      (changed->holding == HOLDS_BORROWED_TEXT && type_is_bytes(value->type)))
    return;
  isolate_if_it_reads(b, value, (Trial){.changed = changed});
}

static void protect_from_change(Borrowing *b, const Node *place, Nodes values) {
  const Variable *root = node_root(place);
  EACH (value, values)
    if (*value != place) isolate_from_change(b, *value, root);
  for (; place->kind != NODE_VARIABLE; place = place->operands.items[0])
    if (place->kind != NODE_FIELD) isolate_from_change(b, place->operands.items[1], root);
}

static void protect_subject(Borrowing *b, const Statement *loop) {
  Node *subject = loop->values.items[0];
  Trial trial = {.from = subject->site, .to = loop->site};
  // The loop goes through a string's `reverse` by reading the string itself.
  if (node_calls_library(subject, "reverse", UDF_STRING)) subject = subject->operands.items[0];
  if (node_streams(subject) || node_is_table(subject)) {
    EACH (argument, subject->operands) isolate_if_it_reads(b, *argument, trial);
    return;
  }
  Loans loans = {0};
  add_loans(b, &loans, subject, false);
  if (!survives(b, trial, loans, false)) isolate(b, subject);
}

// ---- Owners ----

static Holding best_holding(const Variable *variable, const Usage *usage, Holding at_most) {
  if (variable->kind != VARIABLE_VAR || variable->type->plain ||
      (usage->change_kinds & (CHANGE_APPEND | CHANGE_UNKNOWN)))
    return HOLDS_COPY;
  bool is_only_replaced = at_most == HOLDS_REFERENCE;
  EACH (change, usage->changes)
    is_only_replaced &= change->kind == CHANGE_ASSIGN && change->place->kind == NODE_VARIABLE;
  if (is_only_replaced) return HOLDS_REFERENCE;
  bool has_text_inside = type_is_container(variable->type) && type_holds_text(variable->type);
  return at_most >= HOLDS_BORROWED_TEXT && has_text_inside ? HOLDS_BORROWED_TEXT : HOLDS_COPY;
}

// Borrowing must not turn what would have been built in place, or moved, into a copy.
static bool gains_by_borrowing(const Variable *variable, const Borrower *borrower) {
  if (borrower->is_handed_over && variable->holding == HOLDS_BORROWED_TEXT) return false;
  EACH (loan, borrower->loans) {
    if (loan->path) continue;
    bool is_unwanted = loan->temporary == TEMPORARY_TEXT ? borrower->is_handed_over
                                                         : loan->temporary == TEMPORARY_CONTAINER ||
                                                               variable->holding == HOLDS_REFERENCE;
    if (is_unwanted) return false;
  }
  return true;
}

static void check_declaration(Borrowing *b, Statement *let) {
  Variable *variable = let->variables.items[0];
  const Usage *usage = usage_of(b->o, variable);
  const Borrower *borrower = borrower_for(b, variable);
  Trial trial = {usage->declared, usage->last_use, NULL, variable->kind == VARIABLE_VAR, 0};
  if (variable->kind == VARIABLE_LET) {
    if (!survives(b, trial, borrower->loans, false)) isolate(b, let->values.items[0]);
  } else if (variable->holding != HOLDS_COPY &&
             (!gains_by_borrowing(variable, borrower) ||
              !survives(b, trial, borrower->loans, variable->holding == HOLDS_BORROWED_TEXT))) {
    variable->holding = best_holding(variable, usage, variable->holding - 1);
    b->has_new_owner = true;
  }
}

static void check_node(void *pass, Node *node) {
  for (size_t i = 0; i < node->operands.count; i++)
    if (change_to_operand(node, i))
      protect_from_change(pass, node->operands.items[i], node->operands);
}

static void check_statement(void *pass, Statement *statement) {
  Borrowing *b = pass;
  switch (statement->kind) {
  case STATEMENT_LET: check_declaration(b, statement); break;
  case STATEMENT_UPDATE:
    protect_from_change(b, statement->values.items[0], (Nodes){statement->values.items, 2, 0});
    break;
  case STATEMENT_ASSIGN:
  case STATEMENT_APPEND:
    protect_from_change(b, statement->values.items[0], statement->values);
    break;
  case STATEMENT_FOR: protect_subject(b, statement); break;
  case STATEMENT_ITERATE:
    EACH (variable, b->o->instance->state_variables)
      EACH (value, statement->values) isolate_from_change(b, *value, *variable);
    break;
  default: break;
  }
}

// ---- The pass ----

static void hope_for_node(void *pass, Node *node) {
  (void)pass;
  node->borrows_text = (node->kind == NODE_STRUCT || node->kind == NODE_ARRAY) &&
                       !node->type->plain && type_holds_text(node->type) &&
                       type_owns_only_text(node->type) && !node_is_literal_data(node);
}

static void hope_for_variable(void *pass, Statement *let) {
  if (let->kind != STATEMENT_LET) return;
  Variable *variable = let->variables.items[0];
  variable->holding = best_holding(variable, usage_of(pass, variable), HOLDS_REFERENCE);
}

static void give_up_on_variable(void *pass, Statement *let) {
  (void)pass;
  if (let->kind == STATEMENT_LET) let->variables.items[0]->holding = HOLDS_COPY;
}

// What had to be copied while a variable only borrowed may not have to be once it owns.
static void forget_isolation(void *pass, Node *node) {
  (void)pass;
  node->isolate = false;
}

static void report(void *pass, Statement *let) {
  if (let->kind != STATEMENT_LET) return;
  Holding holding = let->variables.items[0]->holding;
  if (holding != HOLDS_COPY)
    fired(pass, holding == HOLDS_REFERENCE ? "reference" : "borrow-text", let->span);
}

void decide_ownership(Optimiser *o) {
  find_usages(o);
  if (!o->all->is_off)
    walk_body(&(Visitor){o, .leave_node = hope_for_node, .leave_statement = hope_for_variable},
              &o->body);
  for (int round = 0;; round++) {
    if (round == MOST_ROUNDS)
      walk_body(&(Visitor){o, .leave_statement = give_up_on_variable}, &o->body);
    Borrowing b = {.o = o};
    walk_body(&(Visitor){&b, .leave_node = note_node, .leave_statement = note_statement}, &o->body);
    walk_body(&(Visitor){&b, .leave_node = check_node, .leave_statement = check_statement},
              &o->body);
    if (!b.has_new_owner && !b.has_new_copy) break;
    if (b.has_new_owner) walk_body(&(Visitor){.leave_node = forget_isolation}, &o->body);
  }
  walk_body(&(Visitor){o, .leave_statement = report}, &o->body);
}
