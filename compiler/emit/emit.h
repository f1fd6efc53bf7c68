// emit.h: prints the flat form as C11 that gcc, clang and libtcc all accept.
// The same unit always gives the same bytes.
#ifndef UDFC_EMIT_H
#define UDFC_EMIT_H
#include "compiler.h"
#include "lower/flat.h"

// A C identifier made from a spec's file name.
const char *module_name(Arena *arena, const Source *spec);

GeneratedC *emit_module(Arena *arena, CompileOptions options, const Unit *unit, const Source *spec);

// For a unit that holds tests or a query.
GeneratedC *emit_program(Arena *arena, CompileOptions options, const Unit *unit);

#endif
