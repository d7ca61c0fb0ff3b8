import type { Transcript } from "./transcript.js";

/** Gives words until it ends. `finish` asks it to end, and after `stop` it must give no more. */
export type Source = (stop: AbortSignal, finish: AbortSignal) => Promise<void>;

/** Lets one source at a time write the transcript, and shows on its button that it is running. */
export class Sources {
  readonly #transcript: Transcript;
  #running: { button: HTMLElement; stop: AbortController; finish: AbortController } | undefined;

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
  }

  /** Start the button's source, or ask it to finish if it is running. */
  async toggle(button: HTMLElement, source: Source): Promise<void> {
    if (this.#running?.button === button) {
      this.#running.finish.abort();
      return;
    }
    this.stop();
    this.#transcript.clear();
    const [stop, finish] = [new AbortController(), new AbortController()];
    this.#running = { button, stop, finish };
    button.setAttribute("aria-pressed", "true");
    try {
      await source(stop.signal, finish.signal);
    } finally {
      if (!stop.signal.aborted) {
        this.stop();
      }
    }
  }

  /** End the running source at once, and keep what it has said. */
  stop(): void {
    if (this.#running) {
      this.#running.stop.abort();
      this.#running.button.setAttribute("aria-pressed", "false");
      this.#running = undefined;
      this.#transcript.end();
    }
  }
}
