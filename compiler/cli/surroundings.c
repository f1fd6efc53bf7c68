#include "cli/surroundings.h"

#include <libgen.h>
#include <string.h>

Strings data_folders(const Arguments *arguments, Strings specs) {
  Strings folders = option_values(arguments, "data");
  if (!folders.count)
    EACH (spec, specs)
      PUSH(arguments->arena, folders, dirname(arena_copy(arguments->arena, *spec, strlen(*spec))));
  return folders;
}
