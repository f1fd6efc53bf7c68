package udfc.runtime.spark;

import static java.util.stream.Collectors.toList;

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

  private final String zone = SQLConf.get().sessionLocalTimeZone();
  private final ArrayList<String> addedFiles = addedFiles();

  private static ArrayList<String> addedFiles() {
    ArrayList<String> names = new ArrayList<>();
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
    return DateTimeUtils.getZoneId(zone);
  }

  @Override
  public List<String> sideFiles() {
    return addedFiles.stream().map(SparkFiles::get).collect(toList());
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
