/** The page's controls, and what each does. */

import { bundledModels, Cleaner, type Level } from "unfalter";

import { benchmark } from "./benchmark.js";
import { utterancesOf } from "./meeting.js";
import { listen } from "./microphone.js";
import { Panes } from "./panes.js";
import { replay } from "./replay.js";
import { type Source, Sources } from "./sources.js";
import { Transcript } from "./transcript.js";

function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`The page has no #${id}.`);
  }
  return found;
}

const page = element("page", HTMLFieldSetElement);
const status = element("status", HTMLElement);
const typed = element("typed", HTMLTextAreaElement);
const level = element("level", HTMLSelectElement);
const caution = element("caution", HTMLSelectElement);
const model = element("model", HTMLSelectElement);

async function showingErrors(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    status.textContent = error instanceof Error ? error.message : String(error);
  }
}

function on(target: HTMLElement, event: string, action: () => unknown): void {
  target.addEventListener(event, () => {
    status.textContent = "";
    void showingErrors(action);
  });
}

function options() {
  return { level: level.value as Level, caution: caution.value ? Number(caution.value) : null };
}

async function readMeeting(): Promise<string[][]> {
  const response = await fetch("meeting.tsv");
  if (!response.ok) {
    throw new Error(`The meeting cannot be read: the server answered ${response.status}.`);
  }
  return utterancesOf(await response.text());
}

async function start(): Promise<void> {
  // `open` is another name for `default`.
  model.append(...bundledModels.filter((name) => name !== "open").map((name) => new Option(name)));
  model.parentElement?.toggleAttribute("hidden", model.length < 2);

  const loading = Cleaner.load(options());
  const [meeting] = await Promise.all([readMeeting(), loading]);
  let [cleaner, modelName] = [await loading, model.value];
  const panes = new Panes(element("heard", HTMLElement), element("shown", HTMLElement));
  const transcript = new Transcript(panes, cleaner);
  const sources = new Sources(transcript);
  let isTyping = true;

  const use = (next: Cleaner) => {
    cleaner.close();
    cleaner = next;
    transcript.cleanWith(cleaner);
  };
  on(level, "change", () => use(cleaner.with(options())));
  on(caution, "change", () => use(cleaner.with(options())));
  on(model, "change", async () => {
    page.disabled = true;
    try {
      use(await Cleaner.load({ model: model.value, ...options() }));
      modelName = model.value;
    } finally {
      model.value = modelName;
      page.disabled = false;
    }
  });

  on(typed, "input", () => {
    if (!isTyping) {
      sources.stop();
      transcript.clear();
      isTyping = true;
    }
    transcript.hear(typed.value);
  });

  const offer = (id: string, source: Source) => {
    const button = element(id, HTMLButtonElement);
    on(button, "click", () => {
      [isTyping, typed.value] = [false, ""];
      return sources.toggle(button, source);
    });
  };
  offer("replay", (stop, finish) => {
    finish.addEventListener("abort", () => sources.stop());
    return replay(meeting, transcript, stop);
  });
  offer("speak", (stop, finish) => listen(transcript, stop, finish));

  const speed = element("speed", HTMLOutputElement);
  on(element("benchmark", HTMLButtonElement), "click", async () => {
    sources.stop();
    page.disabled = true;
    try {
      const microseconds = await benchmark(cleaner, meeting.flat(), (share) => {
        speed.value = `${Math.round(100 * share)}%`;
      });
      speed.value = `${Math.round(microseconds)} µs a word`;
    } finally {
      page.disabled = false;
    }
  });

  transcript.hear(typed.value);
  status.textContent = "";
  page.disabled = false;
}

await showingErrors(start);
