package udfc.runtime.pig;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.pig.EvalFunc;
import org.apache.pig.LoadCaster;
import org.apache.pig.PigConstants;
import org.apache.pig.PigException;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.builtin.Utf8StorageConverter;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;
import org.apache.pig.impl.util.UDFContext;
import org.joda.time.DateTimeZone;
import udfc.runtime.Argument;
import udfc.runtime.Call;
import udfc.runtime.Description;
import udfc.runtime.Function;
import udfc.runtime.Site;
import udfc.runtime.Type;

/**
 * What Pig's three kinds of EvalFunc share. Pig makes new instances for its tasks, so each of those
 * chooses the overload again from the same schema.
 */
public abstract class Adapter extends EvalFunc<Object> {
  private static final int ERROR_IN_FUNCTION = 2078;
  private static final String ROW_MOVING_RULES = "PushUpFilter,LimitOptimizer,NestedLimitOptimizer";

  final Function function;
  private Site site;
  DateTimeZone zone; // That of the last call, and so of its result.

  Adapter(String name) {
    function = Description.FUNCTIONS.get(name);
  }

  abstract Object evaluate(Tuple input) throws IOException;

  /** The arguments, from a schema that may be null or else from the first input. */
  List<Argument> argumentsOf(Schema schema, Tuple input) throws IOException {
    return Schemas.argumentsOf(schema, input == null ? 0 : input.size());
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
    if (function.keepsState) keepRowsInPlace();
    try {
      return new Schema(resultField(resultType(input)));
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }

  // Pig moves a later FILTER or LIMIT ahead of any FOREACH, even one that is not deterministic.
  // These are the script's own properties, which its optimiser reads once it has been parsed.
  private static void keepRowsInPlace() {
    Properties script = UDFContext.getUDFContext().getClientSystemProps();
    if (script == null) return;
    String disabled = script.getProperty(PigConstants.PIG_OPTIMIZER_RULES_DISABLED_KEY);
    if (disabled != null && disabled.contains(ROW_MOVING_RULES)) return;
    script.setProperty(PigConstants.PIG_OPTIMIZER_RULES_DISABLED_KEY,
        disabled == null ? ROW_MOVING_RULES : disabled + "," + ROW_MOVING_RULES);
  }

  /** Lets a script cast a binary result, as it would a field that PigStorage has read. */
  @Override
  public final LoadCaster getLoadCaster() {
    return new Utf8StorageConverter();
  }

  final Type resultType(Schema input) throws IOException {
    if (isKnown(input)) return PigHost.bind(function, argumentsOf(input, null)).signature().result;
    return function.resultForAnyArguments(PigHost.PIG);
  }

  @Override
  public final List<String> getShipFiles() {
    return PigHost.listedFiles();
  }

  @Override
  public synchronized void finish() {
    if (site != null) site.close();
  }

  @Override
  public final synchronized Object exec(Tuple input) throws IOException {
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
    if (site == null) site = PigHost.bind(function, argumentsOf(getInputSchema(), input));
    return site;
  }

  /** The type of the result, after {@link #site}. */
  final Type result() {
    return site.signature().result;
  }

  /** A call that has been given the fields of {@code input}. */
  final Call callWith(Tuple input) throws IOException {
    Call call = site(input).call();
    // Pig hands the whole row to a call that has no arguments.
    List<Object> arguments = site.argumentCount() == 0 ? Collections.emptyList() : input.getAll();
    zone = Values.writeRow(call.begin(), site, arguments);
    return call;
  }
}
