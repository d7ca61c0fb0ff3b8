/** A scripted stand-in for the browser's speech recogniser. */

import type { Page } from "playwright-core";

declare global {
  var standIn: (EventTarget & { calls: string[] }) | undefined;
}

/** This runs in the page, before its own scripts. */
export function installStandIn(): void {
  class StandIn extends EventTarget {
    calls: string[] = [];
    start() {
      globalThis.standIn = this;
    }
    stop() {
      this.calls.push("stop");
    }
    abort() {
      this.calls.push("abort");
    }
  }
  Object.assign(globalThis, { SpeechRecognition: StandIn });
}

export async function emit(page: Page, type: string, fields: object = {}): Promise<void> {
  await page.evaluate(
    ({ type, fields }) => standIn?.dispatchEvent(Object.assign(new Event(type), fields)),
    { type, fields },
  );
}

/** As in a browser, each event has all of the session's results, the final ones first. */
export function recognise(page: Page, finals: string[], interims: string[] = []): Promise<void> {
  const results = [...finals, ...interims].map((transcript, at) => ({
    0: { transcript },
    isFinal: at < finals.length,
  }));
  return emit(page, "result", { results });
}
