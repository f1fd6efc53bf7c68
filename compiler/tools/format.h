// format.h: lays a spec out in the one style. Only the space between tokens and comments changes.
#ifndef UDFC_FORMAT_H
#define UDFC_FORMAT_H
#include "base/diag.h"

// Gives NULL after adding the spec's syntax errors to `diags`, whose arena holds the result.
const char *format_spec(const Source *source, Diags *diags);

#endif
