// udf_sandbox.h: a context for running a function in ways that its author never asked for.
// There it may loop for ever or want all memory, which is no fault, and what it prints is noise.
#ifndef UDF_SANDBOX_H
#define UDF_SANDBOX_H
#include "udf.h"

// It must not be moved while it is open.
typedef struct udf_sandbox {
  udf_context cx;
  udf_context *outer;
  size_t polls, last_poll; // Each stands for some thousand turns of a loop.
  bool outer_failed;       // It was cancelled or ran out of memory, and has that error.
} udf_sandbox;

void udf_sandbox_open(udf_sandbox *sandbox, udf_context *outer, size_t polls);

// Lets it go on until it has been polled this many more times.
static inline void udf_sandbox_allow(udf_sandbox *sandbox, size_t polls) {
  sandbox->last_poll = sandbox->polls + polls;
}

// Its values must have been freed. Fails only if the outer context has.
UDF_MUST_USE udf_status udf_sandbox_close(udf_sandbox *sandbox);

#endif
