package udfc.runtime.spark;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.util.TaskCompletionListener;
import scala.Option;
import udfc.runtime.Host;

/** What the driver knows while it plans. A task is told neither a default zone nor the files. */
public final class SparkHost implements Host {
  private static final long serialVersionUID = 1;

  private final String[] facts;

  public SparkHost(String[] facts) {
    this.facts = facts;
  }

  /** The zone, and then the names of the added files. */
  public static String[] factsOfQuery() {
    List<String> facts = addedFiles();
    facts.add(0, SQLConf.get().sessionLocalTimeZone());
    return facts.toArray(new String[0]);
  }

  private static List<String> addedFiles() {
    List<String> names = new ArrayList<>();
    Option<SparkContext> driver = SparkContext$.MODULE$.getActive();
    if (driver.isEmpty()) return names;
    // YARN ships the files of --files itself, and Spark then does not list them.
    List<String> paths = new ArrayList<>(
        Arrays.asList(driver.get().getConf().get("spark.yarn.dist.files", "").split(",")));
    scala.collection.Iterator<String> listed = driver.get().allAddedFiles().keysIterator();
    while (listed.hasNext()) paths.add(listed.next());
    for (String path : paths) {
      if (!path.isEmpty()) names.add(path.replaceFirst(".*[/#]", ""));
    }
    names.sort(null);
    return names;
  }

  /** The value of spark.sql.session.timeZone. */
  public ZoneId zone() {
    return DateTimeUtils.getZoneId(facts[0]);
  }

  @Override
  public List<String> sideFiles() {
    // A file is either the session's own or the whole application's.
    return Arrays.stream(facts)
        .skip(1)
        .map(name -> {
          File own = new File(SparkFiles.get(name));
          return (own.exists() ? own : new File(SparkFiles.getRootDirectory(), name))
              .getAbsolutePath();
        })
        .collect(toList());
  }

  @Override
  public int partition() {
    return TaskContext.getPartitionId();
  }

  /** Spark kills a task without interrupting its thread. */
  @Override
  public boolean isCancelled() {
    TaskContext task = TaskContext.get();
    return Host.super.isCancelled() || (task != null && task.isInterrupted());
  }

  @Override
  public void atEndOfTask(Runnable action) {
    TaskContext task = TaskContext.get();
    if (task != null)
      task.addTaskCompletionListener((TaskCompletionListener) ended -> action.run());
  }
}
