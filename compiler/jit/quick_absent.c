// quick_absent.c: stands in for quick.c in a udfc that is built without libtcc.
#include "jit/quick.h"

const bool quick_tier_exists = false;

QuickCode *quick_compile(const char *source, size_t headers_size, CSymbols externs, Text *error) {
  (void)source, (void)headers_size, (void)externs;
  text_put(error, "this udfc was built without libtcc; leave out --jit tcc");
  return NULL;
}

const void *quick_symbol(QuickCode *code, const char *name) {
  (void)code, (void)name;
  return NULL;
}

void quick_free(QuickCode *code) { (void)code; }

bool quick_declined(const Text *error) {
  (void)error;
  return true;
}
