// replay.c: runs a fuzz target once on each file that is named, with no need for libFuzzer.
#include "fuzz.h"
#include "system/files.h"

int main(int count, char **paths) {
  require(count > 1, "there are inputs");
  for (int i = 1; i < count; i++) {
    Arena arena = {0};
    Text input = {.arena = &arena};
    require(file_read(paths[i], &input, &input), paths[i]);
    LLVMFuzzerTestOneInput((const uint8_t *)text_string(&input), input.size);
    arena_free(&arena);
  }
  return 0;
}
