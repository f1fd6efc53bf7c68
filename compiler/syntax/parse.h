// parse.h: turns text into a tree. Each function adds the mistakes it finds to `diags`, and
// allocates from the same arena.
#ifndef UDFC_PARSE_H
#define UDFC_PARSE_H
#include "base/diag.h"
#include "syntax/ast.h"

// After a mistake, the file holds the declarations that could still be read.
SpecFile *parse_spec(const Source *source, Diags *diags);

// The declarations in one stretch of a file.
SpecFile *parse_spec_part(Span part, Diags *diags);

// NULL after a mistake.
Query *parse_query(const Source *source, Diags *diags);

// "id int, tags array<string>"; empty after a mistake.
TypeArguments parse_schema(const Source *source, Diags *diags);

// Such as "array<string>"; NULL after a mistake.
TypeExpr *parse_type(const Source *source, Diags *diags);

#endif
