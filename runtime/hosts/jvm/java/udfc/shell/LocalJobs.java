package udfc.shell;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.log4j.spi.ThrowableInformation;

/** Why a local MapReduce job failed, which Hadoop only logs. */
final class LocalJobs extends AppenderSkeleton {
  private volatile Throwable failure;

  LocalJobs() {
    Logger.getLogger("org.apache.hadoop.mapred.LocalJobRunner").addAppender(this);
    Logger.getRootLogger().setLevel(Level.WARN);
  }

  /** Does the work. If that fails because of a task, the task's failure is the cause. */
  <T> T explaining(Callable<T> work) throws Exception {
    failure = null;
    try {
      return work.call();
    } catch (Exception e) {
      throw failure == null ? e : new IOException("a task failed", failure);
    }
  }

  @Override
  protected void append(LoggingEvent event) {
    ThrowableInformation thrown = event.getThrowableInformation();
    if (thrown != null) failure = thrown.getThrowable();
  }

  @Override
  public boolean requiresLayout() {
    return false;
  }

  @Override
  public void close() {}
}
