// cache.c: compiled code on disk. An entry is the code followed by a checksum of it and of
// its key. Entries appear by renaming, so runs share the folder without a lock.
#include "system/cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "system/files.h"

enum { KEY_DIGITS = 32 };
static const char entry_ending[] = ".udfc";

CacheKey cache_key(Strings command, const char *source) {
  uint64_t seed = 0;
  EACH (word, command) seed = XXH3_64bits_withSeed(*word, strlen(*word), seed);
  XXH128_hash_t hash = XXH3_128bits_withSeed(source, strlen(source), seed);
  return (CacheKey){hash.low64, hash.high64};
}

static const char *entry_name(Arena *arena, CacheKey key) {
  return arena_format(arena, "%016" PRIx64 "%016" PRIx64 "%s", key.high, key.low, entry_ending);
}

static uint64_t checksum(CacheKey key, const Text *image) {
  return XXH3_64bits_withSeed(image->bytes, image->size, key.low ^ key.high);
}

const char *cache_folder(Arena *arena) {
  static const struct {
    const char *variable, *under;
  } places[] = {{"UDFC_CACHE", ""}, {"XDG_CACHE_HOME", "/udfc"}, {"HOME", "/.cache/udfc"}};
  for (size_t i = 0; i < COUNT_OF(places); i++) {
    const char *value = getenv(places[i].variable);
    if (value && *value) return arena_format(arena, "%s%s", value, places[i].under);
  }
  return "";
}

// Judges the folder that was opened, since a path could be made to lead elsewhere afterwards.
static int open_private_folder(const char *path) {
  int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return -1;
  struct stat status;
  if (fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
      !(status.st_mode & (S_IWGRP | S_IWOTH)))
    return folder;
  close(folder);
  return -1;
}

static bool read_entry(int entry, CacheKey key, Text *image) {
  struct stat status;
  uint64_t stored = 0;
  if (fstat(entry, &status) != 0 || !S_ISREG(status.st_mode) || status.st_uid != geteuid() ||
      status.st_size > CACHE_BYTE_LIMIT)
    return false;
  if (!descriptor_read(entry, image) || image->size <= sizeof stored) return false;
  image->size -= sizeof stored;
  memcpy(&stored, image->bytes + image->size, sizeof stored);
  return stored == checksum(key, image);
}

bool cache_find(CacheKey key, Text *image) {
  int folder = open_private_folder(cache_folder(image->arena));
  if (folder < 0) return false;
  int entry =
      openat(folder, entry_name(image->arena, key), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  close(folder);
  if (entry < 0) return false;
  bool found = read_entry(entry, key, image);
  if (found)
    futimens(entry, NULL);
  else
    image->size = 0;
  close(entry);
  return found;
}

typedef struct Entry {
  const char *name;
  struct timespec used;
  off_t size;
} Entry;

static int newest_first(const void *left, const void *right) {
  struct timespec a = ((const Entry *)left)->used;
  struct timespec b = ((const Entry *)right)->used;
  if (a.tv_sec != b.tv_sec) return a.tv_sec < b.tv_sec ? 1 : -1;
  return (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

// True for the drafts of killed runs too. The user's other files may share the folder.
static bool is_entry_name(const char *name) {
  return strspn(name, "0123456789abcdef") == KEY_DIGITS &&
         strncmp(name + KEY_DIGITS, entry_ending, strlen(entry_ending)) == 0;
}

static void evict(Arena *arena, DIR *folder) {
  LIST(Entry) entries = {0};
  struct stat status;
  for (struct dirent *found = readdir(folder); found; found = readdir(folder)) {
    const char *name = found->d_name;
    if (is_entry_name(name) && fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW) == 0)
      PUSH(arena, entries,
           (Entry){arena_format(arena, "%s", name), status.st_mtim, status.st_size});
  }
  if (!entries.items) return;
  qsort(entries.items, entries.count, sizeof(Entry), newest_first);
  off_t total = 0;
  for (size_t i = 0; i < entries.count; i++) {
    total += entries.items[i].size;
    if (i >= CACHE_ENTRY_LIMIT || total > CACHE_BYTE_LIMIT)
      unlinkat(dirfd(folder), entries.items[i].name, 0);
  }
}

static int make_private_folder(Arena *arena, const char *path) {
  return folder_make(path, S_IRWXU, &(Text){.arena = arena}) ? open_private_folder(path) : -1;
}

void cache_store(CacheKey key, const Text *image) {
  Arena *arena = image->arena;
  Text ignored = {.arena = arena};
  const char *path = cache_folder(arena);
  DIR *folder = fdopendir(make_private_folder(arena, path));
  if (!folder) return;

  Text entry = {.arena = arena};
  uint64_t sum = checksum(key, image);
  text_append(&entry, image->bytes, image->size);
  text_append(&entry, (const char *)&sum, sizeof sum);
  const char *entry_path = path_join(arena, path, entry_name(arena, key));
  file_write_private(entry_path, entry.bytes, entry.size, &ignored); // Others may read the folder.
  evict(arena, folder);
  closedir(folder);
}

// ---- Claims. Each is a lock on one byte of an empty file, so a killed process leaves none. ----

int cache_open_claims(Arena *arena) {
  int folder = make_private_folder(arena, cache_folder(arena));
  if (folder < 0) return -1;
  int claims = openat(folder, ".udfc-claims", O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
  close(folder);
  return claims;
}

bool cache_claim(int claims, CacheKey key) {
  struct flock lock = {.l_type = F_WRLCK, .l_start = (off_t)(key.low >> 2), .l_len = 1};
  return fcntl(claims, F_OFD_SETLK, &lock) == 0 || (errno != EAGAIN && errno != EACCES);
}
