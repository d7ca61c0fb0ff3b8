import { Passage, Reader } from "./packed.js";
import type { Word, WordJSON } from "./word.js";

/** The current segment at one moment. It is frozen, and holds no WebAssembly memory. */
export interface Result {
  /** What to show now. Waiting and removed words are not in it. */
  readonly text: string;
  /** The start of `text` that is settled. */
  readonly committed: string;
  /** Whether the segment has ended. */
  readonly final: boolean;
  /** If this hypothesis rewrote words so as to reopen committed ones: the first one's index. */
  readonly reopenedFrom: number | null;
  /** Every word heard, removed and waiting ones included. It is built when it is first read. */
  readonly words: readonly Word[];
  /** The result as `unfalter clean --json` writes it. */
  toJSON(): ResultJSON;
}

export interface ResultJSON {
  text: string;
  committed: string;
  final: boolean;
  words: WordJSON[];
  reopened_from?: number;
}

class Unpacked implements Result {
  readonly text: string;
  readonly committed: string;
  readonly final: boolean;
  readonly reopenedFrom: number | null;
  readonly #open: Passage;
  #words: readonly Word[] | undefined;

  constructor(settled: Passage, open: Passage, final: boolean, reopenedFrom: number | null) {
    this.text = open.textSoFar;
    this.committed = settled.textSoFar;
    this.final = final;
    this.reopenedFrom = reopenedFrom;
    this.#open = open;
    Object.freeze(this);
  }

  get words(): readonly Word[] {
    return (this.#words ??= Object.freeze(this.#open.wordsSoFar()));
  }

  toJSON(): ResultJSON {
    const { text, committed, final, reopenedFrom } = this;
    const plain = { text, committed, final, words: this.words.map((word) => word.toJSON()) };
    return reopenedFrom === null ? plain : { ...plain, reopened_from: reopenedFrom };
  }
}

/** The other end of one of the core's packers, which sends each full block only once. */
export class Unpacker {
  #blocks: Passage | null = null;

  unpack(bytes: Uint8Array): Result {
    const reader = new Reader(bytes);
    const [final, reopenedFrom] = [reader.byte() === 1, reader.integer()];
    const kept = reader.integer();
    while (this.#blocks && this.#blocks.depth > kept) {
      this.#blocks = this.#blocks.previous;
    }
    for (let left = reader.integer(); left > 0; left--) {
      this.#blocks = new Passage(this.#blocks, reader);
    }
    const settled = new Passage(this.#blocks, reader);
    const open = new Passage(settled, reader);
    return new Unpacked(settled, open, final, reopenedFrom < 0 ? null : reopenedFrom);
  }
}
