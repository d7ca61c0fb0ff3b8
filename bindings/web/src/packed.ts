/** Reading the bytes that core/src/packed.rs writes. That file gives their layout. */

import { decoder } from "./instance.js";
import { frozenWord, GUARDS, LABELS, RULES, STATES, type Word } from "./word.js";

export class Reader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  byte(): number {
    return this.#view.getUint8(this.#pass(1));
  }

  integer(): number {
    return this.#view.getInt32(this.#pass(4), true);
  }

  /** Bytes that follow their own count. */
  span(): Uint8Array {
    const start = this.#pass(this.integer());
    return this.#bytes.subarray(start, this.#at);
  }

  text(): string {
    return decoder.decode(this.span());
  }

  words(count: number): readonly Word[] {
    return Object.freeze(Array.from({ length: count }, () => this.#word()));
  }

  #word(): Word {
    return frozenWord({
      text: this.text(),
      state: STATES[this.byte() as 0 | 1 | 2],
      removed: this.byte() === 1,
      label: LABELS[this.byte()] ?? null,
      guard: GUARDS[this.byte()] ?? null,
      rule: RULES[this.byte()] ?? null,
      confidence: this.#confidence(),
      start: this.#time(),
      end: this.#time(),
      parts: this.words(this.byte()),
    });
  }

  #confidence(): number | null {
    const thousandths = this.#view.getInt16(this.#pass(2), true);
    return thousandths < 0 ? null : thousandths / 1000;
  }

  #time(): number | null {
    const seconds = this.#view.getFloat64(this.#pass(8), true);
    return Number.isNaN(seconds) ? null : seconds;
  }

  /** Move past a value, and say where it starts. */
  #pass(size: number): number {
    this.#at += size;
    return this.#at - size;
  }
}

/** Consecutive words, after those of the passage before. A stream's results share passages. */
export class Passage {
  readonly previous: Passage | null;
  /** How many passages there are, up to and with this one. */
  readonly depth: number;
  /** The clean text of all of those. Engines join long strings without copying them. */
  readonly textSoFar: string;
  readonly #count: number;
  #words: Uint8Array | readonly Word[];

  constructor(previous: Passage | null, reader: Reader) {
    this.previous = previous;
    this.depth = (previous?.depth ?? 0) + 1;
    this.textSoFar = (previous?.textSoFar ?? "") + reader.text();
    this.#count = reader.integer();
    this.#words = reader.span();
  }

  /** The words up to this passage's last. Each is decoded once, when it is first asked for. */
  wordsSoFar(): Word[] {
    const passages = [this.#ownWords()];
    for (let earlier = this.previous; earlier; earlier = earlier.previous) {
      passages.push(earlier.#ownWords());
    }
    return passages.reverse().flat();
  }

  #ownWords(): readonly Word[] {
    if (this.#words instanceof Uint8Array) {
      this.#words = new Reader(this.#words).words(this.#count);
    }
    return this.#words;
  }
}
