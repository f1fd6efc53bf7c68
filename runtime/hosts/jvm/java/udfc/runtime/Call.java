package udfc.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import udfc.runtime.spark.Session;

/**
 * The bridge to udf_jvm.c, for one thread at a time at one {@link Site}. Fill {@link #begin}, then
 * run one operation. Its answer can be read until the next.
 *
 * <p>A function's error is an IllegalArgumentException. Hive's vectorised plans can turn a
 * HiveException into NULL, and Spark's driver loses the message of a class that only this jar has.
 */
public final class Call {
  private static final int APPLY = 0;
  private static final int FOLD = 1;
  private static final int TERMINATE = 2;
  private static final int PROCESS = 3;
  private static final int FINISH = 4;
  private static final int MORE = 5;

  // What a table function's answer holds next; see udf_jvm_site.h.
  private static final byte ROW_FOLLOWS = 1;
  private static final byte MORE_FOLLOW = 2;

  private static final int MESSAGE_ROOM = 1024; // UDF_ERROR_TEXT_SIZE

  final Thread owner = Thread.currentThread();
  private final Wire arguments = new Wire(true, MESSAGE_ROOM);
  private final Wire answer = new Wire(true, MESSAGE_ROOM);
  private final long handle;
  private ByteBuffer attached;

  Call(Signature signature, int argumentCount) {
    Library.load();
    handle = create();
    if (handle == 0) throw new OutOfMemoryError("no native memory for " + signature.text);
    attach();
    receive(open(handle, signature.index, argumentCount));
  }

  /** Where the next operation's arguments go. */
  public Wire begin() {
    return arguments.clear();
  }

  public Wire arguments() {
    return arguments;
  }

  /** Runs a scalar function, and gives its result. */
  public Wire apply() {
    return run(APPLY);
  }

  /** Starts a table function, whose rows {@link #nextRow} then gives. */
  public void process() {
    run(PROCESS);
  }

  /** The same for the rows that it gives at the end of a task. */
  public void finish() {
    run(FINISH);
  }

  /** The next row's columns, all of which must be read; or null at the end. */
  public Wire nextRow() {
    byte marker = answer.getByte();
    while (marker == MORE_FOLLOW) marker = run(MORE).getByte();
    return marker == ROW_FOLLOWS ? answer : null;
  }

  Wire fold() {
    return run(FOLD);
  }

  Wire terminate() {
    return run(TERMINATE);
  }

  private Wire run(int operation) {
    if (arguments.buffer() != attached) attach();
    return receive(run(handle, operation, arguments.size()));
  }

  private Wire receive(int size) {
    ByteBuffer bytes = answer.clear().buffer();
    if (size < 0) {
      byte[] message = new byte[-size];
      bytes.get(message);
      throw new IllegalArgumentException(new String(message, UTF_8));
    }
    if (size > bytes.capacity()) {
      bytes = answer.reserve(size);
      attach();
      fetch(handle);
    }
    bytes.limit(size);
    return answer;
  }

  private void attach() {
    attached = arguments.buffer();
    attach(handle, attached, answer.buffer());
  }

  /** Long loops in the native code ask this. */
  private static boolean isCancelled() {
    return Thread.currentThread().isInterrupted() || (Engine.IS_SPARK && Session.isCancelled());
  }

  // No engine says when it has done with a function, and Java 8 has no Cleaner.
  @Override
  protected void finalize() {
    if (handle != 0) destroy(handle);
  }

  private static native long create();

  private static native void destroy(long handle);

  // These are not static, so that the Call cannot be finalised while they run.
  private native void attach(long handle, ByteBuffer arguments, ByteBuffer answer);

  private native int open(long handle, int function, int argumentCount);

  private native int run(long handle, int operation, int size);

  private native int fetch(long handle);
}
