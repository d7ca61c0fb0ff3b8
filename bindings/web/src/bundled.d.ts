// tools/pack.ts writes this module, since a bundler copies only the files that code names in full.

export const WASM: URL;
export const MODELS: ReadonlyMap<string, URL>;
