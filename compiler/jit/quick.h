// quick.h: the quick tier. quick.c builds it on libtcc; `make WITH_TCC=0` takes quick_absent.c.
#ifndef UDFC_QUICK_H
#define UDFC_QUICK_H
#include <stdbool.h>

#include "base/text.h"

typedef struct CSymbol {
  const char *name;
  const void *address;
} CSymbol;

typedef LIST(CSymbol) CSymbols;

typedef struct TCCState QuickCode;

extern const bool quick_tier_exists;

// Compiles what expand_includes gave, which may use the runtime and `externs`. NULL on an error.
QuickCode *quick_compile(const char *source, size_t headers_size, CSymbols externs, Text *error);

// Whether that error only says that sound code is too much for libtcc.
bool quick_declined(const Text *error);

const void *quick_symbol(QuickCode *code, const char *name);
void quick_free(QuickCode *code);

#endif
