import { mock } from "node:test";

import { Cleaner, type LoadOptions } from "unfalter";

/** A cleaner, and the WebAssembly memory that it lives in, which the package keeps private. */
export async function loadWatched(options: LoadOptions = {}) {
  const spy = mock.method(WebAssembly, "instantiate");
  const cleaner = await Cleaner.load(options);
  const instance = (await spy.mock.calls[0]?.result) as WebAssembly.Instance;
  spy.mock.resetCalls();
  mock.reset();
  return { cleaner, memory: instance.exports.memory as WebAssembly.Memory };
}
