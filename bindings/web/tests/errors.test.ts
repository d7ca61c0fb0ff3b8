/** Bad input gives the one error, and loses nothing. `as never` stands for an untyped caller. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Cleaner, UnfalterError } from "unfalter";

import { refusal } from "./refusal.js";

const cleaner = await Cleaner.load();

const BAD_OPTIONS: [unknown, RegExp][] = [
  [{ levle: "all" }, /unknown option 'levle'; choose from .*level, patience/],
  [{ level: "most" }, /unknown level 'most'/],
  [{ level: 1 }, /expected level as a string, not 1/],
  [{ caution: 2 }, /give a number from 0 to 1/],
  [{ caution: NaN }, /expected caution as a finite number, not NaN/],
  [{ patience: "1" }, /expected patience as a finite number, not a string/],
  [{ patience: -1 }, /the patience is -1/],
  [{ keep: "like" }, /expected keep as an array/],
  [{ keep: [1n] }, /expected a phrase to keep as a string, not a bigint/],
  [{ remove: ["\udc00"] }, /lone surrogate/],
  [{ remove: ["a ".repeat(600)] }, /a phrase to remove has 600 words/],
  [{ loops: "no" }, /expected loops as true or false/],
  ["mini", /expected options such as/],
  [new Uint8Array(8), /expected options such as/],
  [null, /expected options such as .* not null/],
];

for (const [options, message] of BAD_OPTIONS) {
  test(`options: ${message.source}`, async () => {
    await assert.rejects(Cleaner.load(options as never), refusal(message));
    assert.throws(() => cleaner.with(options as never), refusal(message));
  });
}

const BAD_CALLS: [unknown, unknown, RegExp][] = [
  ["fine \ud83d", {}, /the text has a lone surrogate at index 5/],
  [[{ text: "a" }, { text: "\ude00" }], {}, /the text of word 1 has a lone surrogate/],
  [undefined, {}, /a string or an array of timed words, not undefined/],
  [42, {}, /a string or an array of timed words, not 42/],
  [["hello"], {}, /word 0 as \{ text, start, end \}, not a string/],
  [Array(1), {}, /word 0 as .* not undefined/],
  [[{ word: "hello" }], {}, /the text of word 0 as a string, not undefined/],
  [[{ text: "a", start: Infinity }], {}, /the start of word 0 as a finite number/],
  [[{ text: "a", end: "1.5" }], {}, /the end of word 0 as a finite number, not a string/],
  ["a".repeat(100_001), { final: true }, /a word is over 100,000 characters/],
  ["hello", true, /expected options such as \{ final: true \}, not a boolean/],
  ["hello", { isFinal: true }, /unknown option 'isFinal'/],
  ["hello", { final: 1 }, /expected final as true or false/],
];

for (const [words, ending, message] of BAD_CALLS) {
  test(`a stream keeps its words: ${message.source}`, () => {
    using stream = cleaner.stream();
    stream.append("so i uh");
    assert.throws(() => stream.update(words as never, ending as never), refusal(message));
    assert.throws(() => stream.append(words as never, ending as never), refusal(message));
    assert.equal(stream.append("i agree", { final: true }).text, "so i agree");
  });
}

test("clean refuses what a stream does", () => {
  assert.throws(() => cleaner.clean("\ud800"), refusal(/lone surrogate/));
  assert.throws(() => cleaner.clean("a".repeat(100_001)), refusal(/over 100,000/));
});

test("with cannot change the model, and new cannot load one", () => {
  assert.throws(() => cleaner.with({ model: "open" } as never), refusal(/unknown option 'model'/));
  assert.throws(() => Reflect.construct(Cleaner, []), refusal(/await Cleaner\.load\(\)/));
});

test("a closed stream refuses every call, and its results can still be read", () => {
  const stream = cleaner.stream();
  const result = stream.update("so i uh i agree", { final: true });
  stream.close();
  stream.close();
  for (const call of ["update", "append", "flush", "takeCommitted", "reset"] as const) {
    assert.throws(() => stream[call]("more"), refusal(/this stream is closed/));
  }
  assert.equal(result.words[4]?.text, "agree");
});

test("a disposed cleaner refuses every call, and what it made goes on", async () => {
  const first = await Cleaner.load();
  const [stream, second] = [first.stream(), first.with({ level: "fillers" })];
  first[Symbol.dispose]();
  for (const call of [() => first.clean("a"), () => first.stream(), () => first.with({})]) {
    assert.throws(call, refusal(/this cleaner is closed/));
  }
  assert.equal(second.clean("so i uh i agree").text, "so i i agree");
  second.close();
  assert.equal(stream.update("so i uh i agree", { final: true }).text, "so i agree");
  stream[Symbol.dispose]();
  assert.throws(() => stream.flush(), UnfalterError);
});

test("a stream that is closed while its words are read is not used", () => {
  const stream = cleaner.stream();
  const word = {
    get text() {
      stream.close();
      return "hello";
    },
  };
  assert.throws(() => stream.append([word]), refusal(/this stream is closed/));
});
