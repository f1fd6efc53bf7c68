// udf_sandbox.c: draws on the outer context, and tells that one's failures from its own limits.
#include "udf_sandbox.h"

#include "udf_error.h"
#include "udf_memory.h"
#include "udf_print.h"

enum { MEMORY_LIMIT = 256 << 20 };

static void *allocate(void *user, size_t size) {
  udf_sandbox *sandbox = user;
  void *block = sandbox->outer_failed ? NULL : udf_allocate(sandbox->outer, size);
  sandbox->outer_failed = !block;
  return block;
}

static void release(void *user, void *block, size_t size) {
  udf_release(((udf_sandbox *)user)->outer, block, size);
}

static bool is_cancelled(void *user) {
  udf_sandbox *sandbox = user;
  sandbox->outer_failed = sandbox->outer_failed || udf_poll_now(sandbox->outer);
  return sandbox->outer_failed || ++sandbox->polls > sandbox->last_poll;
}

void udf_sandbox_open(udf_sandbox *sandbox, udf_context *outer, size_t polls) {
  *sandbox = (udf_sandbox){.cx = {.allocate = allocate,
                                  .release = release,
                                  .cancelled = is_cancelled,
                                  .user = sandbox,
                                  .memory_limit = MEMORY_LIMIT,
                                  .stack_limit = outer->stack_limit,
                                  .surroundings = outer->surroundings},
                           .outer = outer,
                           .last_poll = polls};
  (void)!udf_print_mute(&sandbox->cx); // Only the outer context can fail this.
}

udf_status udf_sandbox_close(udf_sandbox *sandbox) {
  udf_context_drop(&sandbox->cx);
  return sandbox->outer_failed ? UDF_ERROR : UDF_OK;
}
