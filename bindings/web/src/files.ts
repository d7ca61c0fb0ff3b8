/** Finding and reading the package's files and a user's own model, in Node or a browser. */

import { MODELS } from "./bundled.js";
import { reason, unexpected, UnfalterError } from "./error.js";

/** A bundled model's name, a URL, a path in Node, or the bytes of a `.tflite` file. */
export type ModelSource = string | URL | ArrayBuffer | ArrayBufferView;

/** The names of the models in the package. */
export const bundledModels: readonly string[] = Object.freeze([...MODELS.keys()]);

const SCHEME = /^(?:https?|file|data|blob):/i;
const BARE_NAME = /^[\w-]*$/;

/** A model's bytes, and what errors call it. */
export async function readModel(model: unknown): Promise<{ name: string; bytes: Uint8Array }> {
  if (typeof model === "string" || model instanceof URL) {
    const name = String(model).startsWith("data:") ? "the model" : String(model);
    const place = MODELS.get(name) ?? model;
    if (typeof place === "string" && BARE_NAME.test(place)) {
      const choices = `${bundledModels.join(", ")}, or give a URL or a path such as ./${name}`;
      throw new UnfalterError(`unknown model '${name}'; choose from ${choices}`);
    }
    return { name, bytes: await read(place, name) };
  }
  if (ArrayBuffer.isView(model)) {
    const bytes = new Uint8Array(model.buffer, model.byteOffset, model.byteLength);
    return { name: "the model", bytes };
  }
  if (model instanceof ArrayBuffer) {
    return readModel(new Uint8Array(model));
  }
  throw unexpected("the model as a name, a URL, a path or bytes", model);
}

/** A file's content. An error calls it by this name. */
export async function read(place: string | URL, name: string): Promise<Uint8Array<ArrayBuffer>> {
  try {
    // An import of node:fs would make a bundler warn or fail.
    const { process } = globalThis as { process?: Partial<NodeJS.Process> };
    const files = process?.getBuiltinModule?.("node:fs/promises");
    const url = place instanceof URL || SCHEME.test(place) ? new URL(place) : null;
    if (files && (url === null || url.protocol === "file:")) {
      return await files.readFile(url ?? place);
    }
    const response = await fetch(place);
    if (!response.ok) {
      throw new Error(`the server answered ${response.status}`);
    }
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new UnfalterError(`cannot read '${name}': ${reason(cause)}`, { cause });
  }
}
