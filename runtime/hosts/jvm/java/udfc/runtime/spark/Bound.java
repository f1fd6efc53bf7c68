package udfc.runtime.spark;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.types.DataType;
import udfc.runtime.Decoder;
import udfc.runtime.Kind;
import udfc.runtime.Site;

/** A function of the catalog whose argument types are known. It travels to the executors. */
public abstract class Bound implements BoundFunction, Serializable {
  private static final long serialVersionUID = 1;

  private String name;
  private DataType[] inputTypes;
  Site site;
  transient Values.Slot[] arguments;
  transient Decoder result;
  transient Kind resultKind;

  final Bound bind(String function, Site chosen, DataType[] types) {
    name = function;
    site = chosen;
    inputTypes = types;
    prepare();
    return this;
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    prepare();
  }

  private void prepare() {
    arguments = Values.slots(inputTypes, site.signature().parameters, site.zone);
    resultKind = site.signature().result.kind;
    result = Values.decoder(site.signature().result);
  }

  @Override
  public String name() {
    return name;
  }

  /** Spark takes two calls for the same if this and their arguments are. */
  @Override
  public String canonicalName() {
    return getClass().getName() + "." + name + ":" + site.signature().text + "@" + site.zone;
  }

  @Override
  public DataType[] inputTypes() {
    return inputTypes.clone();
  }

  @Override
  public DataType resultType() {
    return Types.toSpark(site.signature().result, site.zone == null);
  }

  @Override
  public boolean isDeterministic() {
    return site.signature().deterministic;
  }

  // Without these, GROUP BY f(x) would not match the f(x) in the select list.
  @Override
  public boolean equals(Object other) {
    return other instanceof Bound && canonicalName().equals(((Bound) other).canonicalName())
        && Arrays.equals(inputTypes, ((Bound) other).inputTypes);
  }

  @Override
  public int hashCode() {
    return canonicalName().hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
