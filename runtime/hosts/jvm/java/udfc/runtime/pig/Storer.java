package udfc.runtime.pig;

import java.io.IOException;
import java.util.List;
import java.util.Properties;
import org.apache.pig.ResourceSchema;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.util.UDFContext;
import udfc.runtime.Call;
import udfc.runtime.Description;
import udfc.runtime.Function;
import udfc.runtime.Site;
import udfc.runtime.Wire;

/** A udf that gives a string as a StoreFunc: a row's fields are its arguments, and make a line. */
public abstract class Storer extends PigStorage {
  private static final String CHOSEN = "udfc.signature";

  private final Function function;
  private String place;
  private Site site;

  protected Storer(String name) {
    function = Description.FUNCTIONS.get(name);
  }

  @Override
  public final void setStoreFuncUDFContextSignature(String signature) {
    super.setStoreFuncUDFContextSignature(signature);
    place = signature;
  }

  @Override
  public final List<String> getShipFiles() {
    return PigHost.listedFiles();
  }

  /** Carries the planner's choice to the tasks. */
  private Properties settings() {
    return UDFContext.getUDFContext().getUDFProperties(getClass(), new String[] {place});
  }

  @Override
  public final void checkSchema(ResourceSchema schema) throws IOException {
    try {
      Site chosen = PigHost.bind(function, Schemas.argumentsOf(Schema.getPigSchema(schema), 0));
      settings().put(CHOSEN, chosen.request);
    } catch (IllegalArgumentException e) {
      throw Adapter.failure(e);
    }
  }

  private Site siteFor(Tuple row) {
    byte[] chosen = (byte[]) settings().get(CHOSEN);
    if (chosen != null) return PigHost.siteOf(chosen);
    return PigHost.bind(function, Schemas.argumentsOf(null, row.size()));
  }

  @Override
  public final void putNext(Tuple row) throws IOException {
    try {
      if (site == null) site = siteFor(row);
      Call call = site.call();
      Values.writeRow(call.begin(), site, row.getAll());
      Wire line = call.apply();
      if (!line.isPresent()) {
        throw new IllegalArgumentException(function.name
            + " gave null for a row, so it has no line to store; "
            + "filter such rows out, or let the parameters take null");
      }
      super.putNext(Values.TUPLES.newTuple(new DataByteArray(line.getBytes())));
    } catch (IllegalArgumentException e) {
      throw Adapter.failure(e);
    }
  }
}
