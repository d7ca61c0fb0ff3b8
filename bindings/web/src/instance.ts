/** The core in WebAssembly. Each loaded model has an instance, and so a memory, of its own. */

import { WASM } from "./bundled.js";
import { reason, UnfalterError } from "./error.js";
import { read } from "./files.js";

/** The functions in `crate/`. Those that can fail give 0 when they do. */
export interface Exports {
  memory: WebAssembly.Memory;
  mailbox_reserve(size: number): number;
  mailbox_start(): number;
  mailbox_size(): number;
  cleaner_load(): number;
  cleaner_with(cleaner: number): number;
  cleaner_clean(cleaner: number, isTimed: boolean): number;
  cleaner_free(cleaner: number): undefined;
  stream_new(cleaner: number): number;
  stream_update(stream: number, isTimed: boolean, isFinal: boolean): number;
  stream_append(stream: number, isTimed: boolean, isFinal: boolean): number;
  stream_flush(stream: number): number;
  stream_take_committed(stream: number): undefined;
  stream_reset(stream: number): undefined;
  stream_free(stream: number): undefined;
}

/** Without `ignoreBOM`, a text would lose its leading U+FEFF. */
export const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiling from bytes works whatever content type a server gives the file. */
async function compile(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await read(WASM, WASM.href));
}

export class Instance {
  readonly #exports: Exports;
  #fault: UnfalterError | undefined;

  private constructor(exports: Exports) {
    this.#exports = exports;
  }

  static async start(): Promise<Instance> {
    try {
      const { exports } = await WebAssembly.instantiate(await (compiled ??= compile()));
      return new Instance(exports as unknown as Exports);
    } catch (cause) {
      // The network may be back for the next try.
      compiled = undefined;
      if (cause instanceof UnfalterError) {
        throw cause;
      }
      const need = "it needs WebAssembly SIMD, and a content policy that allows WebAssembly";
      throw new UnfalterError(`cannot start unfalter.wasm: ${reason(cause)}; ${need}`, { cause });
    }
  }

  /** Run one of the exports on this input, and give what it returns or throw its error. */
  call<T>(run: (exports: Exports) => T, ...input: Uint8Array[]): T {
    const size = input.reduce((sum, part) => sum + part.length, 0);
    let at = size < 2 ** 31 ? this.#enter((exports) => exports.mailbox_reserve(size)) >>> 0 : 0;
    if (at === 0) {
      throw new UnfalterError(`there is no memory for an input of ${size} bytes; give less`);
    }
    for (const part of input) {
      new Uint8Array(this.#exports.memory.buffer).set(part, at);
      at += part.length;
    }
    const outcome = this.#enter(run);
    if (outcome === 0) {
      throw new UnfalterError(decoder.decode(this.reply()));
    }
    return outcome;
  }

  /** A copy of the last call's reply. */
  reply(): Uint8Array {
    const exports = this.#exports;
    const start = exports.mailbox_start() >>> 0;
    return new Uint8Array(exports.memory.buffer, start, exports.mailbox_size()).slice();
  }

  /** Run an export that frees something, unless the memory can no longer be trusted. */
  free(run: (exports: Exports) => undefined): void {
    if (!this.#fault) {
      this.#enter(run);
    }
  }

  /** A trap leaves the core's values half changed, so nothing may run after one. */
  #enter<T>(run: (exports: Exports) => T): T {
    if (!this.#fault) {
      try {
        return run(this.#exports);
      } catch (cause) {
        const message = "unfalter ran out of memory or has a fault; load the model again";
        this.#fault = new UnfalterError(message, { cause });
      }
    }
    throw this.#fault;
  }
}
