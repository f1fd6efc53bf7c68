package udfc.runtime;

/** What can be told of the engine from its classes. */
public final class Engine {
  /** Spark SQL, which may be calling through Hive's interfaces. */
  public static final boolean IS_SPARK = has("org.apache.spark.sql.internal.SQLConf");

  private Engine() {}

  public static boolean has(String className) {
    try {
      Class.forName(className, false, Engine.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
