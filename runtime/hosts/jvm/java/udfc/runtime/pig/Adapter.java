package udfc.runtime.pig;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.pig.EvalFunc;
import org.apache.pig.PigException;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;
import udfc.runtime.Call;
import udfc.runtime.Description;
import udfc.runtime.Function;
import udfc.runtime.Signature;
import udfc.runtime.Site;
import udfc.runtime.Type;

/**
 * What Pig's three kinds of EvalFunc share. Pig makes new instances for its tasks, so each of those
 * chooses the overload again from the same schema.
 */
public abstract class Adapter extends EvalFunc<Object> {
  private static final int ERROR_IN_FUNCTION = 2078;

  final Function function;
  private Site site;
  private Signature signature;

  Adapter(String name) {
    function = Description.FUNCTIONS.get(name);
  }

  abstract Object evaluate(Tuple input) throws IOException;

  /** The arguments' types, from a schema that may be null or else from the first input. */
  List<Type> argumentTypes(Schema schema, Tuple input) throws IOException {
    return Schemas.typesOf(schema, input == null ? 0 : input.size());
  }

  /** Whether the schema says how many arguments there are. */
  boolean isKnown(Schema schema) {
    return schema != null;
  }

  FieldSchema resultField(Type result) throws FrontendException {
    return Schemas.fieldOf(null, result);
  }

  @Override
  public final Schema outputSchema(Schema input) {
    try {
      return new Schema(resultField(resultType(input)));
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }

  final Type resultType(Schema input) throws IOException {
    if (isKnown(input)) return function.choose(argumentTypes(input, null)).signature().result;
    if (function.signatures.stream().map(each -> each.result.name).distinct().count() > 1) {
      throw new IllegalArgumentException(
          function.name + " has several signatures, so give the fields types");
    }
    return function.signatures.get(0).result;
  }

  @Override
  public final Object exec(Tuple input) throws IOException {
    try {
      return evaluate(input);
    } catch (IllegalArgumentException e) {
      throw failure(e);
    }
  }

  static ExecException failure(IllegalArgumentException e) {
    return new ExecException(e.getMessage(), ERROR_IN_FUNCTION, PigException.INPUT, e);
  }

  final Site site(Tuple input) throws IOException {
    if (site == null) {
      site = function.choose(argumentTypes(getInputSchema(), input));
      signature = site.signature();
    }
    return site;
  }

  /** The chosen overload, after {@link #site}. */
  final Signature signature() {
    return signature;
  }

  /** A call that has been given the fields of {@code input}. */
  final Call callWith(Tuple input) throws IOException {
    Call call = site(input).call();
    // Pig hands the whole row to a call that has no arguments.
    List<Object> arguments = site.argumentCount == 0 ? Collections.emptyList() : input.getAll();
    Values.requireCount(site, arguments.size());
    Values.writeArguments(call.begin(), signature, 0, arguments);
    return call;
  }
}
