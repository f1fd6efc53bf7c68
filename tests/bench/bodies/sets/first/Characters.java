import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

class Characters {
  static double jaro(String a, String b) {
    int n = a.length(), m = b.length(), matches = 0, swaps = 0;
    if (n == 0 || m == 0) return 0;
    boolean[] aUsed = new boolean[n], bUsed = new boolean[m];
    int reach = Math.max(Math.max(n, m) / 2 - 1, 0);
    for (int i = 0; i < n; i++)
      for (int j = Math.max(i - reach, 0); j < Math.min(i + reach + 1, m); j++)
        if (!bUsed[j] && a.charAt(i) == b.charAt(j)) {
          aUsed[i] = bUsed[j] = true;
          matches++;
          break;
        }
    if (matches == 0) return 0;
    for (int i = 0, k = 0; i < n; i++)
      if (aUsed[i]) {
        while (!bUsed[k]) k++;
        if (a.charAt(i) != b.charAt(k++)) swaps++;
      }
    return ((double)matches / n + (double)matches / m + (double)(matches - swaps / 2) / matches) /
        3;
  }

  static String snakeCase(String s) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < s.length(); i++) {
      char c = s.charAt(i);
      if (c >= 'A' && c <= 'Z') {
        if (i > 0) out.append('_');
        out.append(Character.toLowerCase(c));
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }

  static long base62(String s) {
    String digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    long n = 0;
    for (int i = 0; i < s.length(); i++)
      n = Math.addExact(Math.multiplyExact(n, 62), digits.indexOf(s.charAt(i)));
    return n;
  }

  static double entropy(String s) {
    Map<Character, Integer> counts = new HashMap<>();
    for (int i = 0; i < s.length(); i++) counts.merge(s.charAt(i), 1, Integer::sum);
    double total = 0;
    for (int n : counts.values()) {
      double p = (double)n / s.length();
      total -= p * Math.log(p) / Math.log(2);
    }
    return total;
  }

  static int editDistance(String a, String b) {
    int[] previous = new int[b.length() + 1];
    for (int j = 0; j <= b.length(); j++) previous[j] = j;
    for (int i = 1; i <= a.length(); i++) {
      int[] current = new int[b.length() + 1];
      current[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int cost = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
        current[j] = Math.min(Math.min(previous[j], current[j - 1]) + 1, previous[j - 1] + cost);
      }
      previous = current;
    }
    return previous[b.length()];
  }

  static String slugify(String title) {
    StringBuilder slug = new StringBuilder();
    for (char c : title.toLowerCase(Locale.ROOT).toCharArray()) {
      if (c >= 'a' && c <= 'z' || c >= '0' && c <= '9')
        slug.append(c);
      else if (slug.length() > 0 && slug.charAt(slug.length() - 1) != '-')
        slug.append('-');
    }
    if (slug.length() > 0 && slug.charAt(slug.length() - 1) == '-')
      slug.setLength(slug.length() - 1);
    return slug.toString();
  }

  static String runLengths(String s) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < s.length();) {
      char c = s.charAt(i);
      int n = 1;
      while (i + n < s.length() && s.charAt(i + n) == c) n++;
      out.append(c).append(n);
      i += n;
    }
    return out.toString();
  }

  static String rot13(String s) {
    StringBuilder out = new StringBuilder(s.length());
    for (int i = 0; i < s.length(); i++) {
      char c = s.charAt(i);
      if (c >= 'a' && c <= 'z')
        c = (char)((c - 'a' + 13) % 26 + 'a');
      else if (c >= 'A' && c <= 'Z')
        c = (char)((c - 'A' + 13) % 26 + 'A');
      out.append(c);
    }
    return out.toString();
  }

  static String commonSuffix(String a, String b) {
    int n = 0;
    while (n < Math.min(a.length(), b.length()) &&
           a.charAt(a.length() - 1 - n) == b.charAt(b.length() - 1 - n))
      n++;
    return a.substring(a.length() - n);
  }

  static String maskEmail(String address) {
    int at = address.indexOf('@');
    if (at < 2) return address;
    return address.charAt(0) + "*".repeat(at - 2) + address.substring(at - 1);
  }

  static String initials(String name) {
    StringBuilder letters = new StringBuilder();
    for (String word : name.trim().split(" ")) {
      if (!word.isEmpty()) letters.append(Character.toUpperCase(word.charAt(0)));
      letters.append('.');
    }
    return letters.toString();
  }
}
