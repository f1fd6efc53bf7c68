package udfc.runtime.spark;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import udfc.runtime.Argument;
import udfc.runtime.Description;
import udfc.runtime.Function;
import udfc.runtime.Kind;
import udfc.runtime.Signature;
import udfc.runtime.Site;
import udfc.runtime.Type;

/** A function of the catalog, before its overload is chosen. */
final class Unbound implements UnboundFunction {
  private static final long serialVersionUID = 1;

  private final String name;

  Unbound(String name) {
    this.name = name;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String description() {
    return Description.FUNCTIONS.get(name).help;
  }

  // Spark reports an UnsupportedOperationException as a mistake in the query.
  @Override
  public BoundFunction bind(StructType row) {
    Function function = Description.FUNCTIONS.get(name);
    if (function.form == Function.Form.TABLE) {
      throw new UnsupportedOperationException(
          "a catalog has no table functions; run the jar's .hql script and call it as " + name);
    }
    DataType[] types = Types.fieldsOf(row);
    List<Argument> given =
        Arrays.stream(types).map(Types::fromSpark).map(Argument::new).collect(toList());
    SparkHost host = new SparkHost(SparkHost.factsOfQuery());
    Site site;
    try {
      site = function.bind(given, host, Types.areZoneless(types) ? null : host.zone());
    } catch (IllegalArgumentException e) {
      throw new UnsupportedOperationException(e.getMessage(), e);
    }
    for (int i = 0; i < types.length; i++) {
      Type parameter = site.signature().parameters.get(i);
      if (sparkMayCast(given.get(i).type.kind, parameter.kind)) {
        types[i] = Types.toSpark(parameter, site.zone == null);
      }
    }
    boolean scalar = function.form == Function.Form.SCALAR;
    return (scalar ? scalarFor(site.signature(), types) : new Aggregate()).bind(name, site, types);
  }

  // Only casts that cannot fail: with ANSI mode off, the others would wrap or give null.
  private static boolean sparkMayCast(Kind given, Kind wanted) {
    if (given == Kind.VOID || wanted == Kind.FLOAT || wanted == Kind.DOUBLE) return true;
    return given.isInteger() && given.isWithin(wanted);
  }

  private static Bound scalarFor(Signature signature, DataType[] types) {
    if (signature.keepsState) return new Stateful();
    Class<?>[] classes =
        Arrays.stream(types).map(CodeGenerator::javaClass).toArray(Class<?>[]::new);
    for (int i = 0; i < classes.length; i++) {
      // Spark would answer null without making the call.
      if (classes[i].isPrimitive() && signature.isNullable(i)) return new Scalar();
    }
    boolean inRegisters = signature.fitsRegisters;
    for (int i = 0; i < types.length; i++) {
      inRegisters &= Types.fromSpark(types[i]).kind == signature.parameters.get(i).kind;
    }
    try {
      String route = inRegisters ? "Numeric" : "Direct";
      Class<?> direct = Class.forName(Scalar.class.getName().replaceFirst("Scalar$", route));
      direct.getDeclaredMethod("invoke", classes);
      return (Bound) direct.getConstructor().newInstance();
    } catch (NoSuchMethodException e) {
      return new Scalar();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
