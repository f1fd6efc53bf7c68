package udfc.runtime.hive;

import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import udfc.runtime.Call;
import udfc.runtime.Decoder;
import udfc.runtime.Encoder;
import udfc.runtime.Site;
import udfc.runtime.Wire;

/** A udf. Hive tells functions apart by class, so each gets a subclass that gives its name. */
public abstract class Scalar extends GenericUDF {
  private final String name;

  // Plans travel with every field that is not transient, and are initialised again on arrival.
  private transient Site site;
  private transient Encoder[] encoders;
  private transient Decoder result;

  protected Scalar(String name) {
    this.name = name;
  }

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    site = Arguments.choose(name, arguments);
    if (!site.signature().deterministic) Planner.forbidVectorising(name);
    encoders = Arguments.encoders(arguments);
    result = Results.reusingDecoder(site.signature().result);
    return Results.inspector(site.signature().result);
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    Call call = site.call();
    Wire out = call.begin();
    for (int i = 0; i < encoders.length; i++) encoders[i].write(out, arguments[i].get());
    return result.read(call.apply());
  }

  /** The one method that the vectoriser calls before it decides. */
  @Override
  public String getUdfName() {
    if (!getClass().getAnnotation(UDFType.class).deterministic()) Planner.forbidVectorising(name);
    return super.getUdfName();
  }

  @Override
  public String getFuncName() {
    return name;
  }

  @Override
  public String getDisplayString(String[] arguments) {
    return getStandardDisplayString(name, arguments);
  }
}
