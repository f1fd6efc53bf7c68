package udfc.runtime.hive;

import static java.util.stream.Collectors.toList;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import udfc.runtime.Call;
import udfc.runtime.Decoder;
import udfc.runtime.Description;
import udfc.runtime.Encoder;
import udfc.runtime.Site;
import udfc.runtime.Type;
import udfc.runtime.Wire;

/** A udtf. */
public abstract class Table extends GenericUDTF {
  private final String name;
  private String[] facts = HiveHost.firstFacts();
  private transient Site site;
  private transient Encoder[] encoders;
  private transient List<Decoder> columns;

  protected Table(String name) {
    this.name = name;
    Planner.keepSortsFor(Description.FUNCTIONS.get(name));
  }

  @Override
  public StructObjectInspector initialize(StructObjectInspector row) throws UDFArgumentException {
    return initialize(Arguments.fieldsOf(row));
  }

  @Override
  @SuppressWarnings("deprecation") // Hive 4's planner still calls this one.
  public StructObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    facts = HiveHost.updated(facts);
    site = Binder.bind(name, getClass(), facts, arguments);
    if (site.signature().hasFinish) Planner.forbidFetchTask();
    encoders = Arguments.encoders(site, arguments);
    Type result = site.signature().result;
    columns = result.parts.stream().map(new Results(site)::reusingDecoder).collect(toList());
    return (StructObjectInspector) new Results(site).inspector(result);
  }

  @Override
  public synchronized void process(Object[] arguments) throws HiveException {
    Call call = site.call();
    Arguments.write(encoders, arguments, call.begin());
    call.process();
    forwardRows(call);
  }

  @Override
  public synchronized void close() throws HiveException {
    if (site == null) return;
    try {
      if (!site.signature().hasFinish) return;
      Call call = site.call();
      call.finish();
      forwardRows(call);
    } finally {
      site.close(); // A task of Spark's may go on to another partition, which starts afresh.
    }
  }

  private void forwardRows(Call call) throws HiveException {
    for (Wire row = call.nextRow(); row != null; row = call.nextRow()) {
      forward(Decoder.readEach(columns, row));
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
