package udfc.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The functions of this jar, as compiler/package/jar_description.c wrote them. */
public final class Description {
  /** By the names that the engines know them by. */
  public static final Map<String, Function> FUNCTIONS = read();

  private Description() {}

  private static Map<String, Function> read() {
    Reader in = new Reader();
    Map<String, Function> functions = new LinkedHashMap<>();
    for (int left = in.number(); left > 0; left--) {
      Function function = new Function(in);
      functions.put(function.name, function);
    }
    return Collections.unmodifiableMap(functions);
  }

  static final class Reader {
    private final ByteBuffer bytes = ByteBuffer.wrap(Resources.read("functions"));

    int number() {
      return bytes.getInt();
    }

    boolean flag() {
      return number() != 0;
    }

    String text() {
      byte[] text = new byte[number()];
      bytes.get(text);
      return new String(text, UTF_8);
    }
  }
}
