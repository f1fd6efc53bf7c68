import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

class Operations {
  static class Meeting {
    final long start, stop;

    Meeting(LocalDateTime time, int minutes) {
      start = time.toEpochSecond(ZoneOffset.UTC);
      stop = start + 60L * minutes;
    }
  }

  static long busyMinutes(LocalDateTime[] starts, int[] minutes) {
    List<Meeting> meetings = new ArrayList<>();
    for (int i = 0; i < starts.length; i++) meetings.add(new Meeting(starts[i], minutes[i]));
    meetings.sort(Comparator.comparingLong((Meeting m) -> m.start).thenComparingLong(m -> m.stop));
    long busy = 0, reached = 0;
    for (Meeting meeting : meetings) {
      if (meeting.stop > reached) {
        busy += meeting.stop - Math.max(meeting.start, reached);
        reached = meeting.stop;
      }
    }
    return busy / 60;
  }

  static double quantile(double[] sorted, double q) {
    double rank = q * (sorted.length - 1);
    int below = (int)rank, above = Math.min(below + 1, sorted.length - 1);
    return sorted[below] + (rank - below) * (sorted[above] - sorted[below]);
  }

  static double[] outliers(double[] xs) {
    if (xs.length < 4) return new double[0];
    double[] sorted = xs.clone();
    Arrays.sort(sorted);
    double q1 = quantile(sorted, 0.25), q3 = quantile(sorted, 0.75), margin = 1.5 * (q3 - q1);
    return Arrays.stream(xs).filter(x -> x < q1 - margin || x > q3 + margin).toArray();
  }

  static LocalDate nextChargeDate(LocalDate signup, LocalDate today, int termMonths) {
    int elapsed =
        (today.getYear() - signup.getYear()) * 12 + today.getMonthValue() - signup.getMonthValue();
    int terms = Math.max(elapsed / termMonths, 1);
    while (!signup.plusMonths(terms * termMonths).isAfter(today)) terms++;
    LocalDate renewal = signup.plusMonths(terms * termMonths);
    int weekday = renewal.getDayOfWeek().ordinal();
    return weekday >= 5 ? renewal.plusDays(7 - weekday) : renewal;
  }

  static class Tariff {
    final BigDecimal base, perHalfKilo;

    Tariff(String base, String perHalfKilo) {
      this.base = new BigDecimal(base);
      this.perHalfKilo = new BigDecimal(perHalfKilo);
    }
  }

  static final Map<String, Tariff> TARIFFS =
      Map.of("US", new Tariff("4.99", "0.60"), "CA", new Tariff("7.50", "0.95"), "MX",
             new Tariff("8.25", "1.10"), "GB", new Tariff("11.00", "1.45"), "DE",
             new Tariff("11.50", "1.40"), "FR", new Tariff("11.50", "1.50"), "JP",
             new Tariff("14.00", "2.05"), "AU", new Tariff("16.75", "2.30"));
  static final BigDecimal FREE_FROM = new BigDecimal("250"), FREE = new BigDecimal("0.00");
  static final BigDecimal EXPRESS = new BigDecimal("1.35");

  static BigDecimal shippingFee(String country, int grams, BigDecimal basket, boolean express) {
    Tariff tariff = TARIFFS.get(country);
    if (tariff == null) return null;
    if (country.equals("US") && basket.compareTo(FREE_FROM) >= 0 && !express) return FREE;
    BigDecimal fee =
        tariff.base.add(tariff.perHalfKilo.multiply(BigDecimal.valueOf((grams + 499) / 500)));
    return fee.multiply(express ? EXPRESS : BigDecimal.ONE).setScale(2, RoundingMode.HALF_UP);
  }

  static double discountedGain(int[] relevance, int k) {
    double gain = 0;
    for (int i = 0; i < Math.min(relevance.length, k); i++)
      gain += relevance[i] / (Math.log(i + 2) / Math.log(2));
    return gain;
  }

  static Double ndcg(int[] relevance, int k) {
    int[] best = Arrays.stream(relevance)
                     .boxed()
                     .sorted(Comparator.reverseOrder())
                     .mapToInt(x -> x)
                     .toArray();
    double ideal = discountedGain(best, k);
    if (ideal == 0) return null;
    return discountedGain(relevance, k) / ideal;
  }

  static class Sale {
    final double price;
    final int units;

    Sale(double price, int units) {
      this.price = price;
      this.units = units;
    }
  }

  static class WeightedMedian {
    final List<Sale> sales = new ArrayList<>();
    long total;

    void add(double price, int units) {
      sales.add(new Sale(price, units));
      total += units;
    }

    Double finish() {
      sales.sort(Comparator.comparingDouble(sale -> sale.price));
      long seen = 0;
      for (Sale sale : sales) {
        seen += sale.units;
        if (2 * seen >= total) return sale.price;
      }
      return null;
    }
  }

  static class RepeatRate {
    final Map<Long, Integer> orders = new HashMap<>();

    void add(long customer) { orders.merge(customer, 1, Integer::sum); }

    Double finish() {
      if (orders.isEmpty()) return null;
      return (double)orders.values().stream().filter(n -> n > 1).count() / orders.size();
    }
  }

  static void pickList(int[] lots, int orderedUnits, Rows out) {
    int needed = orderedUnits;
    for (int i = 0; i < lots.length && needed != 0; i++) {
      if (lots[i] == 0) continue;
      int taken = Math.min(lots[i], needed);
      out.add(i + 1, taken, taken == lots[i]);
      needed -= taken;
    }
    if (needed > 0) out.add(0, needed, false);
  }
}
