import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.StringTokenizer;

class Tables {
  static void wordNgrams(String text, int n, Rows out) {
    String[] words = text.split(" ");
    for (int i = 0; i + n <= words.length; i++)
      out.add(i, String.join(" ", Arrays.copyOfRange(words, i, i + n)));
  }

  static void parameters(String query, Rows out) {
    for (String pair : query.split("&")) {
      int equals = pair.indexOf('=');
      if (equals >= 0) out.add(pair.substring(0, equals), pair.substring(equals + 1));
    }
  }

  static void itemPairs(int[] items, Rows out) {
    for (int i = 0; i < items.length; i++)
      for (int j = i + 1; j < items.length; j++)
        out.add(Math.min(items[i], items[j]), Math.max(items[i], items[j]));
  }

  static void ancestors(String path, Rows out) {
    StringBuilder prefix = new StringBuilder();
    int depth = 0;
    for (String part : path.split("/"))
      if (!part.isEmpty()) out.add(++depth, prefix.append('/').append(part).toString());
  }

  static void instalments(LocalDate start, int months, BigDecimal total, Rows out) {
    BigDecimal each = total.divide(BigDecimal.valueOf(months), 2, RoundingMode.HALF_UP);
    for (int m = 1; m < months; m++) out.add(start.plusMonths(m), each);
    out.add(start.plusMonths(months),
            total.subtract(each.multiply(BigDecimal.valueOf(months - 1))));
  }

  private static long secondsBetween(LocalDateTime from, LocalDateTime to) {
    return to.toEpochSecond(ZoneOffset.UTC) - from.toEpochSecond(ZoneOffset.UTC);
  }

  static void sessions(LocalDateTime[] clicks, int gapMinutes, Rows out) {
    for (int i = 1, first = 0; i <= clicks.length; i++)
      if (i == clicks.length || secondsBetween(clicks[i - 1], clicks[i]) > gapMinutes * 60) {
        out.add(clicks[first], secondsBetween(clicks[first], clicks[i - 1]), i - first);
        first = i;
      }
  }

  static void searchPrefixes(String title, Rows out) {
    StringTokenizer tokens = new StringTokenizer(title.toLowerCase(Locale.ROOT), " ,:-()");
    while (tokens.hasMoreTokens()) {
      String token = tokens.nextToken();
      for (int n = 2; n <= Math.min(token.length(), 6); n++) out.add(token.substring(0, n));
    }
  }
}
