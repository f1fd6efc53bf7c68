package udfc.runtime;

/** Writes an engine's values of one type. */
public interface Encoder {
  void writePresent(Wire out, Object value);

  default void write(Wire out, Object value) {
    if (value == null) {
      out.putNull();
    } else {
      writePresent(out, value);
    }
  }
}
