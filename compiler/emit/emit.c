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
  e->header = e->finished = e->types = e->data = e->prototypes = e->code = (Text){.arena = arena};
  e->out = &e->code;
  for (size_t i = 0; i < COUNT_OF(fixed_names); i++)
    table_set(arena, &e->foreign_names, fixed_names[i], e);
  EACH (routine, unit->routines)
    EACH (term, (*routine)->externs) table_set(arena, &e->foreign_names, (*term)->text, e);
  claim_global(e, FORMAT(e, "%s_module", module));
  return e;
}

// Closes the sections, so that what the next code needs is declared just above it.
static void finish_sections(Emitter *e) {
  Text *sections[] = {&e->types, &e->data, &e->prototypes, &e->code};
  for (size_t i = 0; i < COUNT_OF(sections); i++) {
    if (!sections[i]->size) continue;
    if (sections[i]->bytes[0] != '\n') text_put(&e->finished, "\n");
    text_append(&e->finished, sections[i]->bytes, sections[i]->size);
    *sections[i] = (Text){.arena = e->arena};
  }
}

// Callees come first, so few need a prototype. Those past the greatest depth are left for later.
static void put_with_callees(Emitter *e, Routine *routine, int depth) {
  enum { DEEPEST = 100 };
  if (!routine || routine->is_reached || depth > DEEPEST) return;
  routine->is_reached = true;
  EACH (term, routine->references) {
    Routine *callee = (*term)->routine;
    if (callee && !is_public(e, callee)) put_with_callees(e, callee, depth + 1);
  }
  put_routine(e, routine);
  finish_sections(e);
}

static void put_routines(Emitter *e) {
  EACH (offer, e->unit->offers) {
    for (size_t i = 0; i < COUNT_OF(offered_roles); i++)
      put_with_callees(e, (*offer)->routines[offered_roles[i]], 0);
    if (e->is_module && (*offer)->instance->state) put_state_functions(e, (*offer)->instance);
    finish_sections(e);
  }
}

static void put_offers(Emitter *e) {
  if (e->unit->offers.count) text_put(&e->finished, "\n// ---- For hosts; see udf_module.h ----\n");
  EACH (offer, e->unit->offers) {
    EACH (fallback, (*offer)->defaults) put_with_callees(e, *fallback, 0);
    put_offer(e, *offer);
    finish_sections(e);
  }
}

static void put_unit(Emitter *e) {
  put_routines(e);
  put_offers(e);
  EACH (routine, e->unit->routines) put_with_callees(e, *routine, 0);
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
  finish_sections(e);
  text_put(source, text_string(&e->finished));
  GeneratedC *code = NEW(e->arena, GeneratedC);
  *code = (GeneratedC){.module = e->module,
                       .source = text_string(source),
                       .externs = e->externs,
                       .rewrites = e->unit->rewrites};
  if (e->options.line_directives) code->source = with_own_line_numbers(e, code->source);
  return code;
}

GeneratedC *emit_module(Arena *arena, CompileOptions options, const Unit *unit,
                        const Source *spec) {
  Emitter *e = new_emitter(arena, options, unit, module_name(arena, spec));
  e->is_module = true;
  EACH (offer, unit->offers) instance_name(e, (*offer)->instance);
  put_header(e, spec);
  put_unit(e);
  put_module_table(e);
  Text source = {.arena = arena};
  enter_section(e, &source);
  put_comment(
      e, FORMAT(e, "%s.c: written by udfc from %s. Do not edit.", e->module, source_name(spec)));
  text_format(&source, "#include \"%s.h\"\n\n", e->module);
  GeneratedC *code = assemble(e, &source);
  code->header = text_string(&e->header);
  return code;
}

GeneratedC *emit_program(Arena *arena, CompileOptions options, const Unit *unit) {
  Emitter *e = new_emitter(arena, options, unit, "spec");
  EACH (offer, unit->offers)
    text_format(&e->prototypes, "static const udf_function %s;\n",
                offer_name(e, (*offer)->instance));
  put_unit(e);
  (unit->query ? put_query_table : put_test_table)(e);
  return assemble(e, &(Text){.arena = arena});
}
