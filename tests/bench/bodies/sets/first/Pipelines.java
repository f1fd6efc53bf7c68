import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

class Pipelines {
  static double cosine(double[] a, double[] b) {
    double dot = 0, aa = 0, bb = 0;
    for (int i = 0; i < a.length; i++) {
      dot += a[i] * b[i];
      aa += a[i] * a[i];
      bb += b[i] * b[i];
    }
    return dot / Math.sqrt(aa * bb);
  }

  static boolean newer(String a, String b) {
    int[] xs = Arrays.stream(a.split("\\.")).mapToInt(Integer::parseInt).toArray();
    int[] ys = Arrays.stream(b.split("\\.")).mapToInt(Integer::parseInt).toArray();
    for (int i = 0; i < Math.min(xs.length, ys.length); i++)
      if (xs[i] != ys[i]) return xs[i] > ys[i];
    return xs.length > ys.length;
  }

  private static Set<String> trigrams(String s) {
    String padded = "  " + s.toLowerCase(Locale.ROOT) + " ";
    Set<String> found = new HashSet<>();
    for (int i = 0; i + 3 <= padded.length(); i++) found.add(padded.substring(i, i + 3));
    return found;
  }

  static double trigramSimilarity(String a, String b) {
    Set<String> xs = trigrams(a), ys = trigrams(b);
    int shared = 0;
    for (String x : xs)
      if (ys.contains(x)) shared++;
    return (double)shared / (xs.size() + ys.size() - shared);
  }

  static String cleanTags(String tags) {
    Set<String> cleaned = new TreeSet<>();
    for (String tag : tags.split(",")) cleaned.add(tag.trim().toLowerCase(Locale.ROOT));
    cleaned.remove("");
    return String.join(",", cleaned);
  }

  private static double mean(double[] xs, int from, int to) {
    double total = 0;
    for (int i = from; i < to; i++) total += xs[i];
    return total / (to - from);
  }

  static double[] zScores(double[] xs) {
    double mean = mean(xs, 0, xs.length), squares = 0;
    for (double x : xs) squares += (x - mean) * (x - mean);
    double deviation = Math.sqrt(squares / xs.length);
    double[] scores = new double[xs.length];
    for (int i = 0; i < xs.length; i++) scores[i] = (xs[i] - mean) / deviation;
    return scores;
  }

  static double trimmedMean(double[] xs) {
    double[] sorted = xs.clone();
    Arrays.sort(sorted);
    int cut = xs.length / 10;
    return mean(sorted, cut, xs.length - cut);
  }

  static double[] movingAverage(double[] xs, int width) {
    double[] averages = new double[xs.length - width + 1];
    for (int i = 0; i < averages.length; i++) averages[i] = mean(xs, i, i + width);
    return averages;
  }

  private static final List<String> STOP_WORDS =
      List.of("the", "of", "and", "to", "in", "is", "for", "with", "on", "that");

  static List<String> keywords(String text) {
    List<String> kept = new ArrayList<>();
    for (String word : text.split(" "))
      if (word.length() > 2 && !STOP_WORDS.contains(word)) kept.add(word);
    return kept;
  }

  static String topWord(String text) {
    Map<String, Integer> counts = new HashMap<>();
    for (String word : text.split(" ")) counts.merge(word, 1, Integer::sum);
    String best = "";
    int most = 0;
    for (var entry : counts.entrySet()) {
      int n = entry.getValue();
      if (n > most || n == most && entry.getKey().compareTo(best) < 0) {
        best = entry.getKey();
        most = n;
      }
    }
    return best;
  }

  private static final Map<String, Integer> SENTIMENTS = new HashMap<>(
      Map.of("great", 3, "excellent", 4, "good", 2, "fast", 1, "easy", 1, "recommend", 2));

  static {
    SENTIMENTS.putAll(Map.of("late", -2, "broken", -3, "refund", -2, "disappointed", -3, "never",
                             -1, "cheap", -1));
  }

  static long sentiment(String text) {
    long total = 0;
    for (String word : text.toLowerCase(Locale.ROOT).split(" "))
      total += SENTIMENTS.getOrDefault(word, 0);
    return total;
  }

  static String campaign(String query) {
    Map<String, String> values = new HashMap<>();
    for (String pair : query.split("&")) {
      String[] parts = pair.split("=", 2);
      values.put(parts[0], parts.length > 1 ? parts[1] : null);
    }
    return values.get("utm_campaign");
  }

  static String dropTracking(String url) {
    int mark = url.indexOf('?');
    if (mark < 0) return url;
    StringJoiner kept = new StringJoiner("&", "?", "").setEmptyValue("");
    for (String pair : url.substring(mark + 1).split("&"))
      if (!pair.startsWith("utm_")) kept.add(pair);
    return url.substring(0, mark) + kept;
  }

  static double basketOverlap(int[] a, int[] b) {
    int shared = 0;
    for (int x : a)
      for (int y : b)
        if (x == y) {
          shared++;
          break;
        }
    return (double)shared / Math.min(a.length, b.length);
  }
}
