import assert from "node:assert/strict";
import { test } from "node:test";

import { Cleaner, type Result } from "unfalter";

import { GUARDS, LABELS, RULES, STATES } from "../src/word.js";
import { MEETING, readText } from "./repository.js";

const cleaner = await Cleaner.load();

/** The JSON form, less the one figure that depends on the model's last bits. */
function plain(result: Result): unknown {
  return JSON.parse(JSON.stringify(result), (key, value: unknown) =>
    key === "confidence" ? typeof value : value,
  );
}

test("the JSON form has Python's keys, and leaves out what is not set", () => {
  const settled = { state: "committed", confidence: "number" };
  const kept = { label: "fluent", removed: false, ...settled };
  assert.deepEqual(plain(cleaner.clean([{ text: "We—we", start: 0, end: 1 }, { text: "left." }])), {
    text: "We left.",
    committed: "We left.",
    final: true,
    words: [
      {
        text: "We—we",
        ...kept,
        start: 0,
        end: 1,
        parts: [
          { text: "We—", label: "reparandum", removed: true, ...settled },
          { text: "we", ...kept },
        ],
      },
      { text: "left.", ...kept },
    ],
  });
});

test("a waiting word has no label or confidence, until a flush", () => {
  using stream = cleaner.with({ patience: 2 }).stream();
  const word = stream.update("i think the").words.at(-1);
  assert.deepEqual(word?.toJSON(), { text: "the", label: null, removed: false, state: "waiting" });
  assert.deepEqual([word.confidence, word.start, word.guard, word.parts], [null, null, null, []]);
  const { text, words } = stream.flush();
  assert.equal(text, "i think the");
  for (const { state, confidence } of words) {
    assert.equal(state, "tentative");
    assert.ok(confidence !== null && confidence > 0 && confidence <= 1);
  }
});

test("a result is frozen, and its words can be posted to a worker", () => {
  const result = cleaner.clean("We—we left.");
  const [word] = result.words;
  assert.ok([result, result.words, word, word?.parts, word?.parts[0]].every(Object.isFrozen));
  assert.deepEqual(structuredClone(result.words), result.words);
});

test("a rewrite far back drops the blocks after it, and earlier results keep them", () => {
  const [words, rewritten] = [MEETING.slice(0, 200), MEETING.slice(0, 200).with(100, "zebra")];
  using stream = cleaner.stream();
  const before = stream.update(words.join(" "));
  const after = stream.update(rewritten.join(" "));
  const heard = (result: Result) => result.words.map(({ text }) => text);
  assert.deepEqual([heard(before), heard(after)], [words, rewritten]);
  assert.equal(before.words[0], after.words[0]);

  assert.ok(after.reopenedFrom !== null && after.reopenedFrom > 80 && after.reopenedFrom <= 100);
  assert.equal(after.toJSON().reopened_from, after.reopenedFrom);
  const whole = cleaner.clean(rewritten.join(" "));
  assert.deepEqual(stream.append("", { final: true }).toJSON(), whole.toJSON());
  assert.deepEqual(heard(stream.append("next")), ["next"]);
});

test("handovers join to the clean text, with or without whole blocks in them", () => {
  const words = MEETING.slice(0, 300);
  using stream = cleaner.stream();
  let text = "";
  for (const [at, word] of words.entries()) {
    stream.append(word, { final: at === words.length - 1 });
    if ([100, 101, 110, 200, 299].includes(at)) {
      text += stream.takeCommitted().text;
    }
  }
  assert.equal(text, cleaner.clean(words.join(" ")).text);
});

for (const [name, file, names] of [
  ["State", "results.rs", STATES],
  ["Label", "model/labels.rs", LABELS],
  ["Guard", "guards/rules.rs", GUARDS],
  ["Rule", "decoding/decisions.rs", RULES],
] as const) {
  test(`each ${name} is in its place in the core's enum`, () => {
    const body = new RegExp(`pub enum ${name} \\{([^}]*)`).exec(readText(`core/src/${file}`))?.[1];
    assert.deepEqual(body?.toLowerCase().match(/(?<=^ +)\w+(?=,$)/gm), names);
  });
}
