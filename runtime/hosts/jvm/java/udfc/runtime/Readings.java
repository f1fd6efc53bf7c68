package udfc.runtime;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;

/** The ways to read a list of an engine's types, where some of them leave a choice. */
final class Readings {
  private static final int LIMIT = 256;

  private Readings() {}

  /** Starts with the first reading of every type, and ends with the last of every one. */
  static List<List<Type>> of(List<Type> types, Function function) {
    List<List<Type>> choices =
        types.stream().map(type -> type.readings(function)).collect(toList());
    long count = 1;
    for (List<Type> choice : choices) count = Math.min(count * choice.size(), LIMIT);
    List<List<Type>> all = new ArrayList<>();
    for (int number = 0; number < count - 1; number++) {
      List<Type> chosen = new ArrayList<>();
      int digits = number;
      for (List<Type> choice : choices) {
        chosen.add(choice.get(digits % choice.size()));
        digits /= choice.size();
      }
      all.add(chosen);
    }
    all.add(choices.stream().map(choice -> choice.get(choice.size() - 1)).collect(toList()));
    return all;
  }
}
