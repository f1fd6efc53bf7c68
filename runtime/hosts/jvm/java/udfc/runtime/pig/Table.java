package udfc.runtime.pig;

import java.io.IOException;
import org.apache.pig.data.BagFactory;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;
import udfc.runtime.Call;
import udfc.runtime.Type;
import udfc.runtime.Wire;

/** A udtf, which gives a bag of rows to FLATTEN. */
public abstract class Table extends Adapter {
  protected Table(String name) {
    super(name);
  }

  @Override
  final FieldSchema resultField(Type result) throws FrontendException {
    return Schemas.bagOf(null, result);
  }

  @Override
  final Object evaluate(Tuple input) throws IOException {
    Call call = callWith(input);
    call.process();
    DataBag rows = BagFactory.getInstance().newDefaultBag();
    for (Wire row = call.nextRow(); row != null; row = call.nextRow()) {
      rows.add(Values.readRow(row, result(), zone));
    }
    return rows;
  }
}
