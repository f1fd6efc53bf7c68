// udf_listing.c: walks folders with fts and expands patterns with glob.
#include "udf_listing.h"

#include <errno.h>
#include <fts.h>
#include <glob.h>
#include <sys/stat.h>

#include "udf_utf8.h"

static const char wildcards[] = "*?[{";

typedef struct lister {
  udf_context *cx;
  udf_scratch *scratch;
  udf_listing *listing;
  size_t root_size; // The bytes of each path that were spelt out.
} lister;

// Undoes the %2F escapes that Hive and Spark write in a folder's name.
static udf_status decode(lister *l, udf_str text, udf_str *decoded) {
  char *bytes = udf_scratch_copy(l->cx, l->scratch, text);
  if (!bytes) return UDF_ERROR;
  size_t size = 0;
  for (const char *at = bytes; *at; size++) {
    bool escaped =
        at[0] == '%' && udf_ascii_digit_value(at[1]) < 16 && udf_ascii_digit_value(at[2]) < 16;
    bytes[size] =
        (char)(escaped ? udf_ascii_digit_value(at[1]) * 16 + udf_ascii_digit_value(at[2]) : at[0]);
    at += escaped ? 3 : 1;
  }
  *decoded = udf_str_of(bytes, size);
  return UDF_OK;
}

static udf_status add_partition(lister *l, udf_listed_file *file, udf_str folder) {
  const char *sign = memchr(folder.data, '=', folder.size);
  if (!sign || sign == folder.data) return UDF_OK;
  size_t key_size = (size_t)(sign - folder.data);
  file->partitions = udf_scratch_extend(l->cx, l->scratch, file->partitions, file->partition_count,
                                        sizeof *file->partitions);
  if (!file->partitions) return UDF_ERROR;
  udf_partition *added = &file->partitions[file->partition_count++];
  udf_str value = udf_str_from(folder, key_size + 1);
  if (decode(l, udf_str_of(folder.data, key_size), &added->key)) return UDF_ERROR;
  if (udf_str_equal(value, UDF_STR("__HIVE_DEFAULT_PARTITION__"))) return UDF_OK;
  return decode(l, value, &added->value);
}

static udf_status add_file(lister *l, const char *path) {
  udf_listing *listing = l->listing;
  udf_listed_file file = {.path = udf_scratch_copy(l->cx, l->scratch, udf_str_of_c(path))};
  listing->files =
      udf_scratch_extend(l->cx, l->scratch, listing->files, listing->count, sizeof file);
  if (!file.path || !listing->files) return UDF_ERROR;
  for (const char *at = path + strnlen(path, l->root_size), *end; (end = strchr(at, '/'));
       at = end + 1)
    if (add_partition(l, &file, udf_str_of(at, (size_t)(end - at)))) return UDF_ERROR;
  listing->files[listing->count++] = file;
  return UDF_OK;
}

static bool is_hidden(const char *name) { return name[0] == '.' || name[0] == '_'; }

static int compare_names(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

static udf_status visit(lister *l, FTS *walk, FTSENT *entry) {
  int kind = entry->fts_info;
  bool is_partition = kind == FTS_D && strchr(entry->fts_name, '=');
  if (entry->fts_level > 0 && is_hidden(entry->fts_name) && !is_partition) {
    fts_set(walk, entry, FTS_SKIP);
    return UDF_OK;
  }
  if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS || kind == FTS_SLNONE)
    return udf_fail(l->cx, "cannot read %s: %s", entry->fts_path,
                    strerror(entry->fts_errno ? entry->fts_errno : ENOENT));
  return kind == FTS_F ? add_file(l, entry->fts_path) : UDF_OK;
}

static udf_status add_path(lister *l, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) return add_file(l, path);
  char *roots[] = {(char *)path, NULL};
  FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
  if (!walk) return udf_fail(l->cx, "cannot read it: %s", strerror(errno));
  udf_status result = UDF_OK;
  for (FTSENT *entry; result == UDF_OK && (entry = fts_read(walk));) result = visit(l, walk, entry);
  fts_close(walk);
  return result;
}

static const char *last_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

static udf_status add_matches(lister *l, const char *pattern) {
  l->root_size = strcspn(pattern, wildcards);
  while (l->root_size && pattern[l->root_size - 1] != '/') l->root_size--;
  glob_t matches = {0};
  udf_status status = UDF_OK;
  if (glob(pattern, GLOB_BRACE, NULL, &matches) == GLOB_NOSPACE)
    status = udf_fail(l->cx, "out of memory");
  for (size_t i = 0; i < matches.gl_pathc && status == UDF_OK; i++)
    if (is_hidden(last_name(pattern)) || !is_hidden(last_name(matches.gl_pathv[i])))
      status = add_path(l, matches.gl_pathv[i]);
  globfree(&matches);
  return status;
}

udf_status udf_list_files(udf_context *cx, udf_scratch *scratch, const char *path,
                          udf_listing *listing) {
  *listing = (udf_listing){0};
  lister l = {cx, scratch, listing, strlen(path)};
  struct stat status;
  bool is_pattern = strpbrk(path, wildcards) && stat(path, &status) != 0;
  if (is_pattern ? add_matches(&l, path) : add_path(&l, path)) return UDF_ERROR;
  if (listing->count) return UDF_OK;
  return udf_fail(cx,
                  is_pattern ? "no file matches this pattern" : "the folder holds no data file");
}
