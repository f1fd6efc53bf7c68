// background.h: compiling for the fast tier in another process, while this one goes on.
#ifndef UDFC_BACKGROUND_H
#define UDFC_BACKGROUND_H
#include <sys/types.h>

#include "system/cache.h"

// All zeros is work that has not begun, in udfc itself.
typedef struct Background {
  enum {
    BACKGROUND_IDLE,
    BACKGROUND_QUEUED, // Another run is compiling the same code.
    BACKGROUND_RUNNING,
    BACKGROUND_OVER
  } stage;
  bool is_embedded; // The child is cc itself, which this process must look after,
  double deadline;  // and stop by then.
  CacheKey key;
  int claims, output;
  pid_t child;
} Background;

// Begins the work if it has not begun. True once, when `image` has the library's bytes.
bool background_poll(Background *work, const char *source, Text *image);

// Leaves the process to finish alone, unless it is embedded.
void background_abandon(Background *work);

#endif
