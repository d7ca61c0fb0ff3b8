/** bench.js [MODEL]: print the median time for a word, early and late in one long stream. */

import { cpus } from "node:os";

import { endlessly, median, timeWords } from "../demo/timing.js";
import { loadWatched } from "../tests/memory.js";
import { MEETING } from "../tests/repository.js";

const WORDS = 10_000;
const SAMPLE_WORDS = 1000;
const WARM_UP_WORDS = 3000;

const model = process.argv[2] ?? "default";
const { cleaner, memory } = await loadWatched({ model });
const stream = cleaner.stream();

// The engine compiles hot code a second time, which would otherwise slow the early words.
timeWords(stream, endlessly(MEETING), WARM_UP_WORDS);
stream.reset();

const words = endlessly(MEETING);
const times = Array.from({ length: WORDS }, () => timeWords(stream, words, 1));
const figure = (sample: number[]) => Number(median(sample).toFixed(1));
const figures = {
  model,
  words: WORDS,
  median_us: figure(times),
  early_us: figure(times.slice(0, SAMPLE_WORDS)),
  late_us: figure(times.slice(-SAMPLE_WORDS)),
  memory_bytes: memory.buffer.byteLength,
  node: process.version,
  cpu: cpus()[0]?.model,
};
console.log(JSON.stringify(figures, null, 2));
