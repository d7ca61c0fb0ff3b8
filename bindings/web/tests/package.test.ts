/** The installed package, as its user meets it. */

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { INSTALLED, readText } from "./repository.js";

function examples(page: string): string[] {
  return readText(page).match(/(?<=```js\n)[^]*?(?=```)/g) ?? [];
}

test("the .wasm is at most 1 MB", (context) => {
  const { size } = statSync(new URL("dist/unfalter.wasm", INSTALLED));
  context.diagnostic(`${size} bytes`);
  assert.ok(size <= 1_000_000);
});

test("it has Python's version, the licences and no dependencies", () => {
  const installed = (file: string) => readText(new URL(file, INSTALLED));
  const manifest = JSON.parse(installed("package.json")) as { version: string };
  assert.ok(readText("pyproject.toml").includes(`\nversion = "${manifest.version}"\n`));
  assert.doesNotMatch(Object.keys(manifest).join(), /dependencies/i);
  assert.deepEqual(["LICENSE", "NOTICE"].map(installed), ["LICENSE", "NOTICE"].map(readText));
  assert.match(installed("THIRD-PARTY.txt"), /sha2 [^]*Permission is hereby granted/);
});

for (const page of ["docs/web.md", "bindings/web/README.md"]) {
  test(`the examples in ${page} print what their comments say`, () => {
    const program = examples(page).join("\n");
    const promised = program.match(/(?<=^console\.log\(.*\); \/\/ ).*/gm);
    const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", program], {
      cwd: import.meta.dirname,
      encoding: "utf8",
    });
    assert.deepEqual(printed.trimEnd().split("\n"), promised);
  });
}

test("its types take the guide's examples and refuse a wrong level, with no types for Node", () => {
  const program = [...examples("docs/web.md"), 'cleaner.with({ level: "most" });'].join("\n");
  writeFileSync(join(import.meta.dirname, "example.mts"), program);
  const compiler = join(process.cwd(), "bindings/web/node_modules/.bin/tsc");
  const flags = "--noEmit --strict --module nodenext --target es2022 --skipDefaultLibCheck";
  const { stdout } = spawnSync(compiler, [...flags.split(" "), "example.mts"], {
    cwd: import.meta.dirname,
    encoding: "utf8",
  });
  assert.match(stdout, /^example\.mts\S+ error TS\d+: Type '"most"' is not assignable[^\n]*\n$/);
});
