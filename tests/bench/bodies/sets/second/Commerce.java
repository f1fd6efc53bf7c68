import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

class Commerce {
  static class Worth { double amount, slope; }

  static Worth presentValue(double[] flows, double rate) {
    Worth worth = new Worth();
    double discount = 1;
    for (int year = 0; year < flows.length; year++) {
      worth.amount += flows[year] * discount;
      discount /= 1 + rate;
      worth.slope -= year * flows[year] * discount;
    }
    return worth;
  }

  static Double internalRate(double[] flows) {
    double rate = 0.05;
    for (int attempt = 0; attempt < 50; attempt++) {
      Worth worth = presentValue(flows, rate);
      if (Math.abs(worth.amount) < 1e-6) return rate;
      if (worth.slope == 0) break;
      rate -= worth.amount / worth.slope;
    }
    return null;
  }

  static int longestStreak(LocalDate[] days) {
    LocalDate[] sorted = Arrays.stream(days).distinct().sorted().toArray(LocalDate[] ::new);
    int longest = 0, streak = 0;
    for (int i = 0; i < sorted.length; i++) {
      streak = i > 0 && ChronoUnit.DAYS.between(sorted[i - 1], sorted[i]) == 1 ? streak + 1 : 1;
      longest = Math.max(longest, streak);
    }
    return longest;
  }

  static BigDecimal proratedRefund(BigDecimal monthly, LocalDate cancelled) {
    int length = cancelled.lengthOfMonth();
    return monthly.multiply(BigDecimal.valueOf(length - cancelled.getDayOfMonth()))
        .divide(BigDecimal.valueOf(length), 2, RoundingMode.HALF_UP);
  }

  static long reorderPoint(int[] sales, int leadDays) {
    double total = 0, squares = 0;
    for (int sold : sales) total += sold;
    double mean = total / sales.length;
    for (int sold : sales) squares += Math.pow(sold - mean, 2);
    return (long)Math.ceil(mean * leadDays + 1.65 * Math.sqrt(squares / sales.length * leadDays));
  }

  static String seatRanges(int[] seats) {
    int[] sorted = seats.clone();
    Arrays.sort(sorted);
    List<int[]> runs = new ArrayList<>();
    for (int seat : sorted) {
      int last = runs.size() - 1;
      if (last >= 0 && seat <= runs.get(last)[1] + 1)
        runs.get(last)[1] = seat;
      else
        runs.add(new int[] {seat, seat});
    }
    return runs.stream()
        .map(r -> r[0] == r[1] ? String.valueOf(r[0]) : r[0] + "-" + r[1])
        .collect(Collectors.joining(", "));
  }

  static class MarketConcentration {
    final Map<String, Double> totals = new LinkedHashMap<>();

    void add(String market, double revenue) { totals.merge(market, revenue, Double::sum); }

    Double finish() {
      double total = 0, sum = 0;
      for (double amount : totals.values()) total += amount;
      if (total == 0) return null;
      for (double amount : totals.values()) sum += Math.pow(amount / total, 2);
      return sum;
    }
  }

  static class PeakHour {
    static final String[] NAMES = {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
    final long[] sold = new long[7 * 24];

    void add(LocalDateTime soldAt, int units) {
      sold[soldAt.getDayOfWeek().ordinal() * 24 + soldAt.getHour()] += units;
    }

    String finish() {
      int peak = 0;
      for (int slot = 1; slot < sold.length; slot++)
        if (sold[slot] > sold[peak]) peak = slot;
      return String.format("%s %02d:00", NAMES[peak / 24], peak % 24);
    }
  }

  static void nightsByMonth(LocalDate arrival, int nights, BigDecimal nightly, Rows out) {
    LocalDate departure = arrival.plusDays(nights);
    for (LocalDate start = arrival; start.isBefore(departure);) {
      LocalDate first = start.withDayOfMonth(1), next = first.plusMonths(1);
      LocalDate stop = next.isBefore(departure) ? next : departure;
      int stayed = (int)ChronoUnit.DAYS.between(start, stop);
      out.add(first, stayed, nightly.multiply(BigDecimal.valueOf(stayed)));
      start = stop;
    }
  }

  static void attribution(String[] touches, double revenue, Rows out) {
    Map<String, Double> weights = new LinkedHashMap<>();
    double weight = 1, total = 0;
    for (String touch : touches) {
      weights.merge(touch, weight, Double::sum);
      total += weight;
      weight *= 2;
    }
    for (Map.Entry<String, Double> entry : weights.entrySet())
      out.add(entry.getKey(), revenue * entry.getValue() / total);
  }
}
