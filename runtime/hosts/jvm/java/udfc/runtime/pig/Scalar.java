package udfc.runtime.pig;

import java.io.IOException;
import org.apache.pig.data.Tuple;

/** A udf. One that gives a boolean can stand in FILTER. */
public abstract class Scalar extends Adapter {
  protected Scalar(String name) {
    super(name);
  }

  @Override
  final Object evaluate(Tuple input) throws IOException {
    return Values.read(callWith(input).apply(), result(), zone);
  }
}
