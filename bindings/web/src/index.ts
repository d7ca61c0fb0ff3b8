/** Remove disfluencies from speech transcripts as the words arrive. */

export { Cleaner } from "./cleaner.js";
export { UnfalterError } from "./error.js";
export { bundledModels, type ModelSource } from "./files.js";
export type { Ending, Level, LoadOptions, Options, Speech, TimedWord } from "./requests.js";
export type { Result, ResultJSON } from "./result.js";
export type { Stream } from "./stream.js";
export type { Guard, Label, Rule, State, Word, WordJSON } from "./word.js";
