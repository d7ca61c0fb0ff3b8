/** What Cargo knows of the crates in the .wasm. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const LICENCE_FILE = /^(?:licen[cs]e|copying|copyright|notice|unlicense)/i;

interface Crate {
  name: string;
  version: string;
  license: string;
  /** Null for the workspace's own. */
  source: string | null;
  manifest_path: string;
}

function cargo(command: string): string {
  return execFileSync("cargo", ["--quiet", ...command.split(" ")], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

/** Each crate that is linked in. */
export function linkedCrates(): Crate[] {
  const metadata = cargo(`metadata --format-version=1 --filter-platform=${TARGET}`);
  const { packages } = JSON.parse(metadata) as { packages: Crate[] };
  const tree = cargo(
    `tree -p unfalter-web --target=${TARGET} -e normal,no-proc-macro --prefix=none`,
  );
  const linked = new Set(tree.split("\n").map((row) => row.split(" ", 2).join(" ")));
  return packages.filter(({ name, version }) => linked.has(`${name} v${version}`));
}

/** The licences of other people's crates, which must travel with the binary. */
export function licences(crates: Crate[]): string {
  const holders = new Map<string, string[]>();
  const others = crates.filter(({ source }) => source !== null);
  for (const { name, manifest_path } of others) {
    const folder = dirname(manifest_path);
    for (const file of readdirSync(folder, { withFileTypes: true })) {
      if (file.isFile() && LICENCE_FILE.test(file.name)) {
        const text = readFileSync(join(folder, file.name), "utf8");
        holders.set(text, [...(holders.get(text) ?? []), name]);
      }
    }
  }
  return [
    "unfalter.wasm holds parts of Rust's standard library (MIT OR Apache-2.0) and these crates.\n",
    ...others.map(({ name, version, license }) => `    ${name} ${version}: ${license}`),
    ...Array.from(holders, ([text, names]) => `\n===== ${names.join(", ")} =====\n\n${text}`),
  ].join("\n");
}
