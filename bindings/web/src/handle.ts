/** The lifetime of a cleaner or a stream in the core's memory. */

import { UnfalterError } from "./error.js";
import type { Exports, Instance } from "./instance.js";

type Kind = "cleaner" | "stream";

interface Address {
  kind: Kind;
  instance: Instance;
  pointer: number;
}

function free({ kind, instance, pointer }: Address): void {
  instance.free((exports) => exports[`${kind}_free`](pointer));
}

const unclosed = new FinalizationRegistry(free);

export class Handle {
  readonly #kind: Kind;
  /** Dropped on closing, so that an instance is collected once all that is in it is closed. */
  #address: Address | undefined;

  constructor(kind: Kind, instance: Instance, pointer: number) {
    this.#kind = kind;
    this.#address = { kind, instance, pointer };
    unclosed.register(this, this.#address, this);
  }

  /** Run an export that makes another object in the same instance. */
  make(
    kind: Kind,
    run: (exports: Exports, self: number) => number,
    ...input: Uint8Array[]
  ): Handle {
    const { instance, pointer } = this.#open();
    const made = instance.call((exports) => run(exports, pointer), ...input);
    return new Handle(kind, instance, made);
  }

  /** Run an export on this object, and give its reply. */
  ask(run: (exports: Exports, self: number) => unknown, ...input: Uint8Array[]): Uint8Array {
    const { instance, pointer } = this.#open();
    instance.call((exports) => run(exports, pointer), ...input);
    return instance.reply();
  }

  close(): void {
    const address = this.#address;
    if (address) {
      this.#address = undefined;
      unclosed.unregister(this);
      free(address);
    }
  }

  #open(): Address {
    if (!this.#address) {
      throw new UnfalterError(`this ${this.#kind} is closed; make another`);
    }
    return this.#address;
  }
}
