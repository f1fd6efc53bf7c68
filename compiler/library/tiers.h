// tiers.h: loaded code that moves from libtcc to cc once it has done enough work to be worth that.
// Any number of threads may use it.
#ifndef UDFC_TIERS_H
#define UDFC_TIERS_H
#include <stdatomic.h>

#include "jit/jit.h"

// All zeros is nothing loaded.
typedef struct Tiers {
  Jit *jit;
  const void *first;
  _Atomic(const void *) best; // Either has the same layout of every state.
  atomic_bool is_optimised, awaits_cc;
  double patience;     // Seconds of work before cc starts, beyond the usual.
  atomic_flag is_busy; // While a thread uses these:
  double worked, next_poll;
} Tiers;

// Takes the jit over, whatever the outcome.
bool tiers_load(Tiers *tiers, Jit *jit, JitTier tier, Text *error);
void tiers_free(Tiers *tiers);

// Counts time that was spent in the code, and gives cc its chance.
void tiers_note_work(Tiers *tiers, double seconds);

#endif
