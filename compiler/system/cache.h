// cache.h: compiled code, kept by the content that it came from.
//
// The folder is $UDFC_CACHE, else $XDG_CACHE_HOME/udfc, else ~/.cache/udfc. It is used only if
// this user owns it and nobody else can write there. The cache saves time and nothing more, so
// whatever goes wrong with it is a miss.
#ifndef UDFC_CACHE_H
#define UDFC_CACHE_H
#include <stdbool.h>
#include <stdint.h>

#include "base/text.h"

// Past either, the entries that were used longest ago are removed.
enum { CACHE_BYTE_LIMIT = 64 << 20, CACHE_ENTRY_LIMIT = 1000 };

typedef struct CacheKey {
  uint64_t low, high;
} CacheKey;

// The folder's path, which may not exist yet; empty if nothing names one.
const char *cache_folder(Arena *arena);

CacheKey cache_key(Strings command, const char *source);

// Sets `image`, which must be empty.
bool cache_find(CacheKey key, Text *image);
void cache_store(CacheKey key, const Text *image);

// A descriptor through which to claim keys, or -1 if there is no cache to use.
int cache_open_claims(Arena *arena);

// False while another process has the key. A claim lasts until every copy of `claims` is closed.
bool cache_claim(int claims, CacheKey key);

#endif
