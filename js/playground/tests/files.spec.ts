import { randomBytes } from "node:crypto";
import { expect } from "@playwright/test";
import { test } from "./page.ts";
import { crash, glb, gltf, heavy } from "./scenes.ts";

test("a dropped GLB runs, and so does a glTF with its buffer", async ({ site }) => {
  await site.visit("tick=0");
  const { json, buffer } = gltf("data/floor.bin");
  await site.drop({ "fall.gltf": json });
  await expect(site.alert).toContainText("data/floor.bin can't be read: drop it together with the scene");

  for (const [name, files] of [
    ["fall.glb", { "fall.glb": glb() }],
    ["fall.gltf", { "floor.bin": buffer, "fall.gltf": json }],
  ] as const) {
    await site.drop(files);
    await expect(site.scene).toHaveText(name);
    await site.settled();
    await site.slider("Tick").press("Home");
    await site.button("Next cut").click();
    await expect(site.inspector("right")).toContainText(/floor and meteor closed at 3[01][\d.]* m\/s/);
    await expect(site.alert).toHaveCount(0);
  }
  expect((await site.colours("right")).cut).toBeGreaterThan(200);
});

test("a bad file shows its error and leaves the scene running", async ({ site, page }) => {
  await site.visit("scene=t-bone&hz=30&speed=0.1");
  for (const [name, content, error] of [
    ["typo.toml", "format = 1\n[[body]]\nname = 'a'\nbal = 1", /typo\.toml:4: .*bal\b/],
    ["cut.glb", glb().subarray(0, 100), /cut\.glb: /],
    ["notes.txt", "hello", /notes\.txt: .*\.toml/],
    ["empty.toml", "format = 1", /empty\.toml: it has no bodies/],
  ] as const) {
    await site.drop({ [name]: content });
    await expect(site.alert).toContainText(error);
  }
  await expect(site.scene).toHaveText("t-bone");
  await expect(site.slider("Tick rate")).toHaveAttribute("aria-valuetext", "30 Hz");
  await expect(page.locator(".clock")).not.toHaveText((await page.locator(".clock").textContent()) ?? "");
});

test("names stay text, and a link carries a small file", async ({ site, page }) => {
  const [name, file] = ["<img src=x onerror=alert(1)>", "<i>&#%.toml"];
  await site.visit("tick=0");
  await site.drop({ [file]: crash(name, "<b>b</b>") });
  await expect(site.scene).toHaveText(file);
  await site.settled();
  await site.button("Next cut").click();
  await expect(page).toHaveURL(/tick=2&.*data=/);

  await site.visit(new URL(page.url()).hash.slice(1));
  await expect(site.scene).toHaveText(file);
  await expect(site.inspector("right")).toContainText(`${name} and <b>b</b> closed at 60 m/s`);
  await expect(page.getByLabel("Doctor")).toContainText(name);
  await expect(page.locator(":is(main, aside) :is(img, i, code b)")).toHaveCount(0);
});

test("the controls work while a scene is too heavy to finish a tick", async ({ site, page }) => {
  await site.visit("tick=0");
  await site.drop({ "heavy.toml": heavy() });
  await expect(site.scene).toHaveText("heavy.toml");
  await expect(site.slider("Iterations")).toHaveAttribute("aria-valuetext", "256");
  await site.button("Pause").click();
  await expect(site.button("Play")).toBeVisible();
  await expect(page.locator(".clock")).toContainText("tick 0 of 300");
  await page.getByLabel("Scene", { exact: true }).selectOption("rear-end");
  await expect(page.locator(".clock")).toContainText("of 120");
  await site.settled();
  // Only the painter is left.
  await expect.poll(() => page.workers().length).toBe(1);
});

test("a file opens with its own policy and drawing, and is saved with them", async ({ site, page }) => {
  await site.visit("tick=0&right=uniform&drawing=none");
  await expect(page.getByLabel("Settings as TOML")).toContainText('policy = "uniform"');
  await site.drop({ "own.toml": crash("a", "b") });
  await expect(site.scene).toHaveText("own.toml");
  await expect(page.getByLabel("interpolate")).toBeChecked();
  await expect(page.getByLabel("Settings as TOML")).toContainText('policy = "local"');
  expect(await site.saved()).not.toMatch(/uniform|drawing/);
});

test("a link to a file that is too large for it waits for that file through a reload", async ({
  site,
  page,
}) => {
  const large = `${crash("a", "b")}\n# ${randomBytes(40_000).toString("hex")}`;
  await site.visit("hz=30&tick=2&file=large.toml");
  for (const reload of [true, false]) {
    await expect(site.alert).toContainText("Drop that file here");
    await site.settled();
    await site.painted();
    await expect(page).toHaveURL(/hz=30&tick=2&file=large\.toml$/);
    if (reload) await page.reload();
  }
  await site.drop({ "large.toml": large });
  await expect(page.locator(".clock")).toContainText("tick 2 of 10");
});
