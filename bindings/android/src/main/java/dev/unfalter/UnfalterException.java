package dev.unfalter;

/** Bad input, described in one line that names the cause and what to do. */
public final class UnfalterException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UnfalterException(String message) {
    super(message);
  }

  UnfalterException(String message, Throwable cause) {
    super(message, cause);
  }
}
