import java.io.IOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;

/** Reads the columns that columns.py packed. */
class Inputs {
  static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
  private final ByteBuffer bytes;

  Inputs(Path file) throws IOException {
    bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.nativeOrder());
  }

  <T> T column(Class<T> type, int size, int scale) {
    Object values = Array.newInstance(type.getComponentType(), size);
    for (int i = 0; i < size; i++) Array.set(values, i, value(type.getComponentType(), scale));
    return type.cast(values);
  }

  private Object value(Class<?> type, int scale) {
    if (type == double.class) return bytes.getDouble();
    long number = bytes.getLong();
    if (type.isArray()) return column(type, (int)number, scale);
    if (type == boolean.class) return number != 0;
    if (type == int.class) return (int)number;
    if (type == long.class) return number;
    if (type == BigDecimal.class) return BigDecimal.valueOf(number, scale);
    if (type == LocalDate.class) return LocalDate.ofEpochDay(number);
    if (type == LocalDateTime.class) return EPOCH.plus(number, ChronoUnit.MICROS);
    byte[] text = new byte[(int)number];
    bytes.get(text);
    return new String(text, StandardCharsets.UTF_8);
  }
}
