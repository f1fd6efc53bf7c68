package udfc.runtime.hive;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BinaryObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BytesWritable;
import udfc.runtime.Decoder;
import udfc.runtime.Description;
import udfc.runtime.Encoder;
import udfc.runtime.Group;
import udfc.runtime.Site;

/** A udaf. Its partial result is a binary. */
public abstract class Aggregate extends AbstractGenericUDAFResolver {
  private final String name;
  private final String[] facts = HiveHost.firstFacts();

  protected Aggregate(String name) {
    this.name = name;
    Planner.keepSortsFor(Description.FUNCTIONS.get(name));
  }

  @Override
  public GenericUDAFEvaluator getEvaluator(GenericUDAFParameterInfo call) throws SemanticException {
    if (Planner.isDistinctWindow(call)) {
      throw new SemanticException(name + " cannot take DISTINCT together with OVER");
    }
    if (Planner.isTakenForBuiltIn(name, getClass())) {
      throw new SemanticException("Hive's optimiser would take " + name
          + " for its own aggregate of that name; rename it, or build the jar with --prefix");
    }
    return evaluatorFor(call.getParameterObjectInspectors());
  }

  @Override
  public GenericUDAFEvaluator getEvaluator(TypeInfo[] types) throws SemanticException {
    ObjectInspector[] arguments =
        Arrays.stream(types)
            .map(TypeInfoUtils::getStandardWritableObjectInspectorFromTypeInfo)
            .toArray(ObjectInspector[]::new);
    return evaluatorFor(arguments);
  }

  private Evaluator evaluatorFor(ObjectInspector[] arguments) throws SemanticException {
    String[] current = HiveHost.updated(facts);
    return new Evaluator(current, Binder.bind(name, getClass(), current, arguments));
  }

  /** Serializable, or it would reach the tasks as a bare class name. */
  @SuppressWarnings("deprecation") // Hive's own methods take the deprecated AggregationBuffer.
  public static final class Evaluator extends GenericUDAFEvaluator implements Serializable {
    private static final long serialVersionUID = 1;

    // The site's parts, in forms that any Kryo can carry.
    private byte[] request;
    private String[] facts;
    private String zone;

    private transient Site site;
    private transient Encoder[] encoders;
    private transient BinaryObjectInspector partials;
    private transient Decoder result;
    private transient boolean hasHadRow;

    /** For Kryo. */
    public Evaluator() {}

    Evaluator(String[] facts, Site chosen) {
      this.facts = facts;
      request = chosen.request;
      zone = chosen.zone == null ? null : chosen.zone.getId();
    }

    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] inputs) throws HiveException {
      super.init(mode, inputs);
      site = new Site(request, HiveHost.orSpark(facts), zone == null ? null : ZoneId.of(zone));
      hasHadRow = false;
      if (mode == Mode.PARTIAL1 || mode == Mode.COMPLETE) {
        encoders = Arguments.encoders(site, inputs); // For a window with none, Hive passes null.
      } else {
        partials = (BinaryObjectInspector) inputs[0];
      }
      if (mode == Mode.PARTIAL1 || mode == Mode.PARTIAL2) {
        return PrimitiveObjectInspectorFactory.writableBinaryObjectInspector;
      }
      result = new Results(site).decoder(site.signature().result);
      return new Results(site).inspector(site.signature().result);
    }

    @Override
    public AggregationBuffer getNewAggregationBuffer() {
      return new Buffer(Group.of(site));
    }

    @Override
    public void reset(AggregationBuffer buffer) {
      ((Buffer) buffer).group.reset();
    }

    @Override
    public void iterate(AggregationBuffer buffer, Object[] arguments) {
      if (!hasHadRow && Planner.isMadeUpRow()) return;
      hasHadRow = true;
      Group group = ((Buffer) buffer).group;
      Arguments.write(encoders, arguments, group.beginRow());
      group.endRow();
    }

    @Override
    public Object terminatePartial(AggregationBuffer buffer) {
      return new BytesWritable(((Buffer) buffer).group.partial());
    }

    @Override
    public void merge(AggregationBuffer buffer, Object partial) {
      if (partial == null) return;
      BytesWritable bytes = partials.getPrimitiveWritableObject(partial);
      ((Buffer) buffer).group.merge(bytes.getBytes(), 0, bytes.getLength());
    }

    @Override
    public Object terminate(AggregationBuffer buffer) {
      return result.read(((Buffer) buffer).group.result());
    }

    @Override
    public void close() {
      if (site != null) site.close();
    }
  }

  @GenericUDAFEvaluator.AggregationType(estimable = true)
  private static final class Buffer extends GenericUDAFEvaluator.AbstractAggregationBuffer {
    final Group group;

    Buffer(Group group) {
      this.group = group;
    }

    @Override
    public int estimate() {
      return group.memorySize();
    }
  }
}
