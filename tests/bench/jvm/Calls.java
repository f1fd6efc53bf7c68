import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.writableStringObjectInspector;

import java.util.Random;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Text;

/** Times GenericUDF.evaluate from Text to Text, as a Hive task calls it. */
public final class Calls {
  private static final int INPUTS = 20_000;
  private static final int ROUNDS = 200;

  private Calls() {}

  public static void main(String[] arguments) throws Exception {
    System.out.printf("%-32s %9s %9s %7s%n", "nanoseconds for each call", "Java", "udfc", "ratio");
    for (Workload workload : Workload.values()) {
      Random random = new Random(1);
      DeferredObject[][] inputs = new DeferredObject[INPUTS][1];
      for (DeferredObject[] input : inputs) {
        input[0] = new GenericUDF.DeferredJavaObject(new Text(workload.sample(random)));
      }
      GenericUDF peer = open(workload.className.replace("udfc.timed.", "JavaFunctions$"));
      GenericUDF ours = open(workload.className);
      for (DeferredObject[] input : inputs) {
        if (!peer.evaluate(input).equals(ours.evaluate(input))) throw new AssertionError(workload);
      }
      double peerBest = Double.MAX_VALUE;
      double ourBest = Double.MAX_VALUE;
      for (int round = 0; round < ROUNDS; round++) {
        peerBest = Math.min(peerBest, time(peer, inputs));
        ourBest = Math.min(ourBest, time(ours, inputs));
      }
      System.out.printf(
          "%-32s %9.1f %9.1f %6.2fx%n", workload.function(), peerBest, ourBest, peerBest / ourBest);
    }
  }

  private static GenericUDF open(String className) throws Exception {
    GenericUDF function = (GenericUDF) Class.forName(className).getConstructor().newInstance();
    function.initialize(new ObjectInspector[] {writableStringObjectInspector});
    return function;
  }

  private static double time(GenericUDF function, DeferredObject[][] inputs) throws HiveException {
    long start = System.nanoTime();
    long bytes = 0;
    for (DeferredObject[] input : inputs) bytes += ((Text) function.evaluate(input)).getLength();
    if (bytes == 0) throw new AssertionError("no output");
    return (double) (System.nanoTime() - start) / inputs.length;
  }
}
