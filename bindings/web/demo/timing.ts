/** The measurement that the page and `make web-bench` share. */

import type { Stream } from "unfalter";

/** The words, over and over. */
export function* endlessly(words: readonly string[]): Generator<string, never> {
  for (;;) {
    yield* words;
  }
}

/** The mean microseconds for each of the next few words, to append it and to read the text. */
export function timeWords(stream: Stream, words: Iterator<string, never>, count: number): number {
  const start = performance.now();
  for (let left = count; left > 0; left--) {
    // Reading a character makes the engine join the whole text, as showing it would.
    stream.append(words.next().value).text.charCodeAt(0);
  }
  return (1000 * (performance.now() - start)) / count;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}
