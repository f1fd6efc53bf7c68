// opening.c: the three ways to a module: a file, a text, and the bytes that another has saved.
//
// Those bytes are a mark and then, for each file, its path, its identity and its text, each after
// its size in decimal and a colon. The first file is the spec.
#include <stdlib.h>
#include <string.h>

#include "library/module.h"

static const char saved_mark[] = "udfc module 1\n";

typedef struct Opening {
  const char *path; // NULL if the bytes are those of a saved module.
  const char *bytes;
  size_t size;
  const udfc_options *options;
  const udfc_error **error;
  udfc_module *module;
} Opening;

static const char *take_piece(Arena *arena, udf_str *rest, size_t *size) {
  size_t digits = 0;
  for (*size = 0; digits < rest->size && digits < 10 && rest->data[digits] != ':'; digits++)
    *size = *size * 10 + (uint8_t)(rest->data[digits] - '0');
  if (digits == rest->size || *size > rest->size - digits - 1) return NULL;
  const char *piece = rest->data + digits + 1;
  *rest = udf_str_of(piece + *size, rest->size - digits - 1 - *size);
  return arena_copy(arena, piece, *size);
}

static bool restore_files(udfc_module *module, udf_str rest) {
  size_t mark = strlen(saved_mark);
  if (rest.size <= mark || memcmp(rest.data, saved_mark, mark) != 0) return false;
  for (rest = udf_str_of(rest.data + mark, rest.size - mark); rest.size;) {
    KeptFile file = {0};
    file.path = take_piece(&module->arena, &rest, &file.size);
    file.identity = file.path ? take_piece(&module->arena, &rest, &file.size) : NULL;
    file.text = file.identity ? take_piece(&module->arena, &rest, &file.size) : NULL;
    if (!file.text) return false;
    snapshot_add(&module->files, file);
  }
  PUSH(&module->arena, module->specs, module->files.all.items[0].path);
  return true;
}

static bool open_module(void *job) {
  Opening *o = job;
  Strings link = {.items = o->options ? (const char **)o->options->link : NULL};
  while (link.items && link.items[link.count]) link.count++;
  udfc_module *module = o->module =
      module_new(o->options, (Strings){&o->path, o->path != NULL, 1}, link);
  if (o->path && o->bytes)
    snapshot_add(&module->files, (KeptFile){o->path, o->path, o->bytes, o->size});
  if (!o->path && !restore_files(module, udf_str_of(o->bytes, o->size)))
    return fail_as(o->error, UDFC_ERROR_ARGUMENT, "these bytes are not those of a saved module");
  return module_compile_functions(module, o->error);
}

static udfc_module *opened(Opening opening) {
  if (run_guarded(open_module, &opening, opening.error)) return opening.module;
  udfc_module_free(opening.module);
  return NULL;
}

udfc_module *udfc_compile_file(const char *path, const udfc_options *options,
                               const udfc_error **error) {
  return opened((Opening){path, NULL, 0, options, error, NULL});
}

udfc_module *udfc_compile_text(const char *path, const char *text, size_t size,
                               const udfc_options *options, const udfc_error **error) {
  return opened((Opening){path, text ? text : "", size, options, error, NULL});
}

udfc_module *udfc_module_restore(const char *bytes, size_t size, const udfc_options *options,
                                 const udfc_error **error) {
  return opened((Opening){NULL, bytes, size, options, error, NULL});
}

// ---- Saving ----

typedef struct Saving {
  const Snapshot *files;
  Text text;
} Saving;

static void put_piece(Text *text, const char *bytes, size_t size) {
  text_format(text, "%zu:", size);
  text_append(text, bytes, size);
}

static bool save_files(void *job) {
  Saving *s = job;
  text_put(&s->text, saved_mark);
  EACH (file, s->files->all) {
    put_piece(&s->text, file->path, strlen(file->path));
    put_piece(&s->text, file->identity, strlen(file->identity));
    put_piece(&s->text, file->text, file->size);
  }
  return true;
}

char *udfc_module_save(udfc_module *module, size_t *size, const udfc_error **error) {
  Arena arena = {0};
  Saving saving = {&module->files, {.arena = &arena}};
  bool saved = module_run_locked(module, save_files, &saving, NULL);
  char *bytes = saved ? malloc(saving.text.size) : NULL;
  if (bytes)
    memcpy(bytes, saving.text.bytes, *size = saving.text.size);
  else
    fail_for_memory(error);
  arena_free(&arena);
  return bytes;
}
