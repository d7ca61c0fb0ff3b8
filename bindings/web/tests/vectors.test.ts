/** Python's recorded results, replayed through the package. tests/vectors/README.md has the rules. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Cleaner, type Options, type Result, type Stream } from "unfalter";

import { readText } from "./repository.js";

const LABELS = ["fluent", "reparandum", "interregnum", "filler", "marker"];

type Brief = ReturnType<typeof brief>;

interface Call {
  call: "update" | "append" | "flush" | "take_committed" | "reset";
  words: string;
  final: boolean;
  result: Brief;
  label_on_threshold: number[];
  wait_on_threshold: number[];
  cut_on_threshold: number[];
}

function brief({ text, committed, final, reopenedFrom, words }: Result) {
  return {
    text,
    committed,
    final,
    reopened_from: reopenedFrom,
    labels: words.map(({ label }) => (label ? LABELS.indexOf(label) : "w")).join(""),
    removed: words.map(({ removed }) => (removed ? "x" : ".")).join(""),
    states: words.map(({ state }) => state[0]).join(""),
    guards: words.flatMap(({ guard }, at) => (guard ? `${at}:${guard}` : [])).join(" "),
  };
}

function readScripts(): { name: string; options: Options; calls: Call[] }[] {
  const scripts = [];
  for (const line of readText("tests/vectors/results.jsonl").trimEnd().split("\n")) {
    const row = JSON.parse(line) as Call | (Options & { name: string });
    if ("name" in row) {
      const { name, ...options } = row;
      scripts.push({ name, options, calls: [] as Call[] });
    } else {
      scripts.at(-1)?.calls.push(row);
    }
  }
  return scripts;
}

function play(stream: Stream, { call, words, final }: Call): Result | undefined {
  switch (call) {
    case "reset":
      stream.reset();
      return undefined;
    case "flush":
      return stream.flush();
    case "take_committed":
      return stream.takeCommitted();
    default:
      return stream[call](words, { final });
  }
}

/** Whether a word that is listed as on a threshold went the other way, and explains the rest. */
function isExcused(call: Call, found: Brief): boolean {
  const expected = call.result;
  const shown = [expected, found].map(({ labels }) => labels.replace(/w+$/, "").length);
  const bothShow = Math.min(...shown);
  const changed = (key: "labels" | "removed") =>
    [...Array(bothShow).keys()].filter((at) => expected[key][at] !== found[key][at]);
  const near = [...call.label_on_threshold, ...call.cut_on_threshold];
  const guardOf = ({ guards }: Brief, at: number) =>
    guards.split(" ").find((guard) => guard.startsWith(`${at}:`));
  const isJudgedOtherwise = (at: number) =>
    changed("removed").includes(at) || guardOf(expected, at) !== guardOf(found, at);
  const waitsOtherwise = shown[0] !== shown[1];
  return (
    found.final === expected.final &&
    found.labels.length === expected.labels.length &&
    (!waitsOtherwise || call.wait_on_threshold.includes(bothShow)) &&
    changed("labels").every((at) => call.label_on_threshold.includes(at)) &&
    (waitsOtherwise || changed("labels").length > 0 || near.some(isJudgedOtherwise))
  );
}

test("every script gives Python's results", async (context) => {
  const cleaner = await Cleaner.load();
  let [compared, excused] = [0, 0];
  for (const { name, options, calls } of readScripts()) {
    const stream = cleaner.with(options).stream();
    // Reading them only at the end also shows that later calls change no result.
    const played = calls.map((call) => ({ call, result: play(stream, call) }));
    stream.close();
    for (const [at, { call, result }] of played.entries()) {
      if (result) {
        compared++;
        if (isExcused(call, brief(result))) {
          excused++;
        } else {
          assert.deepEqual(brief(result), call.result, `${name}, call ${at}`);
        }
      }
    }
  }
  context.diagnostic(`${excused} of ${compared} results differ in a word on a threshold`);
  assert.ok(excused < compared / 20);
});
