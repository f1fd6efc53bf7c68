// The constructors that the grammar's actions call.
#include <string.h>

#include "base/program_limits.h"
#include "syntax/parser_state.h"

Exprs exprs_of(Parser *p, Expr *first, Expr *second, Expr *third) {
  Exprs list = {0};
  if (first) PUSH(p->arena, list, first);
  if (second) PUSH(p->arena, list, second);
  if (third) PUSH(p->arena, list, third);
  return list;
}

Exprs exprs_after(Parser *p, Expr *first, Exprs rest) {
  Exprs list = ONE(first);
  EACH (expr, rest) PUSH(p->arena, list, *expr);
  return list;
}

Expr *new_expr(Parser *p, ExprKind kind, Span span, Exprs operands) {
  Expr *expr = NEW(p->arena, Expr);
  *expr = (Expr){.kind = kind, .span = span, .operands = operands};
  EACH (operand, operands)
    if ((*operand)->depth >= expr->depth) expr->depth = (*operand)->depth + 1;
  if (expr->depth > LIMIT_EXPRESSION_DEPTH)
    syntax_limit(p, span, "levels in an expression or type", LIMIT_EXPRESSION_DEPTH);
  return expr;
}

Expr *new_literal(Parser *p, ExprKind kind, Span span, Bytes bytes) {
  Expr *expr = new_expr(p, kind, span, NO_EXPRS);
  expr->bytes = bytes;
  return expr;
}

Expr *new_named(Parser *p, ExprKind kind, Span span, Name name, Exprs operands) {
  Expr *expr = new_expr(p, kind, span, operands);
  expr->name = name;
  return expr;
}

Expr *new_prefix(Parser *p, Span span, Operator op, Expr *operand) {
  Expr *expr = new_expr(p, EXPR_PREFIX, span, ONE(operand));
  expr->op = op;
  return expr;
}

Expr *new_infix(Parser *p, Span span, Expr *left, Operator op, Expr *right) {
  Expr *expr = new_expr(p, EXPR_INFIX, span, TWO(left, right));
  expr->op = op;
  return expr;
}

Expr *new_operator_call(Parser *p, Span span, Name name, Exprs operands) {
  Expr *expr = new_named(p, EXPR_CALL, span, name, operands);
  expr->is_operator = true;
  return expr;
}

Expr *new_lambda(Parser *p, Span span, Exprs parameters, Expr *body) {
  Expr *lambda = new_expr(p, EXPR_LAMBDA, span, ONE(body));
  EACH (parameter, parameters) {
    if ((*parameter)->kind == EXPR_NAME)
      PUSH(p->arena, lambda->parameters, (*parameter)->name);
    else
      syntax_error(p, (*parameter)->span, "a lambda's parameter is a name, as in `x -> x + 1`");
  }
  return lambda;
}

Expr *negated_if(Parser *p, bool negated, Expr *expr) {
  return negated ? new_prefix(p, expr->span, OP_NOT, expr) : expr;
}

TypeExpr *new_type(Parser *p, Span span, Name name, TypeArguments arguments) {
  TypeExpr *type = NEW(p->arena, TypeExpr);
  *type = (TypeExpr){.span = span, .name = name, .arguments = arguments};
  return type;
}

TableExpr *new_table(Parser *p, TableKind kind, Span span) {
  TableExpr *table = NEW(p->arena, TableExpr);
  *table = (TableExpr){.kind = kind, .span = span};
  return table;
}

Stmt *new_stmt(Parser *p, StmtKind kind, Span span, Exprs values) {
  Stmt *stmt = NEW(p->arena, Stmt);
  *stmt = (Stmt){.kind = kind, .span = span, .values = values};
  return stmt;
}

Decl *new_decl(Parser *p, DeclKind kind, Name name) {
  Decl *decl = NEW(p->arena, Decl);
  *decl = (Decl){.kind = kind, .name = name, .file = p->file};
  return decl;
}

void add_decl(Parser *p, Decl *decl, Span span) {
  decl->span = span;
  PUSH(p->arena, p->file->declarations, decl);
}

Name string_as_name(Parser *p, Bytes bytes, Span span) {
  if (strlen(bytes.data) != bytes.size) syntax_error(p, span, "this text cannot hold `\\0`");
  return (Name){bytes.data, bytes.data, span};
}
