// suite.h: a spec's tests, loaded so that a C test can run them in a context of its own making.
#ifndef UDFC_SUITE_H
#define UDFC_SUITE_H
#include "../unit/unit.h"
#include "jit/jit.h"
#include "udf_testing.h"

typedef struct Suite {
  Compilation *compilation;
  Jit *jit;
  const udf_test_suite *all;
} Suite;

static inline Suite suite_open(const char *path, JitTier tier) {
  Suite suite = {.compilation = compilation_new((CompileOptions){0})};
  const GeneratedC *code =
      compilation_add_file(suite.compilation, path) ? compile_tests(suite.compilation) : NULL;
  if (!code) fail_msg("%s", compilation_errors(suite.compilation, false));
  Text error = {.arena = compilation_arena(suite.compilation)};
  suite.jit = jit_new(code, "udf_compiled_tests", (Strings){0});
  suite.all = jit_load(suite.jit, tier, &error);
  if (!suite.all) fail_msg("%s", text_string(&error));
  return suite;
}

static inline void suite_close(Suite suite) {
  jit_free(suite.jit);
  compilation_free(suite.compilation);
}

#endif
