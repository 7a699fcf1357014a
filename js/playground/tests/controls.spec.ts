import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { test } from "./page.ts";

test("settings change the run, and go into the TOML and the link", async ({ site, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const copied = async (button: string) => {
    await site.button(button).click();
    await expect(site.button(button)).toHaveCount(0);
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await site.visit("scene=head-on&tick=16");
  const steps = site.reading("right", "steps");
  await expect(steps).toHaveText(/^\d+ steps$/);
  const finely = parseInt(await steps.innerText());
  await site.slider("Tolerance").press("End");
  await expect.poll(async () => parseInt(await steps.innerText())).toBeLessThan(finely);
  await site.slider("Tick rate").press("End");
  await site.slider("Iterations").press("ArrowRight");
  await page.getByLabel("extrapolate").check();
  await expect(page.locator(".clock")).toContainText("tick 64 of 480");
  await expect(page.getByLabel("Settings as TOML")).toContainText("solver_iterations = 6");
  expect(await copied("Copy TOML")).toMatch(/^\[settings\]\nhz = 240\n[^]*tolerance = 1\n/);
  const hash = site.inspector("right").locator("[data-reading=hash]");
  const shown = await hash.innerText();

  const download = page.waitForEvent("download");
  await site.button("Save scene").click();
  expect(await readFile(await (await download).path(), "utf8")).toMatch(
    /hz = 240[^]*drawing = "extrapolate"/,
  );

  await site.visit(new URL(await copied("Copy link")).hash.slice(1));
  await expect(hash).toHaveText(shown);
  await expect(page.getByLabel("extrapolate")).toBeChecked();
});

test("a frame that is due more ticks than it may run drops time", async ({ site, page }) => {
  await site.visit("scene=slow-frames&fps=10");
  await expect(page.locator("[data-reading=dropped]")).toContainText(/Dropped: (0\.[3-9]|1)/);
});

test("a bad address names its faults, and the page still runs", async ({ site, page }) => {
  await site.visit("scene=nowhere&hz=-3&left=best&colour=red");
  await expect(site.alert).toContainText("`hz` must be a number from 1 to 10000, not `-3`");
  await expect(site.alert).toContainText("`left` must be plain,");
  await expect(site.alert).toContainText("unknown key, `colour`");
  await expect(site.alert).toContainText("no built-in scene is named `nowhere`");
  await expect(site.scene).toHaveText("head-on");
  await page.evaluate(() => (location.hash = "file=a.toml&data=eJwr"));
  await expect(site.alert).toContainText("the `data` of `a.toml` is damaged or cut off");
});

test("it works from the keyboard, and at a phone's width", async ({ site, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await site.visit("scene=head-on&tick=3");
  await site.settled();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const clock = page.locator(".clock");
  await page.keyboard.press(".");
  await expect(clock).toContainText("tick 4 of");
  await page.keyboard.press("n");
  await expect(site.reading("right", "steps")).toHaveText(/\d steps/);
  await expect(site.reading("right", "steps")).toBeInViewport();

  for (let stop = 0; stop < 3; stop++) await page.keyboard.press("Tab");
  await expect(page.locator("canvas")).toBeFocused();
  await page.keyboard.press("ArrowLeft");
  await expect(page).toHaveURL(/view=/);
  await page.keyboard.press(" ");
  await expect(site.button("Pause")).toBeVisible();
});
