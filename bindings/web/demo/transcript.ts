import type { Cleaner, Stream } from "unfalter";

import type { Panes } from "./panes.js";

/** After this long with no new words, the waiting ones are shown. */
const FLUSH_MS = 1200;

/** What has been heard, kept so that another cleaner can go over it again. */
export class Transcript {
  readonly #panes: Panes;
  #stream: Stream;
  #ended: string[] = [];
  #hypothesis = "";
  #flush: ReturnType<typeof setTimeout> | undefined;

  constructor(panes: Panes, cleaner: Cleaner) {
    this.#panes = panes;
    this.#stream = cleaner.stream();
  }

  /** Take the whole hypothesis of the current segment. */
  hear(hypothesis: string): void {
    this.#panes.show(this.#stream.update(hypothesis));
    this.#hypothesis = hypothesis;
    clearTimeout(this.#flush);
    this.#flush = setTimeout(() => this.#panes.show(this.#stream.flush()), FLUSH_MS);
  }

  /** End the current segment, if it has any words. */
  end(): void {
    if (this.#hypothesis.trim() !== "") {
      clearTimeout(this.#flush);
      this.#panes.show(this.#stream.append("", { final: true }));
      this.#ended.push(this.#hypothesis);
      this.#hypothesis = "";
    }
  }

  clear(): void {
    clearTimeout(this.#flush);
    this.#stream.reset();
    this.#panes.clear();
    [this.#ended, this.#hypothesis] = [[], ""];
  }

  cleanWith(cleaner: Cleaner): void {
    const [ended, hypothesis] = [this.#ended, this.#hypothesis];
    this.clear();
    this.#stream.close();
    this.#stream = cleaner.stream();
    for (const segment of ended) {
      this.hear(segment);
      this.end();
    }
    this.hear(hypothesis);
  }
}
