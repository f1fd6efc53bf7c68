package udfc.runtime;

import java.io.Serializable;
import java.time.ZoneId;

/** A place in a query that calls a function. It travels as its request, and binds on arrival. */
public final class Site implements Serializable {
  private static final long serialVersionUID = 1;

  public final byte[] request;

  /** Null where timestamps are wall clocks. */
  public final ZoneId zone;

  final Host host;
  private transient volatile Signature signature;
  private transient Call call;

  public Site(byte[] request, Host host, ZoneId zone) {
    this.request = request;
    this.host = host;
    this.zone = zone;
  }

  public Signature signature() {
    if (signature == null) signature = Call.plan(request, host);
    return signature;
  }

  public int argumentCount() {
    return signature().parameters.size();
  }

  /**
   * Threads that share a plan each get a bridge of their own, and so share no native memory. But
   * state between rows must follow its rows, which HiveServer2 fetches on one thread after another.
   * A function with such state has one bridge, and its caller must hold a lock while using it.
   */
  public Call call() {
    Call current = call;
    boolean serves = current != null && current.isOpen()
        && (current.isOnItsOwnThread() || signature().keepsState);
    if (!serves) call = current = Call.open(request, host, zone);
    return current;
  }

  /** The same call, with its state at the start. */
  public Site afresh() {
    Site copy = new Site(request, host, zone);
    copy.signature = signature;
    return copy;
  }

  /** Releases the native memory, state and all. A later call starts afresh. */
  public void close() {
    if (call != null) call.close();
    call = null;
  }
}
