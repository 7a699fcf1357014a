import { expect } from "@playwright/test";
import { test } from "./page.ts";

test("the head-on sinks in under plain, in red, and stays solid under local", async ({ site }) => {
  await site.visit("tick=0");
  await site.settled();
  expect(await site.centimetres("left", "worst")).toBeGreaterThan(50);
  expect(await site.centimetres("right", "worst")).toBeLessThan(2);
  expect(await site.colours("left")).toMatchObject({ red: 0, cut: 0 });
  await expect(site.page.getByLabel("Doctor")).toContainText("tunnelling warning under plain");

  await site.button("Next cut").click();
  await expect(site.inspector("right")).toContainText(
    /steps for 2 bodies.*a and b closed at (59|60)[\d.]* m\/s/,
  );
  await expect(site.inspector("left")).toContainText(/Calm.*a and b overlap by \d\d cm/);
  const [left, right] = [await site.colours("left"), await site.colours("right")];
  expect([left.red > 100, left.cut]).toEqual([true, 0]);
  expect([right.red, right.cut > 1000]).toEqual([0, true]);
});

test("scrubbing shows the tick under the pointer, and the same state each time", async ({ site, page }) => {
  await site.visit("scene=head-on&tick=18");
  await site.settled();
  const hash = site.inspector("left").locator("[data-reading=hash]");
  const first = await hash.innerText();
  const lane = await page.locator(".lane svg").first().boundingBox();
  if (!lane) throw new Error("there is no timeline");
  const over = (tick: number) => page.mouse.move(lane.x + (lane.width * (tick + 0.5)) / 121, lane.y + 10);

  await site.button("Play").click();
  await over(100);
  await page.mouse.down();
  await expect(page.locator(".clock")).toContainText("tick 100 of 120");
  expect(await site.centimetres("left", "overlap")).toBeLessThan(2);
  await expect(hash).not.toHaveText(first);
  await over(18);
  await page.mouse.up();
  await expect(hash).toHaveText(first);
  expect(await site.centimetres("left", "overlap")).toBeGreaterThan(50);
  await expect(site.button("Play")).toBeVisible();
});

test("every built-in scene opens, and those in two dimensions are drawn", async ({ site, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.setViewportSize({ width: 1200, height: 800 });
  await site.visit("scene=pong&tick=31");
  await expect(site.inspector("right")).toContainText("ball and right_paddle closed at 36 m/s");
  expect((await site.colours("right")).cut).toBeGreaterThan(10);

  const picker = page.getByLabel("Scene", { exact: true });
  const names = await picker.locator("option").allInnerTexts();
  expect(names.length).toBeGreaterThan(20);
  for (const name of names) {
    await picker.selectOption(name);
    await expect(page.locator(".notice")).toHaveCount(0);
    await expect(site.scene).toHaveText(name);
  }
});
