// A packed word gives each of these as its place in the core's enum.
export const STATES = ["waiting", "tentative", "committed"] as const;
export const LABELS = ["fluent", "reparandum", "interregnum", "filler", "marker"] as const;
export const RULES = ["remove", "loops"] as const;
export const GUARDS = [
  "keep",
  "language",
  "answer",
  "acronym",
  "verb",
  "unit",
  "number",
  "spelling",
  "code",
  "name",
  "note",
] as const;

/** How settled a word is. */
export type State = (typeof STATES)[number];
/** What the model calls a word. */
export type Label = (typeof LABELS)[number];
/** A rule of your own that removes a word. */
export type Rule = (typeof RULES)[number];
/** A rule that keeps a word although the model would remove it. */
export type Guard = (typeof GUARDS)[number];

/** One whitespace-separated word, as it was heard. It is a frozen, plain object. */
export interface Word {
  readonly text: string;
  /** The model's own label; null while the word waits. */
  readonly label: Label | null;
  /** The decision, after the level, the caution and any guard. */
  readonly removed: boolean;
  readonly state: State;
  /** The rule that kept the word, if it or its slip would have been removed. */
  readonly guard: Guard | null;
  /** The model's probability for its decision to cut the word or not; null while it waits. */
  readonly confidence: number | null;
  /** In seconds, if the recogniser gave it. */
  readonly start: number | null;
  /** In seconds, if the recogniser gave it. */
  readonly end: number | null;
  /** Your own rule that removed the word, if one did. */
  readonly rule: Rule | null;
  /** The pieces of a joined word such as `we—we`, if any of them is removed. */
  readonly parts: readonly Word[];
  /** The word as `unfalter clean --json` writes it. */
  toJSON(): WordJSON;
}

export interface WordJSON {
  text: string;
  label: Label | null;
  removed: boolean;
  state: State;
  guard?: Guard;
  confidence?: number;
  start?: number;
  end?: number;
  rule?: Rule;
  parts?: WordJSON[];
}

function toJSON(this: Word): WordJSON {
  const { text, label, removed, state, guard, confidence, start, end, rule } = this;
  const parts = this.parts.length > 0 ? this.parts.map((part) => part.toJSON()) : null;
  const optional = Object.entries({ guard, confidence, start, end, rule, parts });
  const set = optional.filter(([, value]) => value !== null);
  return { text, label, removed, state, ...Object.fromEntries(set) };
}

/** `toJSON` is not enumerable, so a word can be spread, compared and posted to a worker. */
export function frozenWord(fields: Omit<Word, "toJSON">): Word {
  return Object.freeze(Object.defineProperty(fields, "toJSON", { value: toJSON })) as Word;
}
