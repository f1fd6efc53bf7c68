package udfc.runtime;

import java.io.Serializable;

/** A place in a query that calls one signature with one number of arguments. */
public final class Site implements Serializable {
  private static final long serialVersionUID = 1;

  public final int index;
  public final int argumentCount;
  private transient Call call;

  Site(Signature signature, int argumentCount) {
    this(signature.index, argumentCount);
  }

  public Site(int index, int argumentCount) {
    this.index = index;
    this.argumentCount = argumentCount;
  }

  public Signature signature() {
    return Description.signature(index);
  }

  /**
   * Threads that share a plan each get a bridge of their own, and so share no native memory. But
   * state between rows must follow its rows, which HiveServer2 fetches on one thread after another.
   * A function with such state has one bridge, and its caller must hold a lock while using it.
   */
  public Call call() {
    Call current = call;
    if (current == null || (current.owner != Thread.currentThread() && !signature().keepsState)) {
      call = current = new Call(signature(), argumentCount);
    }
    return current;
  }

  /** The same call, with its state at the start. */
  public Site afresh() {
    return new Site(index, argumentCount);
  }
}
