// fuzz.h: what the fuzz targets share. A target aborts when a promise is broken.
#ifndef UDFC_FUZZ_H
#define UDFC_FUZZ_H
#include "udf_module.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void require(bool holds, const char *promise);

// Compiles a spec for the rest of the process.
const udf_module *load_module(const char *path);

// Takes one byte off the front of the input, as a number below `count`.
size_t take_choice(udf_str *input, size_t count);

// A context with little memory, so that no input takes long.
udf_context small_context(void);

// Checks that the latest error is fit to show, and that nothing has leaked.
void close_context(udf_context *cx);

bool is_text(udf_str text);

#endif
