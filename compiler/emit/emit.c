// Puts the sections of a C file together.
#include <stdlib.h>
#include <string.h>

#include "emit/emitter.h"

// The names that the emitter writes itself, which nothing may hide or be hidden by.
static const char *const fixed_names[] = {"status", "frame", "has_row", "failed"};

static Emitter *new_emitter(Arena *arena, CompileOptions options, const Unit *unit,
                            const char *module) {
  Emitter *e = NEW(arena, Emitter);
  *e = (Emitter){.arena = arena, .options = options, .unit = unit, .module = module};
  e->header = e->types = e->data = e->prototypes = e->code = (Text){.arena = arena};
  e->out = &e->code;
  for (size_t i = 0; i < COUNT_OF(fixed_names); i++) claim_global(e, fixed_names[i]);
  claim_global(e, FORMAT(e, "%s_module", module));
  EACH (routine, unit->routines)
    EACH (term, (*routine)->externs) claim_global(e, (*term)->text);
  return e;
}

static void put_routines(Emitter *e) {
  EACH (routine, e->unit->routines) {
    Section before = enter_section(e, &e->prototypes);
    if (!is_public(e, *routine)) put_prototypes(e, *routine);
    leave_section(e, before);
    put_routine(e, *routine);
    if (e->options.line_directives) text_put(&e->code, "#line\n");
  }
  put_blank(e);
  if (e->unit->offers.count) put_comment(e, "---- For hosts; see udf_module.h ----");
  EACH (offer, e->unit->offers) {
    if (e->is_module && (*offer)->instance->state) put_state_functions(e, (*offer)->instance);
    if (!e->is_module)
      text_format(&e->prototypes, "static const udf_function %s;\n",
                  offer_name(e, (*offer)->instance));
    put_offer(e, *offer);
    if (e->options.line_directives) text_put(&e->code, "#line\n");
  }
}

static int by_name(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// A bare `#line` marks where the file's own numbering takes over again.
static const char *with_own_line_numbers(Emitter *e, const char *text) {
  Text numbered = {.arena = e->arena};
  for (size_t line = 1; *text; line++) {
    size_t size = strcspn(text, "\n") + 1;
    if (strncmp(text, "#line\n", size) == 0)
      text_format(&numbered, "#line %zu \"%s.c\"\n", line + 1, e->module);
    else
      text_append(&numbered, text, size);
    text += size;
  }
  return text_string(&numbered);
}

static GeneratedC *assemble(Emitter *e, Text *source) {
  include(e, "udf_error.h");
  qsort((void *)e->includes.items, e->includes.count, sizeof *e->includes.items, by_name);
  EACH (header, e->includes) text_format(source, "#include \"%s\"\n", *header);
  const Text *sections[] = {&e->types, &e->data, &e->prototypes, &e->code};
  for (size_t i = 0; i < COUNT_OF(sections); i++) {
    if (sections[i]->size && sections[i]->bytes[0] != '\n') text_put(source, "\n");
    text_put(source, text_string(sections[i]));
  }
  GeneratedC *code = NEW(e->arena, GeneratedC);
  *code = (GeneratedC){.module = e->module, .source = text_string(source), .externs = e->externs};
  if (e->options.line_directives) code->source = with_own_line_numbers(e, code->source);
  return code;
}

GeneratedC *emit_module(Arena *arena, CompileOptions options, const Unit *unit,
                        const Source *spec) {
  Emitter *e = new_emitter(arena, options, unit, module_name(arena, spec));
  e->is_module = true;
  EACH (offer, unit->offers) instance_name(e, (*offer)->instance);
  put_header(e, spec);
  put_routines(e);
  put_module_table(e);
  Text source = {.arena = arena};
  enter_section(e, &source);
  put_comment(
      e, FORMAT(e, "%s.c: the functions of %s. udfc wrote this file, so change the spec instead.",
                e->module, source_name(spec)));
  text_format(&source, "#include \"%s.h\"\n\n", e->module);
  GeneratedC *code = assemble(e, &source);
  code->header = text_string(&e->header);
  return code;
}

GeneratedC *emit_program(Arena *arena, CompileOptions options, const Unit *unit) {
  Emitter *e = new_emitter(arena, options, unit, "spec");
  put_routines(e);
  (unit->query ? put_query_table : put_test_table)(e);
  return assemble(e, &(Text){.arena = arena});
}
