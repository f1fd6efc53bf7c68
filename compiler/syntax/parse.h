// parse.h: turns text into a tree. Each function adds the mistakes it finds to `diags`, and
// allocates from the same arena.
#ifndef UDFC_PARSE_H
#define UDFC_PARSE_H
#include "base/diag.h"
#include "syntax/ast.h"

// After a mistake, the file holds the declarations that could still be read.
SpecFile *parse_spec(const Source *source, Diags *diags);

typedef struct Token {
  int kind; // A character, or one of the grammar's TOKEN_ constants.
  Span span;
} Token;

typedef LIST(Token) Tokens;

// The same, and adds each token to `tokens`, with the end of the text as the last.
SpecFile *parse_spec_and_tokens(const Source *source, Diags *diags, Tokens *tokens);

// The declarations in one stretch of a file.
SpecFile *parse_spec_part(Span part, Diags *diags);

// NULL past the last.
const char *keyword_at(size_t index);

// NULL after a mistake.
Query *parse_query(const Source *source, Diags *diags);

// "id int, tags array<string>"; empty after a mistake.
TypeArguments parse_schema(const Source *source, Diags *diags);

// Such as "array<string>"; NULL after a mistake.
TypeExpr *parse_type(const Source *source, Diags *diags);

#endif
