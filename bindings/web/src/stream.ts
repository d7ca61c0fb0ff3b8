/// <reference lib="esnext.disposable" preserve="true" />

import type { Handle } from "./handle.js";
import { encodedSpeech, type Ending, isFinal, type Speech } from "./requests.js";
import { type Result, Unpacker } from "./result.js";

/** Takes a recogniser's results and gives the clean text so far. Bad input changes nothing. */
export class Stream implements Disposable {
  readonly #handle: Handle;
  readonly #unpacker = new Unpacker();

  /** Get one from `Cleaner.stream`. */
  constructor(handle: Handle) {
    this.#handle = handle;
  }

  /** Take the recogniser's whole current hypothesis, which may revise the last one. */
  update(hypothesis: Speech, ending: Ending = {}): Result {
    return this.#hear("stream_update", hypothesis, ending);
  }

  /** Take only the words that are new. */
  append(words: Speech, ending: Ending = {}): Result {
    return this.#hear("stream_append", words, ending);
  }

  /** Stop waiting, as in a pause: the waiting words become tentative. */
  flush(): Result {
    return this.#unpacker.unpack(this.#handle.ask((core, self) => core.stream_flush(self)));
  }

  /**
   * Hand over the words that have settled since the last call, and free them.
   *
   * Later results leave those words out, and no rewrite reopens them. `update` still takes the
   * whole hypothesis. The texts of a segment's handovers, joined, are its clean text.
   */
  takeCommitted(): Result {
    const reply = this.#handle.ask((core, self) => core.stream_take_committed(self));
    return new Unpacker().unpack(reply);
  }

  /** Drop the current segment. */
  reset(): void {
    this.#handle.ask((core, self) => core.stream_reset(self));
  }

  /** Free the stream now. Its results can still be read. */
  close(): void {
    this.#handle.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #hear(call: "stream_update" | "stream_append", speech: Speech, ending: Ending): Result {
    const [{ bytes, isTimed }, final] = [encodedSpeech(speech), isFinal(ending)];
    const reply = this.#handle.ask((core, self) => core[call](self, isTimed, final), bytes);
    return this.#unpacker.unpack(reply);
  }
}
