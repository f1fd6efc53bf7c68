import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

class Cleaning {
  static final Map<String, String> ABBREVIATIONS = Map.ofEntries(
      Map.entry("STREET", "ST"), Map.entry("AVENUE", "AVE"), Map.entry("ROAD", "RD"),
      Map.entry("BOULEVARD", "BLVD"), Map.entry("DRIVE", "DR"), Map.entry("LANE", "LN"),
      Map.entry("NORTH", "N"), Map.entry("SOUTH", "S"), Map.entry("EAST", "E"),
      Map.entry("WEST", "W"), Map.entry("APARTMENT", "APT"), Map.entry("SUITE", "STE"));

  static String normalizeAddress(String address) {
    String plain = address.replace(".", "").replace(",", "").replace("#", "");
    return Arrays.stream(plain.toUpperCase(Locale.ROOT).split(" "))
        .filter(w -> !w.isEmpty())
        .map(w -> ABBREVIATIONS.getOrDefault(w, w))
        .collect(Collectors.joining(" "));
  }

  static boolean passesLuhn(String digits) {
    int total = 0;
    for (int i = 0; i < digits.length(); i++) {
      int digit = Character.digit(digits.charAt(digits.length() - 1 - i), 10);
      if (digit < 0) throw new NumberFormatException(digits);
      if (i % 2 == 1) digit *= 2;
      total += digit > 9 ? digit - 9 : digit;
    }
    return total % 10 == 0;
  }

  static String cardLabel(String number) {
    String digits = number.replace(" ", "").replace("-", "");
    if (digits.length() < 13 || !passesLuhn(digits)) return null;
    String prefix = digits.substring(0, 2), brand = "Card";
    if (digits.startsWith("4"))
      brand = "Visa";
    else if (prefix.compareTo("51") >= 0 && prefix.compareTo("55") <= 0)
      brand = "Mastercard";
    else if (prefix.equals("34") || prefix.equals("37"))
      brand = "Amex";
    return brand + " ending " + digits.substring(digits.length() - 4);
  }

  static String teaser(String text, int width) {
    if (text.length() <= width) return text;
    int cut = text.lastIndexOf(' ', width);
    return text.substring(0, cut <= 0 ? width : cut) + "\u2026";
  }

  static String escapeHtml(String text) {
    StringBuilder escaped = new StringBuilder();
    for (char c : text.toCharArray()) {
      switch (c) {
      case '&': escaped.append("&amp;"); break;
      case '<': escaped.append("&lt;"); break;
      case '>': escaped.append("&gt;"); break;
      case '"': escaped.append("&quot;"); break;
      case '\'': escaped.append("&#39;"); break;
      default: escaped.append(c);
      }
    }
    return escaped.toString();
  }

  static String fillTemplate(String template, String fields) {
    Map<String, String> known = new HashMap<>();
    for (String field : fields.split(";")) {
      String[] pair = field.split("=", 2);
      if (pair.length == 2) known.put(pair[0], pair[1]);
    }
    StringBuilder message = new StringBuilder();
    int rest = 0;
    while (true) {
      int opening = template.indexOf('{', rest);
      if (opening < 0) break;
      int closing = template.indexOf('}', opening);
      if (closing < 0) break;
      String name = template.substring(opening + 1, closing), value = known.get(name);
      message.append(template, rest, opening).append(value != null ? value : "{" + name + "}");
      rest = closing + 1;
    }
    return message.append(template, rest, template.length()).toString();
  }

  static final List<String> SEARCH_SITES =
      List.of("google.com", "bing.com", "duckduckgo.com", "yahoo.com");
  static final List<String> SOCIAL_SITES =
      List.of("facebook.com", "t.co", "reddit.com", "linkedin.com");

  static boolean belongsTo(String host, List<String> sites) {
    return sites.stream().anyMatch(site -> host.equals(site) || host.endsWith("." + site));
  }

  static String trafficChannel(String referrer) {
    if (referrer.isEmpty()) return "direct";
    String[] parts = referrer.split("/");
    String host = parts.length > 2 ? parts[2].toLowerCase(Locale.ROOT) : "";
    if (referrer.contains("gclid=")) return "paid";
    if (belongsTo(host, SEARCH_SITES)) return "search";
    if (belongsTo(host, SOCIAL_SITES)) return "social";
    return host.startsWith("mail.") ? "email" : "referral";
  }
}
