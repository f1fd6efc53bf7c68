import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The scalar functions of timed.udf as a Java programmer writes them, with made-up inputs. */
enum Workload {
  REVERSE_STRING("ReverseString", random -> word(random) + " " + word(random)) {
    @Override
    String apply(String text) {
      return new StringBuilder(text).reverse().toString();
    }
  },
  STRIP_NEWLINE("StripNewline", Workload::note) {
    @Override
    String apply(String text) {
      return text.replaceAll("\n", "");
    }
  },
  MAIL_DOMAIN("MailDomain", random -> word(random) + "@" + letters(random) + ".example") {
    @Override
    String apply(String text) {
      Matcher found = DOMAIN.matcher(text);
      return found.find() ? found.group(1) : "";
    }
  };

  private static final Pattern DOMAIN = Pattern.compile("@([a-z]+)\\.");

  final String className;
  private final Function<Random, String> sample;

  Workload(String className, Function<Random, String> sample) {
    this.className = "udfc.timed." + className;
    this.sample = sample;
  }

  abstract String apply(String text);

  String function() {
    return name().toLowerCase();
  }

  String sample(Random random) {
    return sample.apply(random);
  }

  private static String letters(Random random) {
    StringBuilder letters = new StringBuilder();
    random.ints(4 + random.nextInt(6), 'a', 'z' + 1).forEach(letters::appendCodePoint);
    return letters.toString();
  }

  // One word in ten is not ASCII.
  private static String word(Random random) {
    return letters(random) + (random.nextInt(10) == 0 ? "\u00e9" : "");
  }

  private static String note(Random random) {
    StringBuilder note = new StringBuilder(word(random));
    for (int left = 2 + random.nextInt(6); left > 0; left--) {
      note.append(random.nextInt(5) == 0 ? '\n' : ' ').append(word(random));
    }
    return note.toString();
  }
}
