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

  expect(await site.saved()).toMatch(/hz = 240[^]*drawing = "extrapolate"/);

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
  await expect(site.alert).toContainText("hz must be a number from 1 to 10000, not -3");
  await expect(site.alert).toContainText("left must be plain,");
  await expect(site.alert).toContainText("unknown key, colour");
  await expect(site.alert).toContainText("no built-in scene is named nowhere");
  await expect(site.scene).toHaveText("head-on");
  await page.evaluate(() => (location.hash = "file=a.toml&data=eJwr"));
  await expect(site.alert).toContainText("the data of a.toml is damaged or cut off");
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

test("the keys work after a menu or a button was used", async ({ site, page }) => {
  await site.visit("scene=head-on&left=fixed:4&tick=0&hz=50");
  await site.settled();
  const [clock, steps] = [page.locator(".clock b"), site.reading("right", "steps")];
  await page.getByLabel("Scene", { exact: true }).focus();
  await page.keyboard.press("p");
  await expect(steps).toHaveText(/\d steps/);
  await expect(site.scene).toHaveText("head-on");

  await page.keyboard.press("r");
  await site.button("Next cut").click();
  await expect(steps).toHaveText(/\d steps/);
  expect(Number(await clock.innerText())).toBeGreaterThan(5);
  await page.keyboard.press(" ");
  await expect(site.button("Pause")).toBeVisible();

  for (const [key, rate] of [
    ["ArrowRight", 60],
    ["ArrowLeft", 50],
    ["ArrowLeft", 45],
  ] as const) {
    await site.slider("Tick rate").press(key);
    await expect(site.slider("Tick rate")).toHaveAttribute("aria-valuetext", `${rate} Hz`);
  }
  await site.drop({ "typo.toml": "format = 1\nbodies = 1" });
  await expect(site.alert.locator("code").first()).toHaveText("bodies");
  await page.keyboard.press("Escape");
  await expect(site.alert).toHaveCount(0);
});

test("a proved fix is applied with a button, and goes into the link and the scene", async ({
  site,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await site.visit("scene=bending&tick=0");
  await site.settled();
  const [doctor, apply] = [page.getByLabel("Doctor"), site.button("Apply fix").first()];
  const findings = doctor.locator("summary");
  await expect(doctor.getByRole("heading")).toContainText(`${await findings.count()} finding`);
  for (const finding of await findings.all()) await expect(finding).toBeInViewport({ ratio: 1 });
  await apply.click();
  await expect(doctor).toContainText("The right side has");
  await site.settled();
  await expect(findings.filter({ hasText: "joint-bend warning under plain" })).toHaveCount(2);
  await expect(findings.filter({ hasText: /warning under.* local/ })).toHaveCount(0);
  await expect(page).toHaveURL(/fixes=/);
  expect(await site.saved()).toMatch(/min_steps|solver_iterations/);
  await site.button("Undo").click();
  await expect(findings.filter({ hasText: /warning under.* local/ })).toHaveCount(6);
});
