// jit.c: chooses the tier, finds the spec's extern functions, and owns what is loaded.
#include "jit/jit.h"

#include <dlfcn.h>

#include "jit/background.h"
#include "jit/expand.h"
#include "jit/library.h"
#include "jit/optimised.h"
#include "jit/quick.h"

struct Jit {
  Arena arena;
  const GeneratedC *code;
  const char *source; // Expanded.
  size_t headers_size;
  const char *symbol;
  Strings link;

  Library linked; // The user's own C.
  QuickCode *quick;
  Library optimised;
  Background background;
};

Jit *jit_new(const GeneratedC *code, const char *symbol, Strings link) {
  Arena arena = {0};
  Jit *jit = NEW(&arena, Jit);
  *jit = (Jit){.arena = arena, .code = code, .symbol = symbol, .link = link};
  Text source = {.arena = &jit->arena};
  jit->headers_size = expand_includes(&source, code);
  jit->source = text_string(&source);
  return jit;
}

// Code from cc finds the runtime only in the global scope, where dlopen need not have put libudfc.
void jit_embed(Jit *jit) {
  Dl_info own;
  void *library = dladdr((void *)jit_embed, &own)
                      ? dlopen(own.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL)
                      : NULL;
  if (library) dlclose(library);
  jit->background.is_embedded = true;
}

void jit_free(Jit *jit) {
  if (!jit) return;
  background_abandon(&jit->background);
  library_unload(&jit->optimised);
  quick_free(jit->quick);
  library_unload(&jit->linked);
  Arena arena = jit->arena;
  arena_free(&arena);
}

static bool load_links(Jit *jit, Text *error) {
  if (!jit->link.count || jit->linked.handle) return true;
  Text image = {.arena = &jit->arena};
  return optimised_compile_links(jit->link, jit->code->externs, &image, error) &&
         library_load(&jit->linked, &image, error);
}

static bool find_externs(Jit *jit, CSymbols *externs, Text *error) {
  if (!load_links(jit, error)) return false;
  Text missing = {.arena = &jit->arena};
  Strings names = jit->code->externs;
  EACH (name, names) {
    const void *address = dlsym(jit->linked.handle ? jit->linked.handle : RTLD_DEFAULT, *name);
    if (!address) text_join(&missing, "`, `", *name);
    PUSH(&jit->arena, *externs, (CSymbol){*name, address});
  }
  if (!missing.size) return true;
  text_format(error, "nothing defines the extern C function `%s`; ", missing.bytes);
  text_put(error, "name its source or library with --link");
  return false;
}

static bool load_cached(Jit *jit) {
  if (jit_is_optimised(jit)) return true;
  Text image = {.arena = &jit->arena};
  Text ignored = {.arena = &jit->arena};
  return !jit->link.count && optimised_find_cached(jit->source, &image) &&
         library_load(&jit->optimised, &image, &ignored);
}

static bool load_optimised(Jit *jit, Text *error) {
  Text image = {.arena = &jit->arena};
  return load_cached(jit) || (optimised_compile(jit->source, jit->link, &image, error) &&
                              library_load(&jit->optimised, &image, error));
}

// A run never changes tier with the user's C in it, which may have a state of its own.
static JitTier choose_tier(Jit *jit, CSymbols externs) {
  if (!quick_tier_exists || jit->link.count || load_cached(jit)) return JIT_CC;
  Text why = {.arena = &jit->arena};
  if (!jit->quick) jit->quick = quick_compile(jit->source, jit->headers_size, externs, &why);
  return !jit->quick && quick_declined(&why) ? JIT_CC : JIT_TCC;
}

const void *jit_load(Jit *jit, JitTier tier, Text *error) {
  CSymbols externs = {0};
  if (!find_externs(jit, &externs, error)) return NULL;
  if (tier == JIT_AUTO) tier = choose_tier(jit, externs);

  const void *address = NULL;
  if (tier == JIT_CC) {
    if (!load_optimised(jit, error)) return NULL;
    address = dlsym(jit->optimised.handle, jit->symbol);
  } else {
    if (!jit->quick) jit->quick = quick_compile(jit->source, jit->headers_size, externs, error);
    if (!jit->quick) return NULL;
    address = quick_symbol(jit->quick, jit->symbol);
  }
  if (!address)
    text_format(error, "generated code has no `%s`; this is a bug in udfc", jit->symbol);
  return address;
}

bool jit_is_optimised(const Jit *jit) { return jit->optimised.handle != NULL; }

bool jit_may_get_optimised(const Jit *jit) {
  return !jit->link.count && jit->background.stage != BACKGROUND_OVER;
}

const void *jit_poll_optimised(Jit *jit) {
  Text image = {.arena = &jit->arena};
  Text ignored = {.arena = &jit->arena};
  if (!jit_is_optimised(jit) && !jit->link.count &&
      background_poll(&jit->background, jit->source, &image))
    library_load(&jit->optimised, &image, &ignored);
  return jit_is_optimised(jit) ? dlsym(jit->optimised.handle, jit->symbol) : NULL;
}
