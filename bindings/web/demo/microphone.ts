/** The browser's own speech recogniser. */

import type { Transcript } from "./transcript.js";

/** The part of `SpeechRecognition` that is used here. */
interface Recogniser extends EventTarget {
  lang: string;
  continuous: boolean;
  interimResults: boolean;
  start(): void;
  stop(): void;
  abort(): void;
}

const browser = globalThis as Partial<
  Record<"SpeechRecognition" | "webkitSpeechRecognition", new () => Recogniser>
>;
const Recognition = browser.SpeechRecognition ?? browser.webkitSpeechRecognition;

const TROUBLES: Partial<Record<string, string>> = {
  "audio-capture": "No microphone was found.",
  network: "The browser's recogniser could not reach its service.",
  "no-speech": "No speech was heard.",
  "not-allowed": "This page is not allowed to use the microphone.",
};

/** Listen until the recogniser ends. It gives its last result after `finish`, but not after `stop`. */
export async function listen(
  transcript: Transcript,
  stop: AbortSignal,
  finish: AbortSignal,
): Promise<void> {
  if (!Recognition) {
    throw new Error("This browser has no speech recogniser. You can type, or replay the meeting.");
  }
  const recogniser = new Recognition();
  recogniser.lang = navigator.language.startsWith("en") ? navigator.language : "en-US";
  recogniser.continuous = recogniser.interimResults = true;

  let finals = 0;
  const hear = (event: Event) => {
    const open = [];
    for (const result of Array.from((event as SpeechRecognitionEvent).results).slice(finals)) {
      open.push(result[0]?.transcript.trim());
      if (result.isFinal) {
        finals += open.length;
        transcript.hear(open.splice(0).join(" "));
        transcript.end();
      }
    }
    if (open.length > 0) {
      transcript.hear(open.join(" "));
    }
  };
  recogniser.addEventListener("result", hear, { signal: stop });
  finish.addEventListener("abort", () => recogniser.stop());

  await new Promise((resolve, reject) => {
    stop.addEventListener("abort", (event) => {
      resolve(event);
      recogniser.abort();
    });
    recogniser.addEventListener("end", resolve);
    recogniser.addEventListener("error", (event) => {
      const { error } = event as SpeechRecognitionErrorEvent;
      reject(new Error(TROUBLES[error] ?? `The browser's recogniser stopped: ${error}.`));
    });
    recogniser.start();
  });
}
