import type { Transcript } from "./transcript.js";

const WORD_MS = 220;
const PAUSE_MS = 700;
const SHORTEST_WORDS = 12;

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Give the meeting's longer utterances as a recogniser would, one growing hypothesis at a time. */
export async function replay(
  utterances: readonly string[][],
  transcript: Transcript,
  stop: AbortSignal,
): Promise<void> {
  for (const words of utterances.filter(({ length }) => length >= SHORTEST_WORDS)) {
    for (let count = 1; count <= words.length; count++) {
      if (stop.aborted) {
        return;
      }
      transcript.hear(words.slice(0, count).join(" "));
      await pause(WORD_MS);
    }
    if (!stop.aborted) {
      transcript.end();
      await pause(PAUSE_MS);
    }
  }
}
