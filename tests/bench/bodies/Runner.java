import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** For each TOPIC/BODY, writes its answers and prints the nanoseconds of its quickest pass. */
class Runner {
  private static final long RACE_NANOSECONDS = 300_000_000;
  private static final int LEAST_PASSES = 60;

  public static void main(String[] bodies) throws IOException {
    var clock = ManagementFactory.getThreadMXBean();
    for (String body : bodies) {
      Consumer<Rows> pass = Glue.pass(body, new Inputs(Path.of(body + ".inputs")));
      Rows out = new Rows();
      long best = Long.MAX_VALUE, end = clock.getCurrentThreadCpuTime() + RACE_NANOSECONDS;
      for (int i = 0; i < LEAST_PASSES || clock.getCurrentThreadCpuTime() < end; i++) {
        long started = clock.getCurrentThreadCpuTime();
        pass.accept(out);
        best = Math.min(best, clock.getCurrentThreadCpuTime() - started);
      }
      System.out.println(best);
    }
    // Answers come last, so that the JIT has not seen the code that shows them.
    for (String body : bodies) {
      Rows out = new Rows();
      out.shown = new StringBuilder();
      Glue.pass(body, new Inputs(Path.of(body + ".inputs"))).accept(out);
      Files.writeString(Path.of(body + ".answers"), out.shown);
    }
  }
}
