// offer.h: which of a module's functions a host is offered, and under which names.
#ifndef UDFC_OFFER_H
#define UDFC_OFFER_H
#include "package/package.h"
#include "udf_offered.h"

// The signatures that share a name.
typedef struct Overloads {
  const char *name; // With --prefix before it.
  const udf_function *const *items;
  size_t count;
} Overloads;

static inline udf_offered offered_of(const Overloads *overloads) {
  return (udf_offered){overloads->name, overloads->items, overloads->count};
}

typedef LIST(Overloads) Offer;

// Why a host cannot take a function, to follow "cannot offer `f`: "; or NULL if it can.
typedef const char *(*Refusal)(Arena *arena, const Overloads *overloads);

// Every function that --omit does not name.
Offer offer_all(const Package *package);

// The same, but fails with a line for each function that is refused.
bool offer_choose(Package *package, const char *host, Refusal refusal, Offer *offer);

#endif
