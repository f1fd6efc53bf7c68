package udfc.runtime;

/** What an engine says of an argument while it plans. */
public final class Argument {
  public final Type type;
  final String name;
  final String constant;

  public Argument(Type type) {
    this(type, null, null);
  }

  /** The name is a column's, and the constant a string's value. Either may be null. */
  public Argument(Type type, String name, String constant) {
    this.type = type;
    this.name = name;
    this.constant = constant;
  }
}
