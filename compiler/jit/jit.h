// jit.h: loads generated C into this process, on either of two tiers.
//
// libtcc takes a millisecond but makes slow code; the system's compiler makes fast code, which is
// cached by content. Code from both stays loaded until jit_free. One thread at a time may call
// these functions.
#ifndef UDFC_JIT_H
#define UDFC_JIT_H
#include "base/text.h"
#include "compiler.h"

// In the order of the values of --jit.
typedef enum JitTier {
  JIT_AUTO, // Whichever is ready soonest: cached code from cc, else libtcc.
  JIT_TCC,
  JIT_CC
} JitTier;

typedef struct Jit Jit;

// `symbol` is what the loading functions look for. `link` holds the values of --link. All three
// arguments must outlive the result.
Jit *jit_new(const GeneratedC *code, const char *symbol, Strings link);

// For code that is loaded by libudfc inside another program. There is no second udfc to leave the
// background work to, so cc is then a child of this process, and jit_free stops it.
void jit_embed(Jit *jit);

// Never waits: a compilation in the background goes on alone, and fills the cache.
void jit_free(Jit *jit);

// The symbol's address, or NULL with the reason added to `error`.
const void *jit_load(Jit *jit, JitTier tier, Text *error);

// Whether code from cc has been loaded, so that there is nothing faster to wait for.
bool jit_is_optimised(const Jit *jit);

// The symbol's address in code from cc, or NULL until that is ready. The first call starts cc in
// the background and none waits for it. If cc is missing or fails, the answer stays NULL.
const void *jit_poll_optimised(Jit *jit);

// False once that can only give NULL.
bool jit_may_get_optimised(const Jit *jit);

// The background work is done by this same program, run again with this one argument. Its main
// must then return jit_background_main().
#define JIT_BACKGROUND_ARGUMENT "--compile-in-background"
int jit_background_main(void);

#endif
