// jar_archive.c: minizip, given files in memory by their names under /proc.
#include "package/jar_archive.h"

#include <limits.h>
#include <minizip/unzip.h>
#include <minizip/zip.h>
#include <unistd.h>

#include "system/files.h"

static const char *path_of(Arena *arena, int descriptor) {
  return arena_format(arena, "/proc/self/fd/%d", descriptor);
}

static bool read_entry(Arena *arena, unzFile zip, Archive *archive) {
  unz_file_info info;
  char path[PATH_MAX];
  if (unzGetCurrentFileInfo(zip, &info, path, sizeof path, NULL, 0, NULL, 0) != UNZ_OK ||
      unzOpenCurrentFile(zip) != UNZ_OK)
    return false;
  char *bytes = arena_allocate(arena, info.uncompressed_size + 1);
  int size = unzReadCurrentFile(zip, bytes, info.uncompressed_size + 1);
  if (unzCloseCurrentFile(zip) != UNZ_OK || size < 0) return false;
  PUSH(arena, *archive, (ArchiveEntry){arena_format(arena, "%s", path), {.arena = arena}});
  text_append(&LAST(*archive).contents, bytes, (size_t)size);
  return true;
}

bool archive_read(const char *bytes, size_t size, Archive *archive, Text *error) {
  int file = memory_file(bytes, size);
  unzFile zip = unzOpen(path_of(error->arena, file));
  int status = zip ? unzGoToFirstFile(zip) : UNZ_ERRNO;
  while (status == UNZ_OK)
    status = read_entry(error->arena, zip, archive) ? unzGoToNextFile(zip) : UNZ_ERRNO;
  unzClose(zip);
  close(file);
  if (status != UNZ_END_OF_LIST_OF_FILE) text_put(error, "cannot unpack the Java adapters");
  return status == UNZ_END_OF_LIST_OF_FILE;
}

static bool write_entry(zipFile zip, const ArchiveEntry *entry) {
  const zip_fileinfo info = {.tmz_date = {.tm_mday = 1, .tm_mon = 1, .tm_year = 1980}};
  return zipOpenNewFileInZip(zip, entry->path, &info, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                             Z_DEFAULT_COMPRESSION) == ZIP_OK &&
         zipWriteInFileInZip(zip, text_string(&entry->contents), entry->contents.size) == ZIP_OK &&
         zipCloseFileInZip(zip) == ZIP_OK;
}

bool archive_write(Archive archive, Text *image, Text *error) {
  int file = memory_file("", 0);
  zipFile zip = zipOpen(path_of(error->arena, file), APPEND_STATUS_CREATE);
  bool written = zip != NULL;
  EACH (entry, archive) written = written && write_entry(zip, entry);
  written = zipClose(zip, NULL) == ZIP_OK && written && descriptor_read(file, image);
  close(file);
  if (!written) text_put(error, "cannot pack the jar");
  return written;
}
