import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

class Content {
  static String normalizePath(String path) {
    Deque<String> kept = new ArrayDeque<>();
    for (String part : path.split("/")) {
      if (part.equals(".."))
        kept.pollLast();
      else if (!part.isEmpty() && !part.equals("."))
        kept.addLast(part);
    }
    return "/" + String.join("/", kept);
  }

  static List<String> wrapText(String text, int width) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder();
    for (String word : text.split(" ", -1)) {
      if (line.length() == 0) {
        line.append(word);
      } else if (line.length() + 1 + word.length() <= width) {
        line.append(' ').append(word);
      } else {
        lines.add(line.toString());
        line = new StringBuilder(word);
      }
    }
    if (line.length() > 0) lines.add(line.toString());
    return lines;
  }

  static String citationName(String name) {
    String[] parts = name.trim().split(" ");
    String family = parts[parts.length - 1].toUpperCase(Locale.ROOT);
    if (parts.length == 1) return family;
    String given = Arrays.stream(parts, 0, parts.length - 1)
                       .map(part -> part.charAt(0) + ".")
                       .collect(Collectors.joining(" "));
    return family + ", " + given;
  }

  static String errorSignature(String message) {
    StringBuilder signature = new StringBuilder();
    boolean quoted = false, inNumber = false;
    for (char c : message.toCharArray()) {
      boolean digit = c >= '0' && c <= '9';
      if (c == '\'') {
        if (!quoted) signature.append("<str>");
        quoted = !quoted;
      } else if (!quoted) {
        if (!digit)
          signature.append(Character.toLowerCase(c));
        else if (!inNumber)
          signature.append("<num>");
      }
      inNumber = digit;
    }
    return signature.toString();
  }

  static final String[] SMALL_NUMBERS = {"zero",    "one",     "two",       "three",    "four",
                                         "five",    "six",     "seven",     "eight",    "nine",
                                         "ten",     "eleven",  "twelve",    "thirteen", "fourteen",
                                         "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
  static final String[] TENS = {"twenty", "thirty",  "forty",  "fifty",
                                "sixty",  "seventy", "eighty", "ninety"};
  static final int[] UNITS = {1000000, 1000, 100};
  static final String[] UNIT_NAMES = {"million", "thousand", "hundred"};

  static String amountInWords(int n) {
    for (int i = 0; i < UNITS.length; i++) {
      if (n >= UNITS[i]) {
        String head = amountInWords(n / UNITS[i]) + " " + UNIT_NAMES[i];
        int rest = n % UNITS[i];
        return rest == 0 ? head : head + " " + amountInWords(rest);
      }
    }
    if (n < 20) return SMALL_NUMBERS[n];
    return TENS[n / 10 - 2] + (n % 10 == 0 ? "" : "-" + SMALL_NUMBERS[n % 10]);
  }

  static boolean luhnCheck(CharSequence digits) {
    int sum = 0;
    for (int i = 0; i < digits.length(); i++) {
      int digit = digits.charAt(digits.length() - 1 - i) - '0';
      if (i % 2 == 1) digit *= 2;
      sum += digit > 9 ? digit - 9 : digit;
    }
    return sum % 10 == 0;
  }

  static boolean isinValid(String isin) {
    String code = isin.trim().toUpperCase(Locale.ROOT);
    if (code.length() != 12) return false;
    StringBuilder digits = new StringBuilder();
    for (char c : code.toCharArray()) {
      if (c >= '0' && c <= '9')
        digits.append(c);
      else if (c >= 'A' && c <= 'Z')
        digits.append(c - 'A' + 10);
      else
        return false;
    }
    return luhnCheck(digits);
  }

  static Map<String, String> parseSettings(String text) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String entry : text.split(";")) {
      String[] pair = entry.split("=", 2);
      settings.put(pair[0], pair.length > 1 ? pair[1] : "");
    }
    return settings;
  }

  static void settingChanges(String before, String after, Rows out) {
    Map<String, String> old = parseSettings(before), current = parseSettings(after);
    current.forEach((name, value) -> {
      String was = old.get(name);
      if (was == null)
        out.add(name, "added", value);
      else if (!was.equals(value))
        out.add(name, "changed", value);
    });
    old.forEach((name, value) -> {
      if (!current.containsKey(name)) out.add(name, "removed", value);
    });
  }
}
