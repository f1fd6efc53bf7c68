import java.io.IOException;
import org.apache.pig.EvalFunc;
import org.apache.pig.builtin.Nondeterministic;
import org.apache.pig.data.Tuple;

/** The same as {@link HivePeers.Running}, for Pig. */
@Nondeterministic
public final class PigRunning extends EvalFunc<Long> {
  private long sum;

  @Override
  public Long exec(Tuple input) throws IOException {
    return sum += (Integer) input.get(0);
  }
}
