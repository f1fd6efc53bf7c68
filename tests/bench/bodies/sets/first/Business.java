import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;

class Business {
  private static final List<Integer> HOLIDAYS = List.of(101, 501, 1225, 1226);

  private static boolean isWorkingDay(LocalDate d) {
    return d.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0 &&
        !HOLIDAYS.contains(d.getMonthValue() * 100 + d.getDayOfMonth());
  }

  static LocalDate addWorkingDays(LocalDate d, int days) {
    while (days > 0) {
      d = d.plusDays(1);
      if (isWorkingDay(d)) days--;
    }
    return d;
  }

  static String ageBand(LocalDate born, LocalDate today) {
    int age = born.until(today).getYears();
    return age < 18 ? "under 18" : age < 35 ? "18-34" : age < 65 ? "35-64" : "65 and over";
  }

  static String fiscalPeriod(LocalDate d) {
    LocalDate shifted = d.plusMonths(9);
    int month = shifted.getMonthValue();
    return "FY" + shifted.getYear() + "-Q" + (month + 2) / 3 + (month < 10 ? "-P0" : "-P") + month;
  }

  static LocalDate parseUsDate(String text) {
    String[] parts = text.split("/");
    int year = Integer.parseInt(parts[2]);
    return LocalDate.of(year < 100 ? year + 2000 : year, Integer.parseInt(parts[0]),
                        Integer.parseInt(parts[1]));
  }

  private static final DateTimeFormatter SLOT = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm");

  static String timeSlot(LocalDateTime t, int minutes) {
    long seconds = t.toEpochSecond(ZoneOffset.UTC);
    return LocalDateTime.ofEpochSecond(seconds - seconds % (minutes * 60), 0, ZoneOffset.UTC)
        .format(SLOT);
  }

  private record Band(BigDecimal above, BigDecimal rate) {}

  private static final Band[] BANDS = {
      new Band(new BigDecimal("125140.00"), new BigDecimal("0.45")),
      new Band(new BigDecimal("50270.00"), new BigDecimal("0.40")),
      new Band(new BigDecimal("12570.00"), new BigDecimal("0.20"))};

  static BigDecimal incomeTax(BigDecimal income) {
    BigDecimal tax = BigDecimal.ZERO;
    for (Band band : BANDS)
      if (income.compareTo(band.above) > 0) {
        tax = tax.add(income.subtract(band.above).multiply(band.rate));
        income = band.above;
      }
    return tax.setScale(2, RoundingMode.HALF_UP);
  }

  static BigDecimal loanBalance(BigDecimal balance, BigDecimal rate, BigDecimal payment,
                                int months) {
    for (int m = 0; m < months; m++) {
      BigDecimal interest = balance.multiply(rate).setScale(2, RoundingMode.HALF_UP);
      balance = balance.add(interest).subtract(payment).max(BigDecimal.ZERO);
    }
    return balance;
  }

  static String formatMoney(BigDecimal amount) {
    StringBuilder text = new StringBuilder(amount.abs().toPlainString());
    for (int at = text.indexOf(".") - 3; at > 0; at -= 3) text.insert(at, ',');
    return (amount.signum() < 0 ? "-$" : "$") + text;
  }

  private static final String[] UNITS = {"B", "KB", "MB", "GB", "TB"};

  static String humanSize(long bytes) {
    double amount = bytes;
    int unit = 0;
    for (; amount >= 1024 && unit < UNITS.length - 1; unit++) amount /= 1024;
    return Math.round(amount * 10) / 10.0 + " " + UNITS[unit];
  }
}
