import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

class Parsing {
  static long ipToNumber(String address) {
    long n = 0;
    for (String part : address.split("\\.")) n = n * 256 + Integer.parseInt(part);
    return n;
  }

  static String numberToIp(long n) {
    return (n >> 24 & 255) + "." + (n >> 16 & 255) + "." + (n >> 8 & 255) + "." + (n & 255);
  }

  static boolean ibanValid(String iban) {
    String compact = iban.replace(" ", "").toUpperCase(Locale.ROOT);
    int remainder = 0;
    for (char c : (compact.substring(4) + compact.substring(0, 4)).toCharArray()) {
      if (c >= '0' && c <= '9')
        remainder = (remainder * 10 + c - '0') % 97;
      else
        remainder = (remainder * 100 + c - 55) % 97;
    }
    return remainder == 1;
  }

  static long durationSeconds(String text) {
    long total = 0;
    StringBuilder digits = new StringBuilder();
    for (char c : text.toCharArray()) {
      if (c >= '0' && c <= '9') {
        digits.append(c);
      } else if (c != ' ') {
        int unit = c == 'd' ? 86400 : c == 'h' ? 3600 : c == 'm' ? 60 : 1;
        total += Long.parseLong(digits.toString()) * unit;
        digits.setLength(0);
      }
    }
    return total;
  }

  static List<String> csvFields(String line) {
    List<String> fields = new ArrayList<>();
    StringBuilder field = new StringBuilder();
    boolean quoted = false;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c == '"' && quoted && i + 1 < line.length() && line.charAt(i + 1) == '"') {
        field.append('"');
        i++;
      } else if (c == '"') {
        quoted = !quoted;
      } else if (c == ',' && !quoted) {
        fields.add(field.toString());
        field.setLength(0);
      } else {
        field.append(c);
      }
    }
    fields.add(field.toString());
    return fields;
  }

  static String formatPhone(String raw) {
    StringBuilder kept = new StringBuilder();
    for (char c : raw.toCharArray())
      if (c >= '0' && c <= '9') kept.append(c);
    String digits = kept.toString();
    if (digits.length() == 11 && digits.startsWith("1")) digits = digits.substring(1);
    if (digits.length() != 10) return null;
    return "(" + digits.substring(0, 3) + ") " + digits.substring(3, 6) + "-" + digits.substring(6);
  }

  private record Request(String address, String method, String path, int status, long bytes) {}

  static long bytesServed(String line) {
    String[] parts = line.split(" ");
    Request r = new Request(parts[0], parts[5].substring(1), parts[6], Integer.parseInt(parts[8]),
                            Long.parseLong(parts[9]));
    return r.method.equals("GET") && r.status < 400 ? r.bytes : 0;
  }

  static long evaluate(String formula) {
    Deque<Long> values = new ArrayDeque<>();
    Deque<Character> operators = new ArrayDeque<>();
    long number = -1;
    for (char c : (formula + " ").toCharArray()) {
      if (c >= '0' && c <= '9') {
        number = Math.max(number, 0) * 10 + c - '0';
        continue;
      }
      if (number >= 0) values.push(number);
      number = -1;
      if (c == '+' || c == '-' || c == '*') {
        operators.push(c);
      } else if (c == ')') {
        char operator = operators.pop();
        long b = values.pop(), a = values.pop();
        values.push(operator == '+' ? a + b : operator == '-' ? a - b : a * b);
      }
    }
    return values.getLast();
  }

  static double readingRange(String text) {
    double low = Double.POSITIVE_INFINITY, high = Double.NEGATIVE_INFINITY;
    for (String part : text.split(";")) {
      double reading = Double.parseDouble(part);
      low = Math.min(low, reading);
      high = Math.max(high, reading);
    }
    return high - low;
  }
}
