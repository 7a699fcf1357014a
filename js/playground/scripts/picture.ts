/** Takes the README's picture from the built site: the head-on, at its cut tick. */

import { withSite } from "./site.ts";

await withSite({ viewport: { width: 1280, height: 780 } }, async (page) => {
  await page.goto("#scene=head-on&tick=0");
  await page.getByText("Nothing found under local.").waitFor();
  await page.getByText("warning under plain").waitFor();
  await page.keyboard.press("n");
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.locator("[data-picture=finished]").waitFor();
  await page.screenshot({ path: "../../docs/playground.png" });
});
