// errors.h: making a udfc_error. Each function gives false, for `return fail_as(...)`.
#ifndef UDFC_ERRORS_H
#define UDFC_ERRORS_H
#include "base/snapshot.h"
#include "compiler.h"
#include "library/udfc.h"
#include "udf.h"

PRINTF_LIKE(3)
bool fail_as(const udfc_error **error, udfc_error_kind kind, const char *format, ...);
bool fail_for_memory(const udfc_error **error);
bool fail_with_diagnostics(const udfc_error **error, Compilation *compilation);

// `kind` is for an error that is not fatal. Its line of the spec is shown from `files`.
bool fail_as_context(const udfc_error **error, udfc_error_kind kind, const udf_context *cx,
                     const Snapshot *files, int64_t row);

// The text of an error that has diagnostics, for a terminal.
const char *error_in_colour(const udfc_error *error);

// Runs work that uses arenas, and makes an error of their running out.
bool run_guarded(bool (*work)(void *job), void *job, const udfc_error **error);

#endif
