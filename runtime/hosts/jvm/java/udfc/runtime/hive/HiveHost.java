package udfc.runtime.hive;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import udfc.runtime.Engine;
import udfc.runtime.Host;
import udfc.runtime.Shipped;
import udfc.runtime.spark.SparkHost;

/** Hive's side files are those of ADD FILE. */
final class HiveHost implements Host {
  private static final long serialVersionUID = 1;

  /**
   * What must travel with a plan, if it is Spark that calls through Hive's interfaces. These are
   * strings, since Spark's Kryo may look one of this jar's classes up in an earlier class loader.
   */
  static String[] factsOfQuery() {
    return Engine.IS_SPARK ? SparkHost.factsOfQuery() : null;
  }

  static Host orSpark(String[] facts) {
    return Engine.IS_SPARK ? new SparkHost(facts) : new HiveHost();
  }

  @Override
  public int partition() {
    MapredContext task = MapredContext.get();
    return task == null ? 0 : task.getJobConf().getInt("mapreduce.task.partition", 0);
  }

  @Override
  public List<String> sideFiles() {
    MapredContext task = MapredContext.get();
    String added = task == null ? "" : task.getJobConf().get("hive.added.files", "");
    if (!added.isEmpty()) {
      return Arrays.stream(added.split(","))
          .map(address -> Shipped.onThisNode(new Path(address).toUri().getPath()))
          .collect(toList());
    }
    SessionState session = SessionState.get();
    if (session == null) return Collections.emptyList();
    return new ArrayList<>(session.list_resource(SessionState.ResourceType.FILE, null));
  }
}
