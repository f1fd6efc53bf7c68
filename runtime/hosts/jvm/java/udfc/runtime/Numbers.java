package udfc.runtime;

/** Numbers and booleans as they cross to C in registers: each in the low bytes of a long. */
public final class Numbers {
  private Numbers() {}

  public static long bits(boolean value) {
    return value ? 1 : 0;
  }

  public static long bits(byte value) {
    return value;
  }

  public static long bits(short value) {
    return value;
  }

  public static long bits(int value) {
    return value;
  }

  public static long bits(long value) {
    return value;
  }

  public static long bits(float value) {
    return Float.floatToRawIntBits(value);
  }

  public static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }

  public static Object boxed(Kind kind, long bits) {
    if (kind == Kind.BIGINT) return bits;
    if (kind == Kind.INT) return (int) bits;
    if (kind == Kind.DOUBLE) return Double.longBitsToDouble(bits);
    if (kind == Kind.BOOLEAN) return bits != 0;
    if (kind == Kind.FLOAT) return Float.intBitsToFloat((int) bits);
    if (kind == Kind.SMALLINT) return (short) bits;
    return (byte) bits;
  }
}
