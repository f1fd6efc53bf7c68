import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.AggregateFunction;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The same as {@link HivePeers}, for Spark's catalog. */
public final class CatalogPeers implements FunctionCatalog {
  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {}

  @Override
  public String name() {
    return "peers";
  }

  @Override
  public Identifier[] listFunctions(String[] namespace) {
    return new Identifier[0];
  }

  @Override
  public UnboundFunction loadFunction(Identifier wanted) {
    if (wanted.name().equals("running")) return new Running();
    return wanted.name().equals("tally") ? new Tally() : new Characters();
  }

  @SuppressWarnings("serial")
  private abstract static class OfOneArgument implements UnboundFunction, BoundFunction {
    private DataType input;

    @Override
    public BoundFunction bind(StructType row) {
      input = row.fields()[0].dataType();
      return this;
    }

    @Override
    public String name() {
      return getClass().getSimpleName();
    }

    @Override
    public String description() {
      return name();
    }

    @Override
    public DataType[] inputTypes() {
      return new DataType[] {input};
    }

    @Override
    public DataType resultType() {
      return DataTypes.LongType;
    }
  }

  @SuppressWarnings("serial")
  public static final class Characters extends OfOneArgument implements ScalarFunction<Long> {
    @Override
    public Long produceResult(InternalRow row) {
      return (long) row.getUTF8String(0).numChars();
    }
  }

  @SuppressWarnings("serial")
  public static final class Running extends OfOneArgument implements ScalarFunction<Long> {
    private long sum;

    @Override
    public boolean isDeterministic() {
      return false;
    }

    @Override
    public Long produceResult(InternalRow row) {
      return sum += row.getInt(0);
    }
  }

  @SuppressWarnings("serial")
  public static final class Tally extends OfOneArgument implements AggregateFunction<Long, Long> {
    @Override
    public Long newAggregationState() {
      return 0L;
    }

    @Override
    public Long update(Long rows, InternalRow row) {
      return rows + 1;
    }

    @Override
    public Long merge(Long rows, Long other) {
      return rows + other;
    }

    @Override
    public Long produceResult(Long rows) {
      return rows;
    }
  }
}
