import type { Cleaner } from "unfalter";

import { pause } from "./replay.js";
import { endlessly, median, timeWords } from "./timing.js";

// A browser's clock is too coarse to time one word.
const BATCH_WORDS = 50;
const BATCHES = 40;

/** The median microseconds for a word. It lets the page draw between batches. */
export async function benchmark(
  cleaner: Cleaner,
  meeting: readonly string[],
  showProgress: (share: number) => void,
): Promise<number> {
  const [stream, words] = [cleaner.stream(), endlessly(meeting)];
  const times = [];
  try {
    while (times.length < BATCHES) {
      showProgress(times.length / BATCHES);
      await pause(0);
      times.push(timeWords(stream, words, BATCH_WORDS));
    }
  } finally {
    stream.close();
  }
  return median(times);
}
