// similar.h: finds the name that a misspelt one was meant to be.
#ifndef UDFC_SIMILAR_H
#define UDFC_SIMILAR_H
#include <stddef.h>

// Start one as `Similar similar = {.wanted = name};`.
typedef struct Similar {
  const char *wanted;
  const char *best; // NULL while no candidate is close enough.
  size_t distance;
} Similar;

// Of candidates that are equally close, the first is kept.
void similar_consider(Similar *similar, const char *candidate);

#endif
