package udfc.runtime;

import java.util.ArrayList;
import java.util.List;

/** The function that the bind step chose for one call, as udf_jvm_plan.c describes it. */
public final class Signature {
  public final String text;

  /** False also for one that keeps state between rows. */
  public final boolean deterministic;

  public final boolean keepsState;
  public final boolean ordered;
  public final boolean hasFinish;

  /** Whether {@link Call#applyToNumbers} may be used. */
  public final boolean fitsRegisters;

  /** For a table function, a struct of its columns. */
  public final Type result;

  /** The type that each argument is converted to. */
  public final List<Type> parameters = new ArrayList<>();

  /** Whether any of those holds a date or a timestamp. */
  public final boolean takesTimes;

  private final List<Boolean> nullable = new ArrayList<>();

  Signature(Wire in) {
    text = text(in);
    deterministic = number(in) != 0;
    keepsState = number(in) != 0;
    ordered = number(in) != 0;
    hasFinish = number(in) != 0;
    fitsRegisters = number(in) != 0;
    result = type(in);
    for (int left = number(in); left > 0; left--) {
      nullable.add(number(in) != 0);
      parameters.add(type(in));
    }
    takesTimes = parameters.stream().anyMatch(
        each -> each.holds(part -> part.kind == Kind.DATE || part.kind == Kind.TIMESTAMP));
  }

  /** False if a null given as this argument skips the call. */
  public boolean isNullable(int argument) {
    return nullable.get(argument);
  }

  private static int number(Wire in) {
    return in.isPresent() ? in.getInt() : 0;
  }

  private static String text(Wire in) {
    return in.isPresent() ? in.getString() : null;
  }

  private static Type type(Wire in) {
    Type type = new Type(Kind.values()[number(in)], text(in), number(in), number(in));
    type.givenCount = number(in);
    for (int left = number(in); left > 0; left--) {
      String name = text(in);
      type.sources.add(number(in));
      type.with(name, type(in));
    }
    return type;
  }
}
