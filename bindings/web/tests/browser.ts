/** Headless Chromium, and a static server for it. */

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

import { type Browser, chromium, type Page } from "playwright-core";

// The .wasm is left out, since not every server knows its type.
const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
};

export async function serve(folder: string): Promise<{ origin: string; close: () => void }> {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const type = TYPES[extname(pathname)] ?? "application/octet-stream";
    readFile(join(folder, pathname)).then(
      (content) => response.writeHead(200, { "content-type": type }).end(content),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { origin: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}

export function launch(): Promise<Browser> {
  const path = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" });
  return chromium.launch({
    executablePath: path.trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Open the demo, wait for its model, and stop its clock. */
export async function openDemo(page: Page, url: string): Promise<void> {
  await page.clock.install({ time: 0 });
  await page.goto(url);
  await page.locator("#replay:enabled").waitFor();
  await page.clock.pauseAt(3_600_000);
}
