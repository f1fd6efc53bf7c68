package udfc.runtime.pig;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.mapreduce.Job;
import org.apache.pig.Expression;
import org.apache.pig.LoadCaster;
import org.apache.pig.LoadMetadata;
import org.apache.pig.ResourceSchema;
import org.apache.pig.ResourceStatistics;
import org.apache.pig.builtin.TextLoader;
import org.apache.pig.builtin.Utf8StorageConverter;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.joda.time.DateTimeZone;
import udfc.runtime.Argument;
import udfc.runtime.Call;
import udfc.runtime.Description;
import udfc.runtime.Kind;
import udfc.runtime.Site;
import udfc.runtime.Type;
import udfc.runtime.Wire;

/** A udtf of one string as a LoadFunc: each line of a text file gives its rows. */
public abstract class Loader extends TextLoader implements LoadMetadata {
  private final Site site;
  private Call line; // The call whose rows are being given, if any.

  protected Loader(String name) {
    Type string = new Type(Kind.STRING, "chararray");
    site = PigHost.bind(
        Description.FUNCTIONS.get(name), Collections.singletonList(new Argument(string)));
  }

  @Override
  public final Tuple getNext() throws IOException {
    try {
      while (true) {
        Wire row = line == null ? null : line.nextRow();
        if (row != null)
          return Values.readRow(row, site.signature().result, DateTimeZone.getDefault());
        line = null;
        Tuple text = super.getNext();
        if (text == null) {
          site.close();
          return null;
        }
        line = site.call();
        line.begin().putBytes(Kind.STRING, ((DataByteArray) text.get(0)).get());
        line.process();
      }
    } catch (IllegalArgumentException e) {
      throw Adapter.failure(e);
    }
  }

  @Override
  public final List<String> getShipFiles() {
    return PigHost.listedFiles();
  }

  @Override
  public final LoadCaster getLoadCaster() {
    return new Utf8StorageConverter();
  }

  @Override
  public final ResourceSchema getSchema(String location, Job job) throws IOException {
    return new ResourceSchema(Schemas.fieldsOf(site.signature().result));
  }

  @Override
  public final ResourceStatistics getStatistics(String location, Job job) {
    return null;
  }

  @Override
  public final String[] getPartitionKeys(String location, Job job) {
    return null;
  }

  @Override
  public final void setPartitionFilter(Expression filter) {}
}
