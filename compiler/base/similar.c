#include "base/similar.h"

#include <stdbool.h>
#include <string.h>

enum { LONGEST = 48 };

static bool same_letter(char a, char b) { return (a | ' ') == (b | ' '); }
static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

// Edits are inserting, deleting or changing a letter, and swapping two neighbours.
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
  size_t cost[LONGEST + 1][LONGEST + 1];
  for (size_t i = 0; i <= a_size; i++) {
    for (size_t j = 0; j <= b_size; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      size_t best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                            cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
        best = smaller(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = best;
    }
  }
  return cost[a_size][b_size];
}

void similar_consider(Similar *similar, const char *candidate) {
  size_t wanted_size = strlen(similar->wanted);
  size_t candidate_size = strlen(candidate);
  if (wanted_size > LONGEST || candidate_size > LONGEST) return;
  size_t distance = edit_distance(similar->wanted, wanted_size, candidate, candidate_size);
  if (distance > (wanted_size + 1) / 3 || (similar->best && distance >= similar->distance)) return;
  similar->best = candidate;
  similar->distance = distance;
}
