import java.util.Collections;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDAFEvaluator;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.LongWritable;

/** Functions of cases.udf written in Java, to show which limits are the engine's own. */
public final class HivePeers {
  private static final ObjectInspector BIGINT =
      PrimitiveObjectInspectorFactory.writableLongObjectInspector;

  private static Object plain(Object value, ObjectInspector inspector) {
    return ((PrimitiveObjectInspector) inspector).getPrimitiveJavaObject(value);
  }

  private abstract static class OfOneArgument extends GenericUDF {
    transient ObjectInspector input;

    abstract Long apply(Object argument);

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
      if (arguments.length != 1) throw new UDFArgumentException("it takes one argument");
      input = arguments[0];
      return BIGINT;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      Long result = apply(arguments[0].get());
      return result == null ? null : new LongWritable(result);
    }

    @Override
    public String getDisplayString(String[] arguments) {
      return getClass().getSimpleName() + "(" + arguments[0] + ")";
    }
  }

  @UDFType(deterministic = false, stateful = true)
  public static final class Running extends OfOneArgument {
    private long sum;

    @Override
    Long apply(Object n) {
      return sum += (Integer) plain(n, input);
    }
  }

  public static final class Inverse extends OfOneArgument {
    @Override
    Long apply(Object n) {
      return 1L / (Integer) plain(n, input);
    }
  }

  public static final class Characters extends OfOneArgument {
    @Override
    Long apply(Object text) {
      return (long) plain(text, input).toString().length();
    }
  }

  public static final class FirstField extends OfOneArgument {
    @Override
    Long apply(Object struct) {
      return (Long) ((StructObjectInspector) input).getStructFieldsDataAsList(struct).get(0);
    }
  }

  @UDFType(deterministic = false, stateful = true)
  public static final class RunningRows extends GenericUDTF {
    private transient ObjectInspector input;
    private long sum;

    @Override
    @SuppressWarnings("deprecation")
    public StructObjectInspector initialize(ObjectInspector[] arguments) {
      input = arguments[0];
      return ObjectInspectorFactory.getStandardStructObjectInspector(
          Collections.singletonList("r"), Collections.singletonList(BIGINT));
    }

    @Override
    public void process(Object[] arguments) throws HiveException {
      forward(new Object[] {new LongWritable(sum += (Integer) plain(arguments[0], input))});
    }

    @Override
    public void close() {}
  }

  public abstract static class Counter implements UDAFEvaluator {
    long rows;

    @Override
    public void init() {
      rows = 0;
    }

    public boolean iterate(Integer ignored) {
      return merge(1L);
    }

    public Long terminatePartial() {
      return rows;
    }

    public boolean merge(Long other) {
      rows += other;
      return true;
    }
  }

  @SuppressWarnings("deprecation")
  public static final class Tally extends UDAF {
    public static final class Evaluator extends Counter {
      public Long terminate() {
        return rows;
      }
    }
  }

  @SuppressWarnings("deprecation")
  public static final class TallyText extends UDAF {
    public static final class Evaluator extends Counter {
      public String terminate() {
        return String.valueOf(rows);
      }
    }
  }
}
