import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** Times whole Spark queries on a cached table, with each function called by four routes. */
public final class Queries {
  private static final int ROWS = 2_000_000;
  private static final int ROUNDS = 9;

  // Java and udfc through Spark's own interfaces, and then both through Hive's.
  private static final String[] ROUTES = {"spark_", "timed.", "hive_", ""};

  private Queries() {}

  public static void main(String[] arguments) {
    SparkSession spark = SparkSession.builder()
                             .master("local[2]")
                             .config("spark.ui.enabled", false)
                             .config("spark.sql.shuffle.partitions", 2)
                             .config("spark.sql.catalog.timed", "udfc.timed.spark.TimedCatalog")
                             .config("spark.hadoop.javax.jdo.option.ConnectionURL",
                                 "jdbc:derby:memory:m;create=true")
                             .enableHiveSupport()
                             .getOrCreate();
    System.out.printf("%n%-32s %9s %9s %7s %9s %9s %7s%n", "milliseconds for 2M cached rows",
        "Java", "catalog", "ratio", "Java Hive", ".hql", "ratio");
    for (Workload workload : Workload.values()) timeScalar(spark, workload);
    timeNumbers(spark);
    timeAggregates(spark);
    spark.stop();
  }

  private static void declare(SparkSession spark, String function, String className) {
    String create = "CREATE TEMPORARY FUNCTION %s AS '%s'";
    spark.sql(create.formatted(function, className));
    spark.sql(
        create.formatted("hive_" + function, className.replace("udfc.timed.", "JavaFunctions$")));
  }

  private static void cache(SparkSession spark, String columns) {
    spark.sql("UNCACHE TABLE IF EXISTS t");
    spark.sql("SELECT %s FROM range(0, %d, 1, 2)".formatted(columns, ROWS))
        .createOrReplaceTempView("t");
    spark.sql("CACHE TABLE t");
  }

  private static void timeScalar(SparkSession spark, Workload workload) {
    String name = workload.function();
    declare(spark, name, workload.className);
    UDF1<String, String> peer = text -> text == null ? null : workload.apply(text);
    spark.udf().register("spark_" + name, peer, DataTypes.StringType);
    UDF1<Long, String> sample = seed -> workload.sample(new Random(seed));
    spark.udf().register("sample", sample, DataTypes.StringType);
    cache(spark, "sample(xxhash64(id)) AS text");
    time(spark, name, "SELECT sum(hash(%s" + name + "(text))) FROM t");
  }

  private static void timeNumbers(SparkSession spark) {
    declare(spark, "mix", "udfc.timed.Mix");
    UDF2<Long, Long, Long> peer =
        (a, b) -> a == null || b == null ? null : JavaFunctions.Mix.apply(a, b);
    spark.udf().register("spark_mix", peer, DataTypes.LongType);
    cache(spark, "pmod(xxhash64(id), 1000000) AS a, pmod(xxhash64(id, 1), 1000000) AS b");
    time(spark, "mix", "SELECT sum(%smix(a, b)) FROM t");
  }

  private static void timeAggregates(SparkSession spark) {
    declare(spark, "max_int", "udfc.timed.MaxInt");
    spark.udf().register(
        "spark_max_int", functions.udaf(new JavaFunctions.SparkMax(), Encoders.INT()));
    cache(spark, "hash(id) AS n, pmod(hash(id, 1), 20) AS few, pmod(hash(id, 2), 200000) AS many");
    time(spark, "max_int", "SELECT %smax_int(n) FROM t");
    for (String key : new String[] {"few", "many"}) {
      time(spark, "max_int, " + key + " groups",
          "SELECT sum(m) FROM (SELECT %smax_int(n) AS m FROM t GROUP BY " + key + ")");
    }
  }

  private static void time(SparkSession spark, String title, String query) {
    double[] best = new double[ROUTES.length];
    Arrays.fill(best, Double.MAX_VALUE);
    List<Row> expected = spark.sql(query.formatted(ROUTES[0])).collectAsList();
    // Slow queries get fewer rounds.
    long deadline = System.nanoTime() + 15_000_000_000L;
    for (int round = 0; round < ROUNDS && (round < 2 || System.nanoTime() < deadline); round++) {
      for (int route = 0; route < ROUTES.length; route++) {
        long start = System.nanoTime();
        List<Row> rows = spark.sql(query.formatted(ROUTES[route])).collectAsList();
        best[route] = Math.min(best[route], (System.nanoTime() - start) / 1e6);
        if (!rows.equals(expected)) throw new AssertionError(query.formatted(ROUTES[route]));
      }
    }
    System.out.printf("%-32s %9.0f %9.0f %6.2fx %9.0f %9.0f %6.2fx%n", title, best[0], best[1],
        best[0] / best[1], best[2], best[3], best[2] / best[3]);
  }
}
