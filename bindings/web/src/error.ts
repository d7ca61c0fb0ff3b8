/** The package's one error. Its message is a line that names the cause and what to do. */
export class UnfalterError extends Error {
  override readonly name = "UnfalterError";
}

/** The error for a value of the wrong type. */
export function unexpected(wanted: string, value: unknown): UnfalterError {
  return new UnfalterError(`expected ${wanted}, not ${describe(value)}`);
}

function describe(value: unknown): string {
  if (value === null || value === undefined || typeof value === "number") {
    return String(value);
  }
  if (typeof value === "object") {
    return Array.isArray(value) ? "an array" : "an object";
  }
  return `a ${typeof value}`;
}

/** The message of whatever was thrown. */
export function reason(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}
