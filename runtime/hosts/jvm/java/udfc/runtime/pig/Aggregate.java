package udfc.runtime.pig;

import java.io.IOException;
import java.util.Arrays;
import org.apache.pig.Accumulator;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.joda.time.DateTimeZone;
import udfc.runtime.Group;
import udfc.runtime.Site;

/**
 * A udaf. Its first argument is a bag, whose tuples hold the leading arguments of each row. Any
 * others are given to every row: {@code top_k(sales.price, 3)}.
 */
public abstract class Aggregate extends Grouping implements Algebraic, Accumulator<Object> {
  private Group accumulated;

  protected Aggregate(String name) {
    super(name);
  }

  @Override
  final Object evaluate(Tuple input) throws IOException {
    return resultOf(add(Group.of(site(input)), input));
  }

  @Override
  public final void accumulate(Tuple input) throws IOException {
    try {
      accumulated = add(accumulated == null ? Group.of(site(input)) : accumulated, input);
    } catch (IllegalArgumentException e) {
      throw failure(e);
    }
  }

  @Override
  public final Object getValue() {
    try {
      return resultOf(accumulated == null ? Group.of(site(null)) : accumulated);
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public final void cleanup() {
    accumulated = null;
  }

  // Pig tells a stage nothing but the schema, so udfc writes a subclass that gives it the name.

  @Override
  public final String getInitial() {
    return getClass().getName() + "$Initial";
  }

  @Override
  public final String getIntermed() {
    return Intermediate.class.getName();
  }

  @Override
  public final String getFinal() {
    return getClass().getName() + "$Final";
  }

  // A partial result is a tuple of the site's request and the group's bytes.
  private static Tuple partial(Site site, byte[] bytes) {
    return Values.TUPLES.newTuple(
        Arrays.<Object>asList(new DataByteArray(site.request), new DataByteArray(bytes)));
  }

  /** Merges a bag of partial results. */
  private static final class Merger {
    Site site;

    Group merge(Tuple input) throws ExecException {
      Group group = null;
      for (Tuple partial : (DataBag) input.get(0)) {
        if (site == null) site = PigHost.siteOf(((DataByteArray) partial.get(0)).get());
        if (group == null) group = Group.of(site);
        group.merge(((DataByteArray) partial.get(1)).get());
      }
      return group;
    }

    void close() {
      if (site != null) site.close();
    }
  }

  /** Runs once for each row, and only writes the row down. */
  public abstract static class Initial extends Grouping {
    protected Initial(String name) {
      super(name);
    }

    @Override
    final Object evaluate(Tuple input) throws IOException {
      Site site = site(input);
      return partial(site, add(Group.of(site), input).bytes());
    }

    @Override
    public final java.lang.reflect.Type getReturnType() {
      return Tuple.class;
    }
  }

  /** The combiner. */
  public static final class Intermediate extends EvalFunc<Tuple> {
    private final Merger merger = new Merger();

    @Override
    public Tuple exec(Tuple input) throws IOException {
      try {
        byte[] bytes = merger.merge(input).partial();
        return partial(merger.site, bytes);
      } catch (IllegalArgumentException e) {
        throw failure(e);
      }
    }

    @Override
    public void finish() {
      merger.close();
    }
  }

  /** The reducer. */
  public abstract static class Final extends Grouping {
    private final Merger merger = new Merger();

    protected Final(String name) {
      super(name);
    }

    @Override
    final Object evaluate(Tuple input) throws IOException {
      Group group = merger.merge(input);
      return Values.read(group.result(), merger.site.signature().result, DateTimeZone.getDefault());
    }

    @Override
    public final void finish() {
      merger.close();
    }

    /** Pig takes this stage's type from here, and not from its schema. */
    @Override
    public final java.lang.reflect.Type getReturnType() {
      // With no schema yet, EvalFunc's constructor is comparing this with the aggregate's own.
      if (getInputSchema() == null) return super.getReturnType();
      return Schemas.classOf(outputSchema(getInputSchema()).getFields().get(0).type);
    }
  }
}
