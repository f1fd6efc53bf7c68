package udfc.runtime;

import java.util.ArrayList;
import java.util.List;

/** The type of a parameter, of a result, or of an engine's argument. */
public class Type {
  // What it costs to pass one type as another. Overloads are chosen by the least total.
  public static final int EXACT = 0;
  public static final int WIDENS = 1;
  public static final int NARROWS = 1000;
  public static final int NEVER = 1000 * NARROWS;

  /** A decimal of unknown size. It takes the widest overload, and C checks each value. */
  public static final Type ANY_DECIMAL = new Type(Kind.DECIMAL, "decimal") {
    @Override
    public int costAs(Type parameter) {
      boolean decimal = parameter.kind == Kind.DECIMAL;
      return decimal ? 2 * 38 - parameter.precision - parameter.scale : super.costAs(parameter);
    }
  };

  public final Kind kind;
  public final String name;
  public final int precision;
  public final int scale;

  /** An array's element, a map's key and value, or a struct's fields. */
  public final List<Type> parts = new ArrayList<>();

  /** The name of each part of a struct. */
  public final List<String> fieldNames = new ArrayList<>();

  public Type(Kind kind, String name) {
    this(kind, name, 0, 0);
  }

  public Type(Kind kind, String name, int precision, int scale) {
    this.kind = kind;
    this.name = name;
    this.precision = precision;
    this.scale = scale;
  }

  public Type with(String fieldName, Type part) {
    fieldNames.add(fieldName);
    parts.add(part);
    return this;
  }

  /** The cost of giving a value of this type to a parameter. udf_jvm_wire.c does the converting. */
  public int costAs(Type parameter) {
    if (kind == Kind.VOID) return EXACT;
    if (kind.isNumber() && parameter.kind.isNumber()) return numberCostAs(parameter);
    if (kind == Kind.DATE && parameter.kind == Kind.TIMESTAMP) return WIDENS;
    if (kind != parameter.kind || parts.size() != parameter.parts.size()) return NEVER;
    if (kind == Kind.STRUCT && hasFieldsOutOfOrder(parameter)) return NEVER;
    return totalCost(parts, parameter.parts);
  }

  static int totalCost(List<Type> given, List<Type> parameters) {
    int total = EXACT;
    for (int i = 0; i < given.size() && total < NEVER; i++) {
      total += given.get(i).costAs(parameters.get(i));
    }
    return Math.min(total, NEVER);
  }

  private int numberCostAs(Type parameter) {
    Kind to = parameter.kind;
    if (kind == Kind.DECIMAL && to == Kind.DECIMAL) {
      int spareDigits = parameter.precision - parameter.scale - (precision - scale);
      if (scale > parameter.scale) return NEVER;
      return spareDigits < 0 ? NARROWS - spareDigits : spareDigits + parameter.scale - scale;
    }
    if (kind == to) return EXACT;
    // An exact type comes before a double, and a float last. A literal such as 1.5 is a decimal.
    boolean exact = kind.isInteger() || kind == Kind.DECIMAL;
    if (to == Kind.FLOAT) return exact ? 200 * WIDENS : NEVER;
    if (to == Kind.DOUBLE) return 100 * WIDENS;
    if (!kind.isInteger()) return NEVER;
    if (to == Kind.DECIMAL) return holdsAsDecimal(parameter) ? 10 * WIDENS : 2 * NARROWS;
    int steps = to.compareTo(kind);
    return steps > 0 ? steps * WIDENS : NARROWS - steps;
  }

  private boolean holdsAsDecimal(Type decimal) {
    int[] digits = {3, 5, 10, 19};
    return decimal.precision - decimal.scale >= digits[kind.compareTo(Kind.TINYINT)];
  }

  // Fields go by position. The same names in another order would be quietly crossed.
  private boolean hasFieldsOutOfOrder(Type parameter) {
    for (int i = 0; i < fieldNames.size(); i++) {
      for (int j = 0; j < fieldNames.size(); j++) {
        if (i != j && parameter.fieldNames.get(j).equalsIgnoreCase(fieldNames.get(i))) return true;
      }
    }
    return false;
  }

  /** Whether the engine has not said what the values are, as for a Pig field with no type. */
  public boolean isUntyped() {
    return parts.stream().anyMatch(Type::isUntyped);
  }

  @Override
  public String toString() {
    return name;
  }
}
