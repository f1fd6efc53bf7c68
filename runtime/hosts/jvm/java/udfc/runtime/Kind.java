package udfc.runtime;

/** The kinds of value, in the order of udf_kind, and one for an engine's types that have none. */
public enum Kind {
  VOID, BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, DECIMAL, DATE, TIMESTAMP, STRING,
  BINARY, ARRAY, MAP, STRUCT, OTHER;

  public boolean isInteger() {
    return compareTo(TINYINT) >= 0 && compareTo(BIGINT) <= 0;
  }

  public boolean isNumber() {
    return compareTo(TINYINT) >= 0 && compareTo(DECIMAL) <= 0;
  }
}
