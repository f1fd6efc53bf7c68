package udfc.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The signatures that share a name. */
public final class Function {
  /** In the order of udf_function_kind. */
  public enum Form { SCALAR, AGGREGATE, TABLE }

  public final String name;
  public final Form form;
  public final String help;
  public final List<Signature> signatures = new ArrayList<>();

  Function(Description.Reader in) {
    name = in.text();
    form = Form.values()[in.number()];
    help = in.text();
    for (int left = in.number(); left > 0; left--) signatures.add(new Signature(in));
  }

  public boolean keepsState() {
    return signatures.stream().anyMatch(each -> each.keepsState);
  }

  public boolean dependsOnOrder() {
    return signatures.stream().anyMatch(each -> each.keepsState || each.ordered);
  }

  /**
   * Chooses the overload that the arguments fit best.
   *
   * @throws IllegalArgumentException with the signatures, if none fits
   */
  public Site choose(List<Type> arguments) {
    Signature best = null;
    int least = Type.NEVER;
    int fitting = 0;
    for (Signature each : signatures) {
      int cost = each.costOf(arguments);
      if (cost < Type.NEVER) fitting++;
      if (cost < least || (cost == least && best != null && best.variadic && !each.variadic)) {
        best = each;
        least = cost;
      }
    }
    if (best == null) throw refusal(arguments, "cannot take", "");
    if (fitting > 1 && least != Type.EXACT && arguments.stream().anyMatch(Type::isUntyped)) {
      throw refusal(arguments, "has several signatures for", ", so give the fields types");
    }
    return new Site(best, arguments.size());
  }

  private IllegalArgumentException refusal(List<Type> arguments, String problem, String advice) {
    String given = arguments.stream().map(Type::toString).collect(Collectors.joining(", "));
    StringBuilder message = new StringBuilder(name + " " + problem + " (" + given + ")" + advice);
    message.append(". It is declared as:");
    for (Signature each : signatures) message.append("\n  ").append(each.text);
    return new IllegalArgumentException(message.toString());
  }
}
