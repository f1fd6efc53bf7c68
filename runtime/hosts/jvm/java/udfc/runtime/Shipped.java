package udfc.runtime;

import java.io.File;

/** The files that Hadoop ships with a job. */
public final class Shipped {
  private Shipped() {}

  /** YARN links each into its container's folder. Any other task runs beside the original. */
  public static String onThisNode(String path) {
    File original = new File(path);
    boolean inContainer = System.getenv("CONTAINER_ID") != null;
    return (inContainer ? new File(original.getName()) : original).getAbsolutePath();
  }
}
