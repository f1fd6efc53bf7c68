package udfc.runtime.hive;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFParameterInfo;

/**
 * Two of Hive's plans give wrong answers, and a function is told of neither. The call stack is the
 * only sign of them, and is looked at only while a query is planned or a task starts.
 */
final class Planner {
  private static final ThreadLocal<String> QUERY_WITH_DISTINCT_WINDOW = new ThreadLocal<>();

  private Planner() {}

  /**
   * Hive passes a window's repeated values on in spite of DISTINCT. Its cost-based optimiser asks
   * first with only the one flag, ignores a refusal, and asks again with only the other.
   */
  static boolean isDistinctWindow(GenericUDAFParameterInfo call) {
    if (call.isDistinct() && isInside("CalcitePlannerAction.genWindowingProj")) {
      QUERY_WITH_DISTINCT_WINDOW.set(queryId());
    }
    if (!call.isWindowing()) return false;
    String query = QUERY_WITH_DISTINCT_WINDOW.get();
    QUERY_WITH_DISTINCT_WINDOW.remove();
    return call.isDistinct() || (query != null && query.equals(queryId()));
  }

  private static String queryId() {
    return SessionState.get().getConf().get("hive.query.id", "");
  }

  /** A vectorised plan makes one call for a whole batch whose arguments repeat. */
  static void forbidVectorising(String function) {
    if (isInside("exec.vector.VectorizationContext.") || isInside("VectorUDFAdaptor.init")) {
      // While planning, this exception makes Hive run the stage row by row.
      Planner.<RuntimeException>raise(new HiveException(
          function + " must see every row, so it needs hive.vectorized.execution.enabled=false"));
    }
  }

  private static boolean isInside(String place) {
    return Arrays.stream(new Throwable().getStackTrace())
        .anyMatch(frame -> (frame.getClassName() + "." + frame.getMethodName()).contains(place));
  }

  @SuppressWarnings("unchecked") // The methods that the vectoriser calls declare no exception.
  private static <T extends Exception> void raise(Exception exception) throws T {
    throw (T) exception;
  }
}
