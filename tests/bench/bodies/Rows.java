import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;

/** Takes a body's answers: so that the JIT cannot drop them, or to show them as runner.c does. */
final class Rows {
  StringBuilder shown;
  private Object lastObject;
  private long wholeSum;
  private double realSum;

  /** One row of a table function. Numbers need not be boxed once this is inlined. */
  void add(Object... columns) {
    if (shown != null) {
      answer(columns.clone());
      return;
    }
    for (Object column : columns) {
      if (column instanceof Integer number)
        wholeSum += number;
      else if (column instanceof Long number)
        wholeSum += number;
      else if (column instanceof Double number)
        realSum += number;
      else
        lastObject = column;
    }
  }

  void keep(boolean value) {
    wholeSum += value ? 1 : 0;
    if (shown != null) answer(value);
  }

  void keep(long value) {
    wholeSum += value;
    if (shown != null) answer(value);
  }

  void keep(double value) {
    realSum += value;
    if (shown != null) answer(value);
  }

  void keep(Object value) {
    lastObject = value;
    if (shown != null) answer(value);
  }

  private void answer(Object value) {
    show(value);
    shown.append('\n');
  }

  private void show(Object value) {
    if (value instanceof Iterable<?> items)
      items.forEach(this::show);
    else if (value != null && value.getClass().isArray())
      for (int i = 0; i < Array.getLength(value); i++) show(Array.get(value, i));
    else
      shown.append(asInC(value)).append(',');
  }

  private static Object asInC(Object value) {
    if (value instanceof BigDecimal decimal) return decimal.unscaledValue();
    if (value instanceof LocalDate day) return day.toEpochDay();
    if (value instanceof LocalDateTime time) return ChronoUnit.MICROS.between(Inputs.EPOCH, time);
    if (!(value instanceof String text)) return value;
    StringBuilder quoted = new StringBuilder("\"");
    for (char c : text.toCharArray())
      quoted.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int)c) : c);
    return quoted.append('"');
  }
}
