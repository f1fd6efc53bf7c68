// lsp.c: `udfc lsp`.
#include "tools/lsp.h"

#include "cli/help.h"
#include "cli/report.h"

static ExitStatus serve(const Arguments *arguments) {
  if (arguments->operands.count) return report_usage(arguments->command, "`lsp` takes no operand");
  if (lsp_serve(stdin, stdout, udfc_version)) return EXIT_DONE;
  return report_error("the editor's messages ended without a `shutdown` request");
}

static const Option options[] = {
    {"stdio", 0, NULL, "changes nothing; some editors always pass it"},
    {0},
};

const Command lsp_command = {
    .name = "lsp",
    .synopsis = "[--stdio]",
    .summary = "serve an editor",
    .description = "Speaks the Language Server Protocol on standard input and output: errors as "
                   "you type, hover, go to definition, completion and formatting. Your editor "
                   "starts it; docs/editors.md shows how.",
    .options = options,
    .examples = "udfc lsp\n",
    .run = serve,
};
