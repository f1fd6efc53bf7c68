package udfc.runtime.spark;

import java.util.Locale;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import udfc.runtime.Description;
import udfc.runtime.Function;

/** The jar's scalar functions and aggregates, for a Spark with or without Hive support. */
public abstract class Catalog implements FunctionCatalog {
  private String name;

  @Override
  public void initialize(String catalog, CaseInsensitiveStringMap options) {
    name = catalog;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Identifier[] listFunctions(String[] namespace) {
    return Description.FUNCTIONS.values()
        .stream()
        .filter(function -> namespace.length == 0 && function.form != Function.Form.TABLE)
        .map(function -> Identifier.of(namespace, function.name))
        .toArray(Identifier[]::new);
  }

  @Override
  public UnboundFunction loadFunction(Identifier wanted) throws NoSuchFunctionException {
    Function function = Description.FUNCTIONS.get(wanted.name().toLowerCase(Locale.ROOT));
    if (function == null || wanted.namespace().length > 0)
      throw new NoSuchFunctionException(wanted);
    return new Unbound(function.name);
  }
}
