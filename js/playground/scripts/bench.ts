/** Measures the built site: the time of a tick in each crash scene, and how the page answers while it plays. */

import { withSite } from "./site.ts";

const SCENES = ["head-on", "rear-end", "t-bone", "pedestrian", "trailer", "thin-wall", "town"];
const WATCH_MILLISECONDS = 4000;

/** Runs in the page, or in a worker. A timer that is late shows how long a click would have had to wait. */
async function watch(milliseconds: number): Promise<{ frames: number; held: number }> {
  const end = performance.now() + milliseconds;
  let [frames, held] = [0, 0];
  requestAnimationFrame(function count() {
    frames++;
    if (performance.now() < end) requestAnimationFrame(count);
  });
  for (let now = performance.now(); now < end; now = performance.now()) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    held = Math.max(held, performance.now() - now - 5);
  }
  return { frames, held };
}

await withSite({ viewport: { width: 1280, height: 800 } }, async (page) => {
  const rows: Record<string, object> = {};
  for (const scene of process.argv.length > 2 ? process.argv.slice(2) : SCENES) {
    await page.goto("about:blank");
    await page.goto(`#scene=${scene}&tick=0&speed=1`);
    await page
      .getByText(/Nothing found|under local/)
      .first()
      .waitFor({ timeout: 120_000 });
    const time = await page.locator(".lane p").last().getAttribute("title");
    const [mean, slowest] = (time?.match(/\d[\d.]*/g) ?? []).map(Number);
    // A change of a setting makes both workers run the scene again while it plays.
    await page.getByRole("button", { name: "Play" }).click();
    await page.getByRole("slider", { name: "Iterations" }).press("ArrowRight");
    const [painter] = page.workers();
    const [{ frames, held }, painted] = await Promise.all([
      page.evaluate(watch, WATCH_MILLISECONDS),
      painter?.evaluate(watch, WATCH_MILLISECONDS),
    ]);
    const rate = (count = 0) => Math.round((count * 1000) / WATCH_MILLISECONDS);
    rows[scene] = {
      "ms a tick": mean,
      "slowest tick": slowest,
      "page frames a second": rate(frames),
      "pictures a second": rate(painted?.frames),
      "longest wait, ms": Math.round(held),
    };
  }
  console.table(rows);
});
