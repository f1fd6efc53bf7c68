import java.nio.charset.StandardCharsets;

class Numbers {
  static boolean inside(double x, double y, double[] xs, double[] ys) {
    boolean odd = false;
    for (int i = 0, j = xs.length - 1; i < xs.length; j = i++)
      if ((ys[i] > y) != (ys[j] > y) && x < (xs[j] - xs[i]) * (y - ys[i]) / (ys[j] - ys[i]) + xs[i])
        odd = !odd;
    return odd;
  }

  static double distanceKm(double lat1, double lon1, double lat2, double lon2) {
    double h = Math.pow(Math.sin(Math.toRadians(lat2 - lat1) / 2), 2) +
               Math.cos(Math.toRadians(lat1)) * Math.cos(Math.toRadians(lat2)) *
                   Math.pow(Math.sin(Math.toRadians(lon2 - lon1) / 2), 2);
    return 12742 * Math.asin(Math.sqrt(h));
  }

  static String geohash(double lat, double lon, int precision) {
    double[][] ranges = {{-180, 180}, {-90, 90}};
    double[] point = {lon, lat};
    StringBuilder hash = new StringBuilder();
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
        hash.append("0123456789bcdefghjkmnpqrstuvwxyz".charAt(cell));
        cell = 0;
      }
    }
    return hash.toString();
  }

  private static int scramble(int k) { return Integer.rotateLeft(k * 0xcc9e2d51, 15) * 0x1b873593; }

  static int featureHash(String word, int features) {
    byte[] bytes = word.getBytes(StandardCharsets.UTF_8);
    int h = 0x9747b28c, k = 0;
    for (int i = 0; i < bytes.length; i++) {
      k |= (bytes[i] & 255) << 8 * (i % 4);
      if (i % 4 == 3) {
        h = Integer.rotateLeft(h ^ scramble(k), 13) * 5 + 0xe6546b64;
        k = 0;
      }
    }
    h ^= scramble(k) ^ bytes.length;
    h = (h ^ h >>> 16) * 0x85ebca6b;
    h = (h ^ h >>> 13) * 0xc2b2ae35;
    return Math.floorMod(h ^ h >>> 16, features) + 1;
  }

  private static long fnv1a(String s) {
    long h = 0xcbf29ce484222325L;
    for (byte b : s.getBytes(StandardCharsets.UTF_8)) h = (h ^ b & 255) * 0x100000001b3L;
    return h;
  }

  static int experimentBucket(long user, String experiment) {
    return Math.floorMod(fnv1a(experiment + ":" + user), 100);
  }

  static long simhash(String[] words) {
    int[] votes = new int[64];
    for (String word : words) {
      long h = fnv1a(word);
      for (int bit = 0; bit < 64; bit++) votes[bit] += (h >> bit & 1) == 1 ? 1 : -1;
    }
    long result = 0;
    for (int bit = 0; bit < 64; bit++)
      if (votes[bit] > 0) result |= 1L << bit;
    return result;
  }

  private static long gcd(long a, long b) { return b == 0 ? a : gcd(b, a % b); }

  static String reducedRatio(long a, long b) {
    long divisor = gcd(a, b);
    return a / divisor + ":" + b / divisor;
  }
}
