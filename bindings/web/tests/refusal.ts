import assert from "node:assert/strict";

import { UnfalterError } from "unfalter";

/** For `assert.throws`: the package's own error, with this in its message. */
export function refusal(message: RegExp): (error: unknown) => true {
  return (error) => {
    assert.ok(error instanceof UnfalterError, String(error));
    assert.match(error.message, message);
    return true;
  };
}
