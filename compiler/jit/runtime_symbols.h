// runtime_symbols.h: all that the runtime defines for generated code. The build writes the table.
#ifndef UDFC_RUNTIME_SYMBOLS_H
#define UDFC_RUNTIME_SYMBOLS_H

typedef struct RuntimeSymbol {
  const char *name;
  const void *address;
  const char *file; // The name of the source that defines it.
} RuntimeSymbol;

// Ends with {0}.
extern const RuntimeSymbol runtime_symbols[];

#endif
