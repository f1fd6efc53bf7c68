// inputs.h: the files that this command reads, so that none of its outputs can take their place.
#ifndef UDFC_INPUTS_H
#define UDFC_INPUTS_H
#include <stdbool.h>

#include "base/text.h"

void inputs_add(const char *path);
void inputs_add_all(Strings paths);

// False, with the reason in `error`, if `output` is an input by any name or link.
bool inputs_allow_output(const char *output, Text *error);

#endif
