#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

#include "jit/jit.h"
#include "udf_string.h"

void require(bool holds, const char *promise) {
  if (holds) return;
  fprintf(stderr, "broken promise: %s\n", promise);
  abort();
}

const udf_module *load_module(const char *path) {
  // These last until exit. Unless they are volatile, the leak checker finds no pointer to them.
  static Compilation *volatile compilation;
  static Jit *volatile jit;
  compilation = compilation_new((CompileOptions){0});
  Text error = {.arena = compilation_arena(compilation)};
  const GeneratedC *code =
      compilation_add_file(compilation, path) ? compile_module(compilation) : NULL;
  require(code, compilation_errors(compilation, false));
  jit = jit_new(code, arena_format(error.arena, "%s_module", code->module), (Strings){0});
  const udf_module *module = jit_load(jit, JIT_AUTO, &error);
  require(module, text_string(&error));
  return module;
}

size_t take_choice(udf_str *input, size_t count) {
  if (!input->size) return 0;
  input->size--;
  return (uint8_t)*input->data++ % count;
}

udf_context small_context(void) { return (udf_context){.memory_limit = 32 << 20}; }

bool is_text(udf_str text) { return udf_utf8_valid_size(text) == text.size; }

void close_context(udf_context *cx) {
  require(is_text(udf_str_of(cx->error.message, strlen(cx->error.message))), "errors are UTF-8");
  udf_context_drop(cx);
  require(cx->memory_held == 0, "all memory is given back");
}
