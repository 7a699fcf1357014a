/** What a visitor can see. */

import { expect } from "@playwright/test";
import { test } from "./page.ts";
import { closedRoom, crash, ramp } from "./scenes.ts";

test("bodies are seen behind walls and under a roof", async ({ site }) => {
  await site.visit("scene=sticky&tick=60");
  await site.settled();
  expect((await site.colours("right")).body).toBeGreaterThan(200);
  await site.drop({ "room.toml": closedRoom() });
  await expect(site.scene).toHaveText("room.toml");
  await site.slider("Tick").press("End");
  expect((await site.colours("right")).body).toBeGreaterThan(200);
});

test("the camera keeps bodies that leave where they started", async ({ site }) => {
  await site.visit("scene=exploding&tick=90");
  await site.settled();
  expect((await site.colours("right")).body).toBeGreaterThan(50);
  await site.drop({ "ramp.toml": ramp() });
  await expect(site.scene).toHaveText("ramp.toml");
  await site.settled();
  await site.slider("Tick").press("End");
  expect((await site.colours("right")).body).toBeGreaterThan(50);
});

test("joints are drawn, and each side's cost is on the timeline", async ({ site, page }) => {
  await site.visit("scene=trailer&left=fixed:4&tick=0");
  await site.settled();
  expect((await site.colours("right")).joint).toBeGreaterThan(20);
  await expect(page.locator("[data-reading=cost]")).toHaveText([
    /^4\.0 × plain, [\d.]+ ms$/,
    /^[\d.]+ × plain/,
  ]);
  await expect(page.locator('optgroup[label="Busy scenes"] option')).toContainText(["city", "avalanche"]);
});

test("long names leave the figures in view", async ({ site, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await site.visit("tick=0");
  await site.drop({ "long.toml": crash("a".repeat(400), "b".repeat(400)) });
  await expect(site.scene).toHaveText("long.toml");
  await site.settled();
  await site.button("Next cut").click();
  await expect(site.inspector("right").getByText("closed at 60 m/s")).toBeInViewport({ ratio: 1 });
});
