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

  /** The calling thread's own bridge, so that threads which share a plan share no native memory. */
  public Call call() {
    Call current = call;
    if (current == null || current.owner != Thread.currentThread()) {
      call = current = new Call(signature(), argumentCount);
    }
    return current;
  }
}
