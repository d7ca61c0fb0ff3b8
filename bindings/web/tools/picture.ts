/** picture.js FILE: photograph the demo page in the middle of its replay. */

import { launch, openDemo, serve } from "../tests/browser.js";
import { DEMO } from "../tests/repository.js";

const [path] = process.argv.slice(2);
if (!path) {
  throw new Error("give the picture's file");
}
const [server, browser] = [await serve(DEMO), await launch()];
try {
  const page = await browser.newPage({ viewport: { width: 900, height: 700 } });
  await openDemo(page, `${server.origin}/index.html`);
  await page.click("#replay");

  // The first moment that has every kind of word, once one segment has ended.
  const moment = page.locator("#heard p + p:has(.committed):has(del):has(.waiting)");
  for (let step = 0; (await moment.count()) === 0; step++) {
    if (step > 2000) {
      throw new Error("the replay never showed a waiting word");
    }
    await page.clock.runFor(200);
  }
  const height = await page
    .locator("#live")
    .evaluate((card) => card.getBoundingClientRect().bottom);
  await page.screenshot({ path, clip: { x: 0, y: 0, width: 900, height: height + 15 } });
} finally {
  await browser.close();
  server.close();
}
