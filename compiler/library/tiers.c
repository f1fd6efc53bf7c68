// tiers.c: whichever thread is working looks after the compiler in the background.
#include "library/tiers.h"

#include "udf_clock.h"

static const double noticeable_seconds = 0.02, poll_seconds = 0.002;

bool tiers_load(Tiers *tiers, Jit *jit, JitTier tier, Text *error) {
  tiers->jit = jit;
  tiers->best = tiers->first = jit_load(jit, tier, error);
  tiers->is_optimised = jit_is_optimised(jit);
  tiers->awaits_cc = tiers->first && tier == JIT_AUTO && !tiers->is_optimised;
  return tiers->first;
}

void tiers_free(Tiers *tiers) {
  jit_free(tiers->jit);
  *tiers = (Tiers){0};
}

static void poll_cc(void *loaded) {
  Tiers *tiers = loaded;
  const void *faster = jit_poll_optimised(tiers->jit);
  if (faster) tiers->best = faster;
  tiers->is_optimised = faster != NULL;
  tiers->awaits_cc = !faster && jit_may_get_optimised(tiers->jit);
}

void tiers_note_work(Tiers *tiers, double seconds) {
  if (!tiers->awaits_cc || atomic_flag_test_and_set(&tiers->is_busy)) return;
  tiers->worked += seconds;
  double now = udf_clock();
  if (tiers->awaits_cc && tiers->worked > noticeable_seconds + tiers->patience &&
      now > tiers->next_poll) {
    tiers->next_poll = now + poll_seconds;
    if (arena_guard(poll_cc, tiers)) tiers->awaits_cc = false;
  }
  atomic_flag_clear(&tiers->is_busy);
}
