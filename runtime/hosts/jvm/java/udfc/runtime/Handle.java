package udfc.runtime;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A call's native memory. It is released when the call is closed. No engine closes a function that
 * it has used only while planning, so each new handle also releases those whose calls have gone.
 */
final class Handle extends PhantomReference<Call> {
  private static final ReferenceQueue<Call> ABANDONED = new ReferenceQueue<>();
  private static final Set<Handle> OPEN = ConcurrentHashMap.newKeySet();

  final long address;

  Handle(Call call) {
    super(call, ABANDONED);
    for (Object old; (old = ABANDONED.poll()) != null;) ((Handle) old).release();
    address = Call.create();
    if (address == 0) throw new OutOfMemoryError("no native memory for a call");
    OPEN.add(this);
  }

  void release() {
    if (OPEN.remove(this)) Call.destroy(address);
  }
}
