// offer.c: groups a module's functions by name, and reports those that a host refuses.
#include "package/offer.h"

#include <string.h>

#include "udf_ascii.h"

static bool is_named(const udf_function *function, const char *name) {
  return strcasecmp(function->name, name) == 0;
}

static bool is_omitted(const Package *package, const udf_function *function) {
  for (size_t i = 0; i < package->omit.count; i++)
    if (is_named(function, package->omit.items[i])) return true;
  return false;
}

Offer offer_all(const Package *package) {
  Arena *arena = package->arena;
  const udf_module *module = package->module;
  Offer offer = {0};
  for (size_t i = 0; i < module->function_count; i++) {
    const udf_function *function = module->functions[i];
    if (is_omitted(package, function)) continue;
    if (offer.count && is_named(LAST(offer).items[0], function->name)) {
      LAST(offer).count++;
      continue;
    }
    const char *name = arena_format(arena, "%s%s", package->prefix, function->name);
    PUSH(arena, offer, (Overloads){text_lower(arena, name), &module->functions[i], 1});
  }
  return offer;
}

static void check_options(Package *package) {
  for (const char *c = package->prefix; *c; c++) {
    if (*c == '_' || udf_ascii_is_letter(*c) || (c > package->prefix && udf_ascii_is_digit(*c)))
      continue;
    text_join(package->error, "\n", "--prefix takes letters, `_` and, after the first, digits");
    break;
  }
  EACH (name, package->omit) {
    bool found = false;
    for (size_t i = 0; i < package->module->function_count; i++)
      found |= is_named(package->module->functions[i], *name);
    if (!found)
      text_join(package->error, "\n",
                arena_format(package->arena, "--omit: the spec has no function `%s`", *name));
  }
}

bool offer_choose(Package *package, const char *host, Refusal refusal, Offer *offer) {
  Arena *arena = package->arena;
  check_options(package);
  if (package->error->size) return false;
  *offer = offer_all(package);
  Text omit = {.arena = arena};
  EACH (overloads, *offer) {
    const char *why = refusal(arena, overloads);
    if (!why) continue;
    text_format(package->error, "cannot offer `%s` to %s: %s\n", overloads->name, host, why);
    text_format(&omit, " --omit %s", overloads->items[0]->name);
  }
  if (omit.size) text_format(package->error, "help: to build the rest, add%s", omit.bytes);
  return omit.size == 0;
}
