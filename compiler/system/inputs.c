// inputs.c: the list is the process's own, so that every write of a file is checked against it.
#include "system/inputs.h"

#include <string.h>
#include <sys/stat.h>

#include "system/files.h"

static Arena arena;
static Strings inputs;

void inputs_add(const char *path) { PUSH(&arena, inputs, arena_copy(&arena, path, strlen(path))); }

void inputs_add_all(Strings paths) {
  EACH (path, paths) inputs_add(*path);
}

// A terminal or a device may well be both read and written.
bool inputs_allow_output(const char *output, Text *error) {
  struct stat written, read;
  if (stat(output, &written) != 0 || !S_ISREG(written.st_mode)) return true;
  EACH (input, inputs) {
    if (stat(*input, &read) != 0 || !is_same_file(&read, &written)) continue;
    text_format(error, "cannot write %s: this command reads it", output);
    if (strcmp(*input, output) != 0) text_format(error, " as %s", *input);
    text_put(error, "; write to another file");
    return false;
  }
  return true;
}
