// Reporting mistakes, keeping to the limits, and making nodes.
#include "check/checker.h"

#include <string.h>

#include "base/program_limits.h"

Checker checker_for(Program *program, Instance *instance) {
  return (Checker){
      .program = program, .arena = program->arena, .types = &program->types, .instance = instance};
}

Diag *report(Checker *c, Span span, const char *format, ...) {
  c->program->gave_up |= c->program->diags->all.count >= LIMIT_MISTAKES;
  if (c->program->gave_up) return NULL;
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vformat(c->arena, format, arguments);
  va_end(arguments);

  const Instance *instance = c->instance;
  bool has_caller = instance && instance->origin.source && decl_is_function(instance->decl);
  if (has_caller && span.source->is_library && !instance->origin.source->is_library) {
    Diag *diag = diag_error(c->program->diags, instance->origin,
                            "the library cannot do this for these types: %s", message);
    diag_note(diag, "in `%s`, at %s:%d", instance->decl->name.key, source_name(span.source),
              span_line(span));
    return NULL;
  }
  Diag *diag = diag_error(c->program->diags, span, "%s", message);
  if (has_caller && instance->function->generics.count &&
      instance->origin.start != instance->decl->span.start)
    diag_note(diag, "in `%s`, needed at %s:%d", instance_signature(c->arena, instance),
              instance->origin.source->path, span_line(instance->origin));
  return diag;
}

void report_limit(Checker *c, Span span, const char *what, int limit) {
  if (span.source->is_library && c->instance) span = c->instance->origin;
  if (!c->program->gave_up)
    diag_error(c->program->diags, span, "this passes the limit of %d %s", limit, what);
  c->program->gave_up = true;
}

void retract_reports(Checker *c, size_t count, Span span) {
  Diags *diags = c->program->diags;
  if (c->program->gave_up) return;
  size_t kept = count;
  for (size_t i = count; i < diags->all.count; i++) {
    Span at = diags->all.items[i]->span;
    bool is_inside = at.source == span.source && at.start >= span.start && at.end <= span.end;
    if (!is_inside && !span.source->is_library) diags->all.items[kept++] = diags->all.items[i];
  }
  diags->all.count = kept;
}

bool enter_definition(Checker *c, Span span) {
  if (c->program->definition_depth == LIMIT_DEFINITION_DEPTH)
    report_limit(c, span, "definitions or types inside each other", LIMIT_DEFINITION_DEPTH);
  if (c->program->gave_up) return false;
  c->program->definition_depth++;
  return true;
}

void leave_definition(Checker *c) { c->program->definition_depth--; }

const Type *within_limits(Checker *c, Span span, const Type *type) {
  if (type->depth > LIMIT_TYPE_DEPTH)
    report_limit(c, span, "levels in a type", LIMIT_TYPE_DEPTH);
  else if (strlen(type->name) > LIMIT_TYPE_NAME_BYTES)
    report_limit(c, span, "bytes for a type written out in full", LIMIT_TYPE_NAME_BYTES);
  return c->program->gave_up ? c->types->error : type;
}

Node *new_node(Checker *c, NodeKind kind, Span span, const Type *type) {
  if (++c->program->node_count > LIMIT_NODES)
    report_limit(c, span, "expressions in a program, counting each instance", LIMIT_NODES);
  Node *node = NEW(c->arena, Node);
  *node = (Node){.kind = type->is_error ? NODE_ERROR : kind, .span = span, .type = type};
  if (c->program->findings) PUSH(c->arena, c->program->findings->nodes, node);
  return node;
}

Node *wrap_node(Checker *c, NodeKind kind, const Type *type, Node *operand) {
  Node *node = new_node(c, kind, operand->span, is_error(operand) ? operand->type : type);
  PUSH(c->arena, node->operands, operand);
  return node;
}

Node *error_node(Checker *c, Span span) { return new_node(c, NODE_ERROR, span, c->types->error); }

Node *copy_node(Checker *c, const Node *node) {
  Node *copy = new_node(c, node->kind, node->span, node->type);
  *copy = *node;
  copy->operands = (Nodes){0};
  EACH (operand, node->operands) PUSH(c->arena, copy->operands, *operand);
  return copy;
}

Nodes node_pair(Checker *c, Node *first, Node *second) {
  Nodes pair = {0};
  PUSH(c->arena, pair, first);
  PUSH(c->arena, pair, second);
  return pair;
}

bool any_error(Nodes nodes) {
  EACH (node, nodes)
    if (is_error(*node)) return true;
  return false;
}

bool any_nullable(Nodes nodes) {
  EACH (node, nodes)
    if ((*node)->type->nullable) return true;
  return false;
}
