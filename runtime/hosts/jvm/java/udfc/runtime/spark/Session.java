package udfc.runtime.spark;

import java.time.ZoneId;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;

/** What Spark says of the query in progress, on the driver or in a task. */
public final class Session {
  private Session() {}

  /** The value of spark.sql.session.timeZone. */
  public static ZoneId zone() {
    return DateTimeUtils.getZoneId(SQLConf.get().sessionLocalTimeZone());
  }

  /** Spark kills a task without interrupting its thread. */
  public static boolean isCancelled() {
    TaskContext task = TaskContext.get();
    return task != null && task.isInterrupted();
  }
}
