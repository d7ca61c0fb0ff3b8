/** pack.js WASM VERSION FOLDER, from the repository's root: write the package and the demo page. */

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const SOURCES = "bindings/web";
const MODELS = "runtime/unfalter/models";
const CRATE_LICENCES = "build/core/THIRD-PARTY.txt";
const COMPILED = join(import.meta.dirname, "..");

/** The module that src/bundled.d.ts declares. */
function bundledModule(): string {
  const url = (path: string) => `new URL(${JSON.stringify(path)}, import.meta.url)`;
  const entry = (name: string, stem = name) =>
    `  [${JSON.stringify(name)}, ${url(`../models/${stem}.tflite`)}],`;
  const files = readdirSync(MODELS).filter((file) => file.endsWith(".tflite"));
  return [
    `export const WASM = ${url("./unfalter.wasm")};`,
    "export const MODELS = new Map([",
    entry("default", "open"),
    ...files.map((file) => entry(basename(file, ".tflite"))),
    "]);\n",
  ].join("\n");
}

function manifest(version: string): string {
  const fields = JSON.parse(readFileSync(join(SOURCES, "package.json"), "utf8")) as object;
  const published = { ...fields, devDependencies: undefined, prettier: undefined };
  return JSON.stringify({ ...published, version }, null, 2);
}

function copy(from: string, to: string, except?: RegExp): void {
  cpSync(from, to, { recursive: true, filter: (path) => !except?.test(path) });
}

function writePackage(folder: string, wasm: string, version: string): void {
  copy(join(COMPILED, "src"), join(folder, "dist"));
  copy(wasm, join(folder, "dist/unfalter.wasm"));
  copy(MODELS, join(folder, "models"));
  for (const file of ["LICENSE", "NOTICE", CRATE_LICENCES, join(SOURCES, "README.md")]) {
    copy(file, join(folder, basename(file)));
  }
  writeFileSync(join(folder, "dist/bundled.js"), bundledModule());
  writeFileSync(join(folder, "package.json"), manifest(version));
}

function writeDemo(folder: string, packageFolder: string): void {
  for (const from of [join(SOURCES, "demo"), join(COMPILED, "demo")]) {
    copy(from, folder, /\.ts$/);
  }
  copy(packageFolder, join(folder, "unfalter"), /\.ts$/);
  copy("corpora/unfalter_corpora/ami_excerpt.tsv", join(folder, "meeting.tsv"));
  // A browser would download a file with no extension, and not show it.
  copy("NOTICE", join(folder, "NOTICE.txt"));
}

const [wasm, version, out] = process.argv.slice(2);
if (!wasm || !version || !out) {
  throw new Error("give the .wasm file, the version and the folder to write in");
}
const [packageFolder, demoFolder] = [join(out, "package"), join(out, "demo")];
for (const folder of [packageFolder, demoFolder]) {
  rmSync(folder, { recursive: true, force: true });
}
writePackage(packageFolder, wasm, version);
writeDemo(demoFolder, packageFolder);
execFileSync("npm", ["pack", "--loglevel=error", "--pack-destination=.."], { cwd: packageFolder });
