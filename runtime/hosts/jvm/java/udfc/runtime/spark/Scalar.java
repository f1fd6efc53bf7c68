package udfc.runtime.spark;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import udfc.runtime.Call;
import udfc.runtime.Numbers;

/**
 * A udf. Spark's generated code calls a method named {@code invoke} directly, if one is declared
 * with exactly the arguments' Java types. So udfc adds a subclass, {@code Direct}, with one for
 * each list of types that the module needs:
 *
 * <pre>
 * public Object invoke(UTF8String a, int b) {
 *   return end(put(put(begin(), 0, a), 1, Integer.valueOf(b)));
 * }
 * </pre>
 *
 * Another, {@code Numeric}, has those whose values all fit in registers:
 *
 * <pre>
 * public Object invoke(int a, double b) {
 *   return apply(Numbers.bits(a), Numbers.bits(b), 0, 0);
 * }
 * </pre>
 *
 * Any other call goes through {@link #produceResult}.
 */
public class Scalar extends Bound implements ScalarFunction<Object> {
  private static final long serialVersionUID = 1;

  @Override
  public Object produceResult(InternalRow row) {
    Call call = site.call();
    Values.writeRow(call.begin(), arguments, row);
    return end(call);
  }

  protected final Object apply(long a, long b, long c, long d) {
    Call call = site.call();
    long bits = call.applyToNumbers(a, b, c, d, 0);
    return call.gaveNumber() ? Numbers.boxed(resultKind, bits) : null;
  }

  protected final Call begin() {
    Call call = site.call();
    call.begin();
    return call;
  }

  protected final Call put(Call call, int index, Object value) {
    arguments[index].encoder.write(call.arguments(), value);
    return call;
  }

  protected final Object end(Call call) {
    return result.read(call.apply());
  }
}
