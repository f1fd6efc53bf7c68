import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

class Aggregates {
  static class Variation {
    private long n;
    private double mean, squares;

    void add(double x) {
      double delta = x - mean;
      n++;
      mean += delta / n;
      squares += delta * delta * (n - 1) / n;
    }

    Double finish() { return n < 2 ? null : Math.sqrt(squares / (n - 1)) / mean; }
  }

  static class AveragePrice {
    private BigDecimal spent = BigDecimal.ZERO;
    private long units;

    void add(BigDecimal price, int quantity) {
      spent = spent.add(price.multiply(BigDecimal.valueOf(quantity)));
      units += quantity;
    }

    BigDecimal finish() {
      return units == 0 ? null : spent.divide(BigDecimal.valueOf(units), 2, RoundingMode.HALF_UP);
    }
  }

  static class TopThree {
    private final Map<String, Long> totals = new HashMap<>();

    void add(String key, int amount) { totals.merge(key, (long)amount, Long::sum); }

    List<String> finish() {
      var byTotal = Map.Entry.<String, Long>comparingByValue().reversed();
      return totals.entrySet()
          .stream()
          .sorted(byTotal.thenComparing(Map.Entry.comparingByKey()))
          .limit(3)
          .map(Map.Entry::getKey)
          .toList();
    }
  }

  static class DistinctDomains {
    private final Set<String> seen = new HashSet<>();

    void add(String address) {
      seen.add(address.substring(address.lastIndexOf('@') + 1).toLowerCase(Locale.ROOT));
    }

    int finish() { return seen.size(); }
  }

  static class Auc {
    private final Map<Double, long[]> counts = new HashMap<>();

    void add(double score, boolean label) {
      counts.computeIfAbsent(score, key -> new long[2])[label ? 1 : 0]++;
    }

    Double finish() {
      var entries = new ArrayList<>(counts.entrySet());
      entries.sort(Map.Entry.comparingByKey());
      double area = 0, positives = 0, negatives = 0;
      for (var entry : entries) {
        long[] tally = entry.getValue();
        area += tally[1] * (negatives + tally[0] / 2.0);
        negatives += tally[0];
        positives += tally[1];
      }
      return positives * negatives == 0 ? null : area / (positives * negatives);
    }
  }

  static class SessionCount {
    private final List<Long> times = new ArrayList<>();
    private int gapMinutes;

    void add(LocalDateTime t, int gapMinutes) {
      times.add(t.toEpochSecond(ZoneOffset.UTC));
      this.gapMinutes = gapMinutes;
    }

    int finish() {
      Collections.sort(times);
      int count = 0;
      for (int i = 0; i < times.size(); i++)
        if (i == 0 || times.get(i) - times.get(i - 1) > gapMinutes * 60) count++;
      return count;
    }
  }

  static class ApproximateUsers {
    private final int[] registers = new int[64];

    void add(long id) {
      long h = (id ^ id >>> 30) * 0xbf58476d1ce4e5b9L;
      h = (h ^ h >>> 27) * 0x94d049bb133111ebL;
      h ^= h >>> 31;
      int i = (int)(h >>> 58);
      registers[i] = Math.max(registers[i], Long.numberOfLeadingZeros(h << 6 | 32) + 1);
    }

    double finish() {
      double sum = 0;
      for (int r : registers) sum += Math.pow(2, -r);
      return 0.709 * 64 * 64 / sum;
    }
  }

  static class Centroid {
    private double[] sums = {};
    private long n;

    void add(double[] v) {
      if (v.length > sums.length) sums = Arrays.copyOf(sums, v.length);
      for (int i = 0; i < v.length; i++) sums[i] += v[i];
      n++;
    }

    double[] finish() { return Arrays.stream(sums).map(sum -> sum / n).toArray(); }
  }
}
