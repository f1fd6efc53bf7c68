// Two modules, each with its own copy of the runtime, called from C++ on several threads.
#include <cstdio>
#include <string>
#include <thread>
#include <vector>

#include "first/cidr.h"
#include "second/map_union.h"

// A regular expression and a const parameter both keep something in the context.
static int count_matches(udf_context *cx, int thread) {
  std::string network = "10." + std::to_string(thread) + ".0.0/16";
  int matches = 0;
  for (int i = 0; i < 1024; i++) {
    std::string address = "10." + std::to_string(i % 8) + ".0." + std::to_string(i % 256);
    bool match = false, has_match = false;
    if (cidr_cidr_match(cx, udf_str_of(address.data(), address.size()),
                        udf_str_of(network.data(), network.size()), &match, &has_match))
      return -1;
    matches += has_match && match;
  }
  return matches;
}

static void work(int thread, int *matches) {
  udf_context cx = {};
  *matches = count_matches(&cx, thread);
  udf_context_drop(&cx);
}

int main() {
  std::vector<int> matches(4);
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; i++) threads.emplace_back(work, i, &matches[i]);
  for (std::thread &thread : threads) thread.join();
  for (int count : matches) std::printf("%d\n", count);

  udf_context cx = {};
  udf_map empty = {};
  udf_drop(&cx, map_union_module.functions[0]->parameters[0].type, &empty);
  udf_map_clear(&empty);
  std::printf("%s %s\n", cidr_module.name, map_union_module.name);
}
