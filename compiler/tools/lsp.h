// lsp.h: the language server.
#ifndef UDFC_LSP_H
#define UDFC_LSP_H
#include <stdbool.h>
#include <stdio.h>

// Answers an editor until it leaves. Gives whether it first asked to shut down, as it should.
bool lsp_serve(FILE *input, FILE *output, const char *version);

#endif
