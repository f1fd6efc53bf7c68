// verdict.h: replays a recording on an engine, and says how each signature fared.
#ifndef UDFC_VERDICT_H
#define UDFC_VERDICT_H
#include "replay/recording.h"
#include "replay/replay.h"

typedef struct ReplayVerdict {
  const udf_function *function;
  size_t call_count;    // Of those that were replayed.
  const char *failure;  // Lines about the first call that went wrong, or NULL.
  const char *left_out; // Why some or all of its calls were not replayed, or NULL.
} ReplayVerdict;

typedef LIST(ReplayVerdict) ReplayVerdicts;

// One for each signature that the tests called, and each name that they did not. False, with the
// reason in package->error, if the package cannot be built or the engine started.
bool replay(Package *package, const ReplayHost *host, Recording *recording,
            ReplayVerdicts *verdicts);

#endif
