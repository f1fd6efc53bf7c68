package udfc.runtime;

/**
 * A function's error, or a call that cannot be made. It is unchecked because Hive's vectorised
 * plans can turn a HiveException into NULL.
 */
public final class FunctionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public FunctionException(String message) {
    super(message);
  }

  FunctionException(String message, Throwable cause) {
    super(message, cause);
  }
}
