import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { loadWatched } from "./memory.js";
import { MEETING } from "./repository.js";

const MOST_BYTES = 8_000_000;

/** Finalizers run in a later task. */
async function collectGarbage(): Promise<void> {
  assert.ok(gc, "run Node with --expose-gc");
  for (let round = 0; round < 3; round++) {
    await setTimeout(10);
    gc();
  }
}

test("a model and a stream of the whole meeting fit in 8 MB, whatever results are kept", async (context) => {
  const { cleaner, memory } = await loadWatched();
  using stream = cleaner.stream();
  const results = MEETING.map((word) => stream.append(word));
  context.diagnostic(`${memory.buffer.byteLength} bytes`);
  assert.ok(memory.buffer.byteLength <= MOST_BYTES);
  assert.equal(results.at(-1)?.words.length, MEETING.length);
});

test("a synchronous loop leaks nothing, from results, errors or what it closes", async () => {
  const { cleaner, memory } = await loadWatched();
  // Long words cost memory and little time. A leak of each would come to 10 MB.
  const word = "a".repeat(100_000);
  using endless = cleaner.stream();
  const round = () => {
    using other = cleaner.with({ keep: [word] });
    using stream = other.stream();
    stream.append(word);
    cleaner.clean(word);
    assert.throws(() => stream.append(`${word}a`));
    endless.append(word, { final: true });
    endless.takeCommitted();
  };
  Array.from({ length: 5 }, round);
  const settled = memory.buffer.byteLength;
  Array.from({ length: 100 }, round);
  assert.ok(memory.buffer.byteLength < settled + 2_000_000);
});

test("streams that are never closed are freed once they are garbage", async () => {
  const { cleaner, memory } = await loadWatched();
  const abandonStreams = () => {
    for (let left = 100; left > 0; left--) {
      cleaner.stream().append("hello");
    }
    return memory.buffer.byteLength;
  };
  const [before, first] = [memory.buffer.byteLength, abandonStreams()];
  await collectGarbage();
  assert.ok(abandonStreams() - first < (first - before) / 10);
});

test("a model's memory goes once it is closed, though the cleaner and a result are kept", async () => {
  const { cleaner, watched } = await loadWatched().then(({ cleaner, memory }) => ({
    cleaner,
    watched: new WeakRef(memory),
  }));
  const result = cleaner.clean("so i uh i agree");
  cleaner.close();
  await collectGarbage();
  assert.equal(watched.deref(), undefined);
  assert.equal(result.words.length, 5);
  assert.throws(() => cleaner.stream(), /closed/);
});

test("running out of memory is an error, which spares other models", () => {
  const program = `
    import { Cleaner } from "unfalter";
    const [cleaner, other] = [await Cleaner.load(), await Cleaner.load()];
    const say = (call) => { try { console.log(call().text); } catch (e) { console.log(String(e)); } };
    say(() => cleaner.clean("a ".repeat(10_000_000)));
    say(() => cleaner.clean("um yes"));
    say(() => cleaner.clean("a ".repeat(1_000_000)));
    say(() => cleaner.clean("um yes"));
    cleaner.close();
    say(() => other.clean("um yes"));`;
  const flags = ["--wasm-max-mem-pages=200", "--input-type=module", "--eval", program];
  const child = spawnSync(process.execPath, flags, { cwd: import.meta.dirname, encoding: "utf8" });
  const fault = "UnfalterError: unfalter ran out of memory or has a fault; load the model again";
  assert.deepEqual(child.stdout.trimEnd().split("\n"), [
    "UnfalterError: there is no memory for an input of 20000000 bytes; give less",
    "yes",
    fault,
    fault,
    "yes",
  ]);
});
