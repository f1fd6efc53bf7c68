package udfc.runtime;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * Timestamps as counts of microseconds, for engines that have them in other forms.
 */
public final class WallClock {
  public static final long SECOND = 1_000_000;

  private WallClock() {}

  public static long of(long seconds, int nanos) {
    return Math.addExact(Math.multiplyExact(seconds, SECOND), nanos / 1000);
  }

  public static long seconds(long micros) {
    return Math.floorDiv(micros, SECOND);
  }

  public static int nanos(long micros) {
    return (int) Math.floorMod(micros, SECOND) * 1000;
  }

  public static LocalDateTime toLocal(long wallClock) {
    return LocalDateTime.ofEpochSecond(seconds(wallClock), nanos(wallClock), ZoneOffset.UTC);
  }

  /** As in Spark, a time that the zone skips moves forward, and one it repeats is the earlier. */
  public static long toInstant(long wallClock, ZoneId zone) {
    ZoneOffset offset = zone.getRules().getOffset(toLocal(wallClock));
    return Math.subtractExact(wallClock, offset.getTotalSeconds() * SECOND);
  }
}
