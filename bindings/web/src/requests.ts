/** A caller's arguments: their types are checked here, and their values by the core. */

import { unexpected, UnfalterError } from "./error.js";
import type { ModelSource } from "./files.js";

/** Each level removes all that the one before it does, and more. */
export type Level = "fillers" | "repeats" | "repairs" | "all";

/** What a cleaner removes, and when it shows a word. `null` asks for the default. */
export interface Options {
  /** What kinds of word are removed. The default is `repairs`. */
  readonly level?: Level | null | undefined;
  /** How many words a word waits, on average, before it is shown. More flickers less. */
  readonly patience?: number | null | undefined;
  /** From 0 to 1, how sure the model must be of a slip to cut it. */
  readonly caution?: number | null | undefined;
  /** Words and phrases that are never removed. */
  readonly keep?: readonly string[] | ReadonlySet<string> | null | undefined;
  /** Those that always are, unless `keep` has a word of them. */
  readonly remove?: readonly string[] | ReadonlySet<string> | null | undefined;
  /** Keep one copy of whatever a recogniser has repeated over and over. */
  readonly loops?: boolean | null | undefined;
}

export interface LoadOptions extends Options {
  /** Without it, you get the bundled model `default`. */
  readonly model?: ModelSource | null | undefined;
}

/** A word with its times in seconds, as a recogniser gives it. */
export interface TimedWord {
  readonly text: string;
  readonly start?: number | null | undefined;
  readonly end?: number | null | undefined;
}

/** Words with whitespace between them, or words with their times. */
export type Speech = string | readonly TimedWord[];

export interface Ending {
  /** Whether these words end the segment. */
  readonly final?: boolean | undefined;
}

const LONE_SURROGATE = /\p{Surrogate}/u;
const encoder = new TextEncoder();

/** UTF-8 cannot hold a lone surrogate, and an encoder would quietly replace it. */
function text(value: unknown, name: string): string {
  if (typeof value !== "string") {
    throw unexpected(`${name} as a string`, value);
  }
  const at = value.search(LONE_SURROGATE);
  if (at >= 0) {
    throw new UnfalterError(
      `${name} has a lone surrogate at index ${at}; call toWellFormed() first`,
    );
  }
  return value;
}

/** JSON would turn NaN and Infinity into null. */
function finite(value: unknown, name: string): number {
  if (typeof value !== "number" || !Number.isFinite(value)) {
    throw unexpected(`${name} as a finite number`, value);
  }
  return value;
}

function flag(value: unknown, name: string): boolean {
  if (typeof value !== "boolean") {
    throw unexpected(`${name} as true or false`, value);
  }
  return value;
}

function phrases(value: unknown, name: string): readonly string[] {
  if (!Array.isArray(value) && !(value instanceof Set)) {
    throw unexpected(`${name} as an array of words and phrases`, value);
  }
  return Object.freeze(Array.from(value, (phrase) => text(phrase, `a phrase to ${name}`)));
}

function isAbsent(value: unknown): value is null | undefined {
  return value === null || value === undefined;
}

/** An object of options, each of which must be one of these. */
function named(given: unknown, names: readonly string[], example: string): Record<string, unknown> {
  if (Object.prototype.toString.call(given) !== "[object Object]") {
    throw unexpected(`options such as ${example}`, given);
  }
  const options = given as Record<string, unknown>;
  const stranger = Object.keys(options).find((name) => !names.includes(name));
  if (stranger !== undefined) {
    throw new UnfalterError(`unknown option '${stranger}'; choose from ${names.join(", ")}`);
  }
  return options;
}

const CHECKS = {
  level: text,
  patience: finite,
  caution: finite,
  keep: phrases,
  remove: phrases,
  loops: flag,
} satisfies Record<keyof Options, unknown>;

/** A frozen copy of the options that are set. Those left undefined are taken from `earlier`. */
export function checkedOptions(given: unknown, earlier: Options, others: string[] = []): Options {
  const options = named(given, [...others, ...Object.keys(CHECKS)], '{ level: "all" }');
  const entries = Object.entries(CHECKS).flatMap(([name, check]) => {
    const value = options[name] === undefined ? earlier[name as keyof Options] : options[name];
    return isAbsent(value) ? [] : [[name, check(value, name)] as const];
  });
  return Object.freeze(Object.fromEntries(entries));
}

export function isFinal(ending: unknown): boolean {
  return flag(named(ending, ["final"], "{ final: true }").final ?? false, "final");
}

/** A value as one line of JSON. */
export function line(value: unknown): Uint8Array {
  return encoder.encode(`${JSON.stringify(value)}\n`);
}

export function encodedSpeech(speech: unknown): { bytes: Uint8Array; isTimed: boolean } {
  if (typeof speech === "string") {
    return { bytes: encoder.encode(text(speech, "the text")), isTimed: false };
  }
  if (!Array.isArray(speech)) {
    throw unexpected("the words as a string or an array of timed words", speech);
  }
  return { bytes: line(Array.from(speech, timedRow)), isTimed: true };
}

function timedRow(word: unknown, index: number): unknown[] {
  if (typeof word !== "object" || word === null) {
    throw unexpected(`word ${index} as { text, start, end }`, word);
  }
  const fields = word as Record<string, unknown>;
  const times = ["start", "end"].map((key) =>
    isAbsent(fields[key]) ? null : finite(fields[key], `the ${key} of word ${index}`),
  );
  return [text(fields.text, `the text of word ${index}`), ...times];
}
