/** The repository's files. Tests and tools run from its root. */

import { readFileSync } from "node:fs";

import { utterancesOf } from "../demo/meeting.js";

export const MODEL = "runtime/unfalter/models/open.tflite";
export const DEMO = "build/web/demo";
export const INSTALLED = new URL("../node_modules/unfalter/", import.meta.url);

export function readText(path: string | URL): string {
  return readFileSync(path, "utf8");
}

export const MEETING = utterancesOf(readText("corpora/unfalter_corpora/ami_excerpt.tsv")).flat();
