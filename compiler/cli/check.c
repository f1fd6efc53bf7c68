// check.c: `udfc check`.
#include "cli/report.h"
#include "cli/specs.h"

static ExitStatus check_spec(const char *path) {
  Compilation *compilation = compilation_new((CompileOptions){0});
  bool sound = compilation_add_file(compilation, path) && compilation_check(compilation);
  ExitStatus status = sound ? EXIT_DONE : report_diagnostics(compilation);
  compilation_free(compilation);
  return status;
}

static ExitStatus check_specs(const Arguments *arguments) {
  Strings specs = {0};
  ExitStatus status = specs_find(arguments, &specs);
  if (status != EXIT_DONE) return status;
  EACH (spec, specs) {
    if (check_spec(*spec) != EXIT_DONE) status = EXIT_FAULT;
  }
  return status;
}

const Command check_command = {
    .name = "check",
    .synopsis = "SPEC.udf|DIR...",
    .summary = "parse and type-check specs",
    .description = "Reports the errors in each spec, and prints nothing if there are none. A "
                   "folder stands for the .udf files under it.",
    .examples = "udfc check text.udf\n"
                "udfc check functions/\n",
    .run = check_specs,
};
