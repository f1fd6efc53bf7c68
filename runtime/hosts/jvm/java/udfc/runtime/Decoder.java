package udfc.runtime;

import java.util.List;

/** Makes an engine's values of one type. */
public interface Decoder {
  Object readPresent(Wire in);

  default Object read(Wire in) {
    return in.isPresent() ? readPresent(in) : null;
  }

  /** Reads a row's columns, or a struct's fields after their count. */
  static Object[] readEach(List<Decoder> decoders, Wire in) {
    Object[] values = new Object[decoders.size()];
    for (int i = 0; i < values.length; i++) values[i] = decoders.get(i).read(in);
    return values;
  }

  /** Reads a struct's count and fields. */
  static Object[] readStruct(List<Decoder> fields, Wire in) {
    in.getInt();
    return readEach(fields, in);
  }

  /** Reads an array's count and elements. */
  default Object[] readArray(Wire in) {
    Object[] values = new Object[in.getInt()];
    for (int i = 0; i < values.length; i++) values[i] = read(in);
    return values;
  }
}
