#include "plain.h"

bool inside(double x, double y, Doubles across, Doubles up) {
  const double *xs = across.items, *ys = up.items;
  bool odd = false;
  for (size_t i = 0, j = across.size - 1; i < across.size; j = i++)
    if ((ys[i] > y) != (ys[j] > y) && x < (xs[j] - xs[i]) * (y - ys[i]) / (ys[j] - ys[i]) + xs[i])
      odd = !odd;
  return odd;
}

double distance_km(double lat1, double lon1, double lat2, double lon2) {
  const double degree = M_PI / 180;
  double up = sin((lat2 - lat1) * degree / 2), across = sin((lon2 - lon1) * degree / 2);
  return 12742 * asin(sqrt(up * up + cos(lat1 * degree) * cos(lat2 * degree) * across * across));
}

Text geohash(double lat, double lon, int32_t precision, char *out) {
  double ranges[2][2] = {{-180, 180}, {-90, 90}}, point[2] = {lon, lat};
  size_t size = 0;
  for (int bit = 0, cell = 0; bit < precision * 5; bit++) {
    int axis = bit % 2;
    double middle = (ranges[axis][0] + ranges[axis][1]) / 2;
    if (point[axis] >= middle) {
      cell = cell * 2 + 1;
      ranges[axis][0] = middle;
    } else {
      cell = cell * 2;
      ranges[axis][1] = middle;
    }
    if (bit % 5 == 4) {
      out[size++] = "0123456789bcdefghjkmnpqrstuvwxyz"[cell];
      cell = 0;
    }
  }
  return (Text){out, size};
}

static uint32_t rotate(uint32_t x, int count) { return x << count | x >> (32 - count); }
static uint32_t scramble(uint32_t k) { return rotate(k * 0xcc9e2d51, 15) * 0x1b873593; }

int32_t feature_hash(Text word, int32_t features) {
  uint32_t h = 0x9747b28c, k = 0;
  for (size_t i = 0; i < word.size; i++) {
    k |= (uint32_t)(unsigned char)word.data[i] << 8 * (i % 4);
    if (i % 4 == 3) {
      h = rotate(h ^ scramble(k), 13) * 5 + 0xe6546b64;
      k = 0;
    }
  }
  h ^= scramble(k) ^ word.size;
  h = (h ^ h >> 16) * 0x85ebca6b;
  h = (h ^ h >> 13) * 0xc2b2ae35;
  int32_t remainder = (int32_t)(h ^ h >> 16) % features;
  return (remainder < 0 ? remainder + features : remainder) + 1;
}

int32_t experiment_bucket(int64_t user, Text experiment) {
  char key[experiment.size + 22];
  char *end = put_number(put_text(put_text(key, experiment), TEXT(":")), user);
  int32_t remainder = (int32_t)((int64_t)text_hash(text_between(key, end)) % 100);
  return remainder < 0 ? remainder + 100 : remainder;
}

int64_t simhash(Texts words) {
  int votes[64] = {0};
  for (size_t i = 0; i < words.size; i++) {
    uint64_t h = text_hash(words.items[i]);
    for (int bit = 0; bit < 64; bit++) votes[bit] += h >> bit & 1 ? 1 : -1;
  }
  uint64_t result = 0;
  for (int bit = 0; bit < 64; bit++)
    if (votes[bit] > 0) result |= (uint64_t)1 << bit;
  return (int64_t)result;
}

static int64_t gcd(int64_t a, int64_t b) { return b == 0 ? a : gcd(b, a % b); }

Text reduced_ratio(int64_t a, int64_t b, char *out) {
  int64_t divisor = gcd(a, b);
  return text_between(out,
                      put_number(put_text(put_number(out, a / divisor), TEXT(":")), b / divisor));
}
