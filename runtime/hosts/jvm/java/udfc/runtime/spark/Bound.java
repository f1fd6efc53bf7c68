package udfc.runtime.spark;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.types.DataType;
import udfc.runtime.Decoder;
import udfc.runtime.Site;

/** A function of the catalog whose argument types are known. It travels to the executors. */
public abstract class Bound implements BoundFunction, Serializable {
  private static final long serialVersionUID = 1;

  private String name;
  private DataType[] inputTypes;
  private ZoneId zone;
  Site site;
  transient Values.Slot[] arguments;
  transient Decoder result;

  final Bound bind(String function, Site chosen, DataType[] types) {
    name = function;
    site = chosen;
    inputTypes = types;
    zone = Session.zone();
    prepare();
    return this;
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    prepare();
  }

  private void prepare() {
    arguments = Values.slots(inputTypes, zone);
    result = Values.decoder(site.signature().result, isZoneless() ? ZoneOffset.UTC : zone);
  }

  // A TIMESTAMP_NTZ argument gives results of that type too.
  private boolean isZoneless() {
    return Arrays.stream(inputTypes).anyMatch(Types::holdsZoneless);
  }

  @Override
  public String name() {
    return name;
  }

  /** Spark takes two calls for the same if this and their arguments are. */
  @Override
  public String canonicalName() {
    return getClass().getName() + "." + name + "#" + site.index + "@" + zone;
  }

  @Override
  public DataType[] inputTypes() {
    return inputTypes.clone();
  }

  @Override
  public DataType resultType() {
    return Types.toSpark(site.signature().result, isZoneless());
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
