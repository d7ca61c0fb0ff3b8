import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { bundledModels, Cleaner, type ModelSource } from "unfalter";

import { serve } from "./browser.js";
import { refusal } from "./refusal.js";
import { MODEL } from "./repository.js";

const server = await serve(dirname(MODEL));
after(server.close);

const bytes = new Uint8Array(readFileSync(MODEL));

async function cleanedBy(model: ModelSource) {
  using cleaner = await Cleaner.load({ model });
  return cleaner.clean("so i uh i agree").toJSON();
}

test("each of Python's models is in the package, under its name", async () => {
  const files = readdirSync(dirname(MODEL)).filter((file) => file.endsWith(".tflite"));
  const names = files.map((file) => basename(file, ".tflite"));
  assert.deepEqual(bundledModels, ["default", ...names]);
  for (const name of names) {
    assert.deepEqual(await cleanedBy(name), await cleanedBy(`${dirname(MODEL)}/${name}.tflite`));
  }
});

const SOURCES: Record<string, ModelSource> = {
  "a path": MODEL,
  "a file URL": pathToFileURL(MODEL),
  "a file URL in a string": pathToFileURL(MODEL).href,
  "a server's URL": `${server.origin}/${basename(MODEL)}`,
  "an ArrayBuffer": bytes.buffer,
  "a view into a larger buffer": Buffer.concat([Buffer.from("---"), bytes]).subarray(3),
};

for (const [kind, model] of Object.entries(SOURCES)) {
  test(`a model from ${kind}`, async () => {
    assert.deepEqual(await cleanedBy(model), await cleanedBy("default"));
  });
}

test("a file of model format 1 still runs", async () => {
  assert.equal((await cleanedBy("models/open-format-1.tflite")).text, "so i agree");
});

const BAD_MODELS: [unknown, RegExp][] = [
  ["huge", /unknown model 'huge'; choose from default, /],
  ["no/such.tflite", /cannot read 'no\/such.tflite': ENOENT/],
  [`${server.origin}/none.tflite`, /the server answered 404/],
  ["http://", /cannot read 'http:\/\/'/],
  ["README.md", /README.md is not a TFLite model/],
  [new Uint8Array(), /the model is not a TFLite model/],
  [bytes.subarray(0, 1_000_000), /the model is damaged: it is cut short/],
  [bytes.map((byte, at) => (at === 500_000 ? ~byte : byte)), /its checksum does not match/],
  [7, /expected the model as a name, a URL, a path or bytes, not 7/],
];

for (const [model, message] of BAD_MODELS) {
  test(`a bad model: ${message.source}`, async () => {
    await assert.rejects(Cleaner.load({ model: model as never }), refusal(message));
  });
}
