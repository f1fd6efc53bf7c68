// fmt.c: `udfc fmt`.
#include <string.h>

#include "check/check.h"
#include "cli/report.h"
#include "cli/specs.h"
#include "system/files.h"
#include "tools/format.h"

static ExitStatus deliver(const Arguments *arguments, const Source *source, const char *formatted) {
  Text error = {.arena = arguments->arena};
  if (option_given(arguments, "print")) {
    fputs(formatted, stdout);
  } else if (strcmp(formatted, source->text) == 0) {
    return EXIT_DONE;
  } else if (option_given(arguments, "check")) {
    uint32_t same = 0;
    while (formatted[same] == source->text[same]) same++;
    return report_error("%s:%d: this is not laid out as `udfc fmt` would", source->path,
                        source_line(source, same));
  } else if (!file_write(source->path, formatted, strlen(formatted), &error)) {
    return report_error("%s", error.bytes);
  }
  return EXIT_DONE;
}

static ExitStatus format_file(const Arguments *arguments, const char *path) {
  Arena arena = {0};
  Diags diags = {.arena = &arena};
  const Source *source = program_read(program_new(&arena, &diags), path);
  const char *formatted = source ? format_spec(source, &diags) : NULL;
  fputs(diags_render(&diags, wants_colour(stderr)), stderr);
  ExitStatus status = formatted ? deliver(arguments, source, formatted) : EXIT_FAULT;
  arena_free(&arena);
  return status;
}

static ExitStatus format_files(const Arguments *arguments) {
  if (option_given(arguments, "check") && option_given(arguments, "print"))
    return report_usage(arguments->command, "give --check or --print, not both");
  Strings specs = {0};
  ExitStatus status = specs_find(arguments, &specs);
  if (status != EXIT_DONE) return status;
  EACH (spec, specs)
    if (format_file(arguments, *spec) != EXIT_DONE) status = EXIT_FAULT;
  return status;
}

static const Option options[] = {
    {"check", 0, NULL, "change nothing; report each spec that would change, and fail"},
    {"print", 0, NULL, "change nothing; write the result to standard output"},
    {0},
};

const Command fmt_command = {
    .name = "fmt",
    .synopsis = "SPEC.udf|DIR...",
    .summary = "lay specs out in the standard style",
    .description = "Formats each spec in place. Only spaces and line breaks change, and every "
                   "comment stays. A spec with a syntax error is reported and left alone. A folder "
                   "stands for the .udf files under it.",
    .options = options,
    .examples = "udfc fmt text.udf\n"
                "udfc fmt --check functions/\n",
    .run = format_files,
};
