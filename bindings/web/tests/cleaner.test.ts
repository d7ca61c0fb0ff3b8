import assert from "node:assert/strict";
import { test } from "node:test";

import { Cleaner } from "unfalter";

const cleaner = await Cleaner.load();
const SLIP = "you know um we we need red no blue pens for the office";

for (const [level, expected] of [
  ["fillers", "you know we we need red no blue pens for the office"],
  ["repeats", "you know we need red no blue pens for the office"],
  ["repairs", "you know we need blue pens for the office"],
  ["all", "we need blue pens for the office"],
] as const) {
  test(`the level ${level}`, () => {
    assert.equal(cleaner.with({ level }).clean(SLIP).text, expected);
  });
}

test("full caution keeps a slip, but not a hesitation or a repeat", async () => {
  const cautious = await Cleaner.load({ caution: 1 });
  assert.equal(cautious.clean(SLIP).text, "you know we need red no blue pens for the office");
});

test("keep wins over remove, and each names itself on its words", () => {
  const own = cleaner.with({ remove: new Set(["basically", "um"]), keep: ["um"] });
  const { text, words } = own.clean("it is um basically done");
  assert.equal(text, "it is um done");
  assert.deepEqual([words[2]?.guard, words[3]?.rule], ["keep", "remove"]);
});

test("loops keeps one copy", () => {
  const { text, words } = cleaner.with({ loops: true }).clean("Thanks for watching. ".repeat(4));
  assert.equal(text.trim(), "Thanks for watching.");
  assert.equal(words.filter(({ rule }) => rule === "loops").length, 9);
});

test("with keeps the other options, null resets one, and the first cleaner is unchanged", () => {
  const keep = ["um"];
  const first = cleaner.with({ level: "all", keep });
  keep.push("you know");
  const second = first.with({ loops: true, level: undefined });
  assert.deepEqual(second.options, { level: "all", keep: ["um"], loops: true });
  assert.equal(
    second.with({ level: null }).clean("um it is you know late").words[3]?.removed,
    false,
  );
  assert.equal(first.clean(SLIP).words[2]?.guard, "keep");
  assert.deepEqual(first.options, { level: "all", keep: ["um"] });
});

test("timed words keep their times, and may have other fields", () => {
  const heard = [
    { text: "um", start: 0, end: 0.1 + 0.2, speaker: "A" },
    { text: "hello there", start: 0.6 },
    { text: "Sam", start: null, end: 1e21 },
  ];
  const { text, words } = cleaner.clean(heard);
  assert.equal(text, "hello there Sam");
  assert.deepEqual(
    words.flatMap(({ start, end }) => [start, end]),
    [0, 0.1 + 0.2, 0.6, null, 0.6, null, null, 1e21],
  );
});

for (const text of [
  "",
  " \n",
  "\ufeffhello",
  "a\0b \0",
  "\ufeff",
  "naïve 👩‍👩‍👧 你好\r\n",
  'a "b" \\n',
]) {
  test(`${JSON.stringify(text)} comes back unchanged`, () => {
    const result = cleaner.clean(text);
    assert.equal(result.text, text);
    const words = text.split(/[ \r\n]/).filter(Boolean);
    const timed = cleaner.clean(words.map((word) => ({ text: word })));
    for (const each of [result, timed]) {
      assert.deepEqual(
        each.words.map((word) => word.text),
        words,
      );
    }
  });
}
