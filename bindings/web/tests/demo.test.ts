/** The demo page in headless Chromium. Its clock moves only when a test moves it. */

import assert from "node:assert/strict";
import { after, test } from "node:test";

import type { BrowserContextOptions, Page } from "playwright-core";
import { bundledModels, Cleaner } from "unfalter";

import { launch, openDemo, serve } from "./browser.js";
import { emit, installStandIn, recognise } from "./recogniser.js";
import { DEMO, MEETING } from "./repository.js";

// The page is served from a subfolder, as most hosts would.
const [server, browser] = [await serve(`${DEMO}/..`), await launch()];
const url = `${server.origin}/demo/index.html`;
after(async () => {
  await browser.close();
  server.close();
});

/** Each test also fails if the page throws, or asks for anything from elsewhere. */
function pageTest(
  name: string,
  run: (page: Page) => Promise<void>,
  device?: BrowserContextOptions,
) {
  test(name, async () => {
    await using page = await browser.newPage(device);
    const problems: string[] = [];
    page.on("pageerror", ({ message }) => problems.push(message));
    await page.route(
      ({ origin }) => origin !== server.origin,
      (route) => {
        problems.push(route.request().url());
        return route.abort();
      },
    );
    await page.addInitScript(installStandIn);
    await openDemo(page, url);
    await run(page);
    assert.deepEqual(problems, []);
  });
}

async function lines(page: Page, selector: string): Promise<string[]> {
  return (await page.locator(selector).allTextContents()).map((line) => line.trim());
}

const shown = (page: Page) => lines(page, "#shown p");

pageTest("typed words are tentative or removed, key by key", async (page) => {
  await page.fill("#typed", "i think the real uh the principal");
  await page.locator("#typed").pressSequentially(" reason");
  await page.clock.runFor(2000);
  assert.deepEqual(await lines(page, "#shown .tentative"), ["i think the principal reason"]);
  assert.deepEqual(await lines(page, "#heard del"), ["the", "real", "uh"]);
});

pageTest("a word that waits is marked, and is shown after a pause", async (page) => {
  using stream = (await Cleaner.load()).stream();
  const last = MEETING.findIndex((word) => stream.append(word).words.at(-1)?.state === "waiting");
  await page.fill("#typed", MEETING.slice(0, last + 1).join(" "));
  assert.equal((await lines(page, "#heard .waiting")).at(-1), MEETING[last]);
  assert.deepEqual(await shown(page), [stream.append("").text]);
  await page.clock.runFor(2000);
  assert.deepEqual(await lines(page, "#heard .waiting"), []);
  assert.deepEqual(await shown(page), [stream.flush().text]);
});

pageTest("the level and the caution clean the same words again", async (page) => {
  await page.fill("#typed", "um we we need red no blue pens for the office");
  for (const [control, choice, expected] of [
    ["#level", "fillers", "we we need red no blue pens for the office"],
    ["#level", "repairs", "we need blue pens for the office"],
    ["#caution", "1", "we need red no blue pens for the office"],
    ["#caution", "default", "we need blue pens for the office"],
  ] as const) {
    await page.selectOption(control, { label: choice });
    await page.clock.runFor(2000);
    assert.deepEqual(await shown(page), [expected]);
  }
});

pageTest("every bundled model is offered, and gives Node's figures", async (page) => {
  const names = await lines(page, "#model option");
  assert.deepEqual([...names, "open"].sort(), bundledModels.toSorted());
  assert.equal(await page.isVisible("#model"), names.length > 1);
  for (const model of names.toReversed()) {
    await page.selectOption("#model", model, { force: true });
    await page.fill("#typed", "so i uh i agree");
    await page.clock.runFor(2000);
    const stream = (await Cleaner.load({ model })).stream();
    stream.update("so i uh i agree");
    const titles = await page
      .locator("#heard [title]")
      .evaluateAll((words) => words.map((word) => word.getAttribute("title")));
    const { words } = stream.flush();
    assert.deepEqual(
      titles,
      words.map((word) => `${word.label ?? ""}, ${Math.round(100 * (word.confidence ?? 0))}% sure`),
    );
  }
});

pageTest("markup stays text, and bad text gives a message", async (page) => {
  const markup = "<b>bold</b> &amp; <img src=x>";
  await page.fill("#typed", markup);
  await page.clock.runFor(2000);
  assert.deepEqual([await lines(page, "#heard p"), await shown(page)], [[markup], [markup]]);
  assert.equal(await page.locator(".pane :is(b, img)").count(), 0);

  await page.fill("#typed", "a".repeat(100_001));
  assert.match(await page.innerText("#status"), /over 100,000 characters/);
  assert.deepEqual(await shown(page), [markup]);
});

pageTest("the replay cleans the meeting, and stops when asked", async (page) => {
  await page.click("#replay");
  await page.clock.runFor(15_000);
  await page.click("#replay");
  const heard = await lines(page, "#heard p");
  assert.match(heard[0] ?? "", /^so n- uh with uh with regard to the/);
  assert.ok(heard.length > 1);
  for (const level of ["repairs", "fillers"] as const) {
    await page.selectOption("#level", level);
    const cleaner = await Cleaner.load({ level });
    const expected = heard.map((line) => cleaner.clean(line).text);
    assert.deepEqual((await shown(page)).filter(Boolean), expected.filter(Boolean));
  }
  await page.clock.runFor(5000);
  assert.deepEqual((await lines(page, "#heard p")).filter(Boolean), heard);
  assert.equal(await page.getAttribute("#replay", "aria-pressed"), "false");
  assert.match(await page.innerText("footer"), /AMI Meeting Corpus/);
});

pageTest("speech is revised, and the result that follows Stop is kept", async (page) => {
  assert.match(await page.innerText("#speak-note"), /may send your voice over the network/);
  await page.click("#speak");
  await recognise(page, [], ["so eye", " uh"]);
  assert.deepEqual(await lines(page, "#heard p"), ["so eye uh"]);
  await recognise(page, ["so i uh i agree"], [" um we"]);
  await page.click("#speak");
  assert.deepEqual(await page.evaluate(() => standIn?.calls), ["stop"]);
  await recognise(page, ["so i uh i agree", " um we we left"], [" at noon"]);
  await emit(page, "end");
  assert.deepEqual(await shown(page), ["so i agree", "we left", "at noon"]);
  assert.equal(await page.getAttribute("#speak", "aria-pressed"), "false");
});

pageTest("typing takes over from the recogniser", async (page) => {
  await page.click("#speak");
  await recognise(page, ["first"]);
  await page.fill("#typed", "typed words");
  await recognise(page, ["first", "too late"]);
  await emit(page, "error", { error: "aborted" });
  assert.deepEqual(await lines(page, "#heard p, #status"), ["", "typed words"]);
  assert.deepEqual(await page.evaluate(() => standIn?.calls), ["abort"]);
});

pageTest("a recogniser's error is shown, and its words stay", async (page) => {
  await page.click("#speak");
  await recognise(page, [], ["um hello there"]);
  await emit(page, "error", { error: "network" });
  assert.match(await page.innerText("#status"), /could not reach its service/);
  assert.deepEqual(await shown(page), ["hello there"]);
});

pageTest("a browser with no recogniser says so", async (page) => {
  await page.addInitScript("SpeechRecognition = webkitSpeechRecognition = undefined");
  await page.reload();
  await page.click("#speak");
  assert.match(await page.innerText("#status"), /has no speech recogniser/);
});

pageTest(
  "nothing scrolls sideways on a phone",
  async (page) => {
    await page.fill("#typed", `so um ${"w".repeat(300)} is a long word`);
    await page.locator("label:has(#model)").evaluate((label) => label.removeAttribute("hidden"));
    const overflows = await page
      .locator("html, .pane")
      .evaluateAll((boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth));
    assert.deepEqual(overflows, [0, 0, 0]);
  },
  { viewport: { width: 320, height: 640 }, hasTouch: true, colorScheme: "dark" },
);

test("the benchmark gives a time", async () => {
  await using page = await browser.newPage();
  await page.goto(url);
  await page.click("#benchmark");
  await page.locator("#speed", { hasText: "µs" }).waitFor({ timeout: 120_000 });
  assert.match(await page.innerText("#speed"), /^[1-9]\d* µs a word$/);
  assert.ok(await page.isEnabled("#replay"));
});

test("a model that cannot be fetched gives a message", async () => {
  await using page = await browser.newPage();
  await page.route("**/*.tflite", (route) => route.fulfill({ status: 404 }));
  await page.goto(url);
  await page.locator("#status", { hasText: "cannot read" }).waitFor();
  assert.match(await page.innerText("#status"), /'default': the server answered 404/);
  assert.ok(await page.isDisabled("#replay"));
});

pageTest("a page can load a model by a relative URL", async (page) => {
  const text = await page.evaluate(async () => {
    const unfalter = await import("unfalter");
    const cleaner = await unfalter.Cleaner.load({ model: "unfalter/models/open.tflite" });
    return cleaner.clean("\ufeffso i uh i agree \0").text;
  });
  assert.equal(text, (await Cleaner.load()).clean("\ufeffso i uh i agree \0").text);
});
