// shared_only.c: what the shared library puts in place of the ways that its parts have to print or
// to end the process. library.mk makes the changes.
#include <stdio.h>
#include <stdlib.h>

#include "base/arena.h"

// libtcc is not built for a shared library, and cannot refer to libc's variables from one. It needs
// them only to run a `main`, or to report an error that has no compilation to go to.
FILE *tcc_no_output, *tcc_no_errors;
char **tcc_no_environment;

void *tcc_sure_malloc(size_t size);
void *tcc_sure_realloc(void *block, size_t size);
_Noreturn void tcc_no_exit(void);

// libtcc would crash on being refused.
void *tcc_sure_realloc(void *block, size_t size) {
  void *moved = realloc(block, size);
  if (!moved && size) arena_run_out();
  return moved;
}

void *tcc_sure_malloc(size_t size) { return tcc_sure_realloc(NULL, size); }
void tcc_no_exit(void) { arena_abandon("libtcc gave up, which is a bug in udfc"); }

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's own name.
_Noreturn void __wrap___assert_fail(void);
void __wrap___assert_fail(void) { arena_abandon("an assertion failed, which is a bug in udfc"); }
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
