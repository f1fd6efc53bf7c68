package udfc.runtime.spark;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.util.TaskCompletionListener;
import scala.Option;
import udfc.runtime.Host;

/** What the driver knows while it plans. A task is told neither a default zone nor the files. */
public final class SparkHost implements Host {
  private static final long serialVersionUID = 1;

  private static final String SHARED = "default"; // The owner of the whole application's files.

  private final String[] facts;

  public SparkHost(String[] facts) {
    this.facts = facts;
  }

  /** The zone, the session's identifier, and then the names of the files that it can see. */
  public static String[] factsOfQuery() {
    List<String> facts = new ArrayList<>();
    Option<SparkSession> active = SparkSession.getActiveSession();
    facts.add(SQLConf.get().sessionLocalTimeZone());
    facts.add(active.isEmpty() ? SHARED : identifierOf(active.get()));
    if (active.isDefined()) facts.addAll(addedFiles(active.get().sparkContext(), facts.get(1)));
    return facts.toArray(new String[0]);
  }

  // In Spark 4 only a subclass has this method.
  private static String identifierOf(SparkSession session) {
    try {
      return (String) session.getClass().getMethod("sessionUUID").invoke(session);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the jar does not know this release of Spark", e);
    }
  }

  private static Set<String> addedFiles(SparkContext driver, String session) {
    // YARN ships the files of --files itself, and Spark then does not list them.
    String shipped = driver.getConf().get("spark.yarn.dist.files", "");
    List<String> paths = new ArrayList<>(Arrays.asList(shipped.split(",")));
    for (String owner : new String[] {SHARED, session}) {
      if (!driver.addedFiles().contains(owner)) continue;
      scala.collection.Iterator<String> added = driver.addedFiles().apply(owner).keysIterator();
      while (added.hasNext()) paths.add(added.next());
    }
    return paths.stream()
        .filter(path -> !path.isEmpty())
        .map(path -> path.replaceFirst(".*[/#]", ""))
        .collect(toCollection(TreeSet::new));
  }

  /** The value of spark.sql.session.timeZone. */
  public ZoneId zone() {
    return DateTimeUtils.getZoneId(facts[0]);
  }

  @Override
  public List<String> sideFiles() {
    return Arrays.stream(facts).skip(2).map(this::onThisNode).collect(toList());
  }

  private String onThisNode(String name) {
    String root = SparkFiles.getRootDirectory();
    File sessions = new File(new File(root, facts[1]), name);
    return (sessions.exists() ? sessions : new File(root, name)).getAbsolutePath();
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
