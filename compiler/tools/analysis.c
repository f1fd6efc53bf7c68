#include "tools/analysis.h"

Analysis *analyse(Arena *arena, const char *path, Bytes text, const char *probe) {
  Analysis *analysis = NEW(arena, Analysis);
  Diags *diags = NEW(arena, Diags);
  diags->arena = arena;
  Program *program = program_new(arena, diags);
  *analysis = (Analysis){.arena = arena, .program = program, .findings = {.probe = probe}};
  program->findings = &analysis->findings;
  program_add(program, path, text.data, text.size);
  analysis->spec = program->roots.count ? program->roots.items[0] : NULL;

  // What the parser could still read is checked for its types, but its errors would be false.
  size_t syntax_errors = diags->all.count;
  check_program(program);
  check_tests(program);
  analysis->errors = *diags;
  if (syntax_errors) analysis->errors.all.count = syntax_errors;
  return analysis;
}
