import { UnfalterError } from "./error.js";
import { readModel } from "./files.js";
import { Handle } from "./handle.js";
import { Instance } from "./instance.js";
import { checkedOptions, encodedSpeech, line } from "./requests.js";
import type { LoadOptions, Options, Speech } from "./requests.js";
import { type Result, Unpacker } from "./result.js";
import { Stream } from "./stream.js";

/** A loaded model with its options. Any number of streams can share one. */
export class Cleaner implements Disposable {
  readonly #handle: Handle;
  /** The options that were given. One that is absent has its default. */
  readonly options: Options;

  private constructor(handle: Handle, options: Options) {
    if (!(handle instanceof Handle)) {
      throw new UnfalterError("a cleaner must be loaded; use 'await Cleaner.load()'");
    }
    this.#handle = handle;
    this.options = options;
    Object.freeze(this);
  }

  /** Read a model and check it. All that follows is synchronous. */
  static async load(options: LoadOptions = {}): Promise<Cleaner> {
    const checked = checkedOptions(options, {}, ["model"]);
    const [{ name, bytes }, instance] = await Promise.all([
      readModel(options.model ?? "default"),
      Instance.start(),
    ]);
    const pointer = instance.call((core) => core.cleaner_load(), line(name), bytes);
    const plain = new Cleaner(new Handle("cleaner", instance, pointer), {});
    try {
      return plain.with(checked);
    } finally {
      plain.close();
    }
  }

  /** A cleaner with these options changed. It shares the model, and so costs next to nothing. */
  with(changes: Options): Cleaner {
    const options = checkedOptions(changes, this.options);
    const made = this.#handle.make(
      "cleaner",
      (core, self) => core.cleaner_with(self),
      line(options),
    );
    return new Cleaner(made, options);
  }

  /** Clean a whole text, or an array of timed words, exactly as a stream would. */
  clean(text: Speech): Result {
    const { bytes, isTimed } = encodedSpeech(text);
    const reply = this.#handle.ask((core, self) => core.cleaner_clean(self, isTimed), bytes);
    return new Unpacker().unpack(reply);
  }

  /** Start a live transcript. */
  stream(): Stream {
    return new Stream(this.#handle.make("stream", (core, self) => core.stream_new(self)));
  }

  /** Let go of the model. Its streams, and the cleaners made by `with`, go on working. */
  close(): void {
    this.#handle.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
