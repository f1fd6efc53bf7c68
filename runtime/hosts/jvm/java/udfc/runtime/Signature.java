package udfc.runtime;

import java.util.ArrayList;
import java.util.List;

/** One overload of a function: what a udf_function tells a planner. */
public final class Signature {
  /** Its place in the module's table. */
  public final int index;

  public final String text;

  /** False also for one that keeps state between rows. */
  public final boolean deterministic;

  public final boolean keepsState;
  public final boolean ordered;
  public final boolean hasFinish;
  public final int requiredCount;
  public final boolean variadic;

  /** A variadic parameter is described by its element. */
  public final List<Type> parameters = new ArrayList<>();

  private final List<Boolean> nullable = new ArrayList<>();

  /** For a table function, a struct of its columns. */
  public final Type result;

  Signature(Description.Reader in) {
    index = in.number();
    text = in.text();
    deterministic = in.flag();
    keepsState = in.flag();
    ordered = in.flag();
    requiredCount = in.number();
    variadic = in.flag();
    for (int left = in.number(); left > 0; left--) {
      parameters.add(in.type());
      nullable.add(in.flag());
    }
    hasFinish = in.flag();
    result = in.type();
  }

  /** The type that an argument is converted to. */
  public Type parameter(int argument) {
    return parameters.get(Math.min(argument, parameters.size() - 1));
  }

  /** False if a null given as this argument skips the call. */
  public boolean isNullable(int argument) {
    return nullable.get(Math.min(argument, nullable.size() - 1));
  }

  int costOf(List<Type> arguments) {
    int count = arguments.size();
    if (count < requiredCount || (count > parameters.size() && !variadic)) return Type.NEVER;
    List<Type> wanted = new ArrayList<>();
    while (wanted.size() < count) wanted.add(parameter(wanted.size()));
    return Type.totalCost(arguments, wanted);
  }
}
