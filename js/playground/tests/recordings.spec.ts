import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import { test } from "./page.ts";

/** A recording that the command makes of a built-in scene. */
function recorded(words: string): Buffer {
  const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../../target", import.meta.url));
  return execFileSync(join(target, "release/tickwright"), ["run", ...words.split(" "), "--record", "-"]);
}

function fixture(name: string): Promise<Buffer> {
  return readFile(new URL(`../../../crates/tickwright/tests/netcode/fixtures/${name}`, import.meta.url));
}

test("a dropped recording plays as it was recorded, whatever was picked before", async ({ site }) => {
  await site.visit("tick=0&right=uniform");
  await site.drop({ "game.twr": recorded("t-bone") });
  await expect(site.scene).toHaveText("game.twr");
  await site.settled();
  await site.slider("Tick").press("End");
  await expect(site.inspector("right")).toContainText("as recorded");
  await expect(site.inspector("left")).toContainText(/diverges at tick \d+/);
});

test("a damaged recording gives the cause, and what is left of it is played on request", async ({
  site,
  page,
}) => {
  const bytes = recorded("t-bone");
  await site.visit("tick=0");
  await site.drop({ "cut.twr": bytes.subarray(0, 30) });
  await expect(site.alert).toContainText(/cut\.twr: .*cut off/);
  await expect(site.alert.getByRole("button")).toHaveText(["Dismiss"]);
  await site.drop({ "flipped.twr": bytes.with(-60, ~bytes.readUint8(bytes.length - 60)) });
  await expect(site.alert).toContainText(
    /flipped\.twr: it is damaged in the block at byte \d+, after tick 90/,
  );
  await expect(site.scene).toHaveText("head-on");
  await site.button("Play the first 90 ticks").click();
  await expect(site.scene).toHaveText("flipped.twr");
  await expect(site.inspector("right")).toContainText("in the part that was recovered");
  await expect(page).toHaveURL(/recover=1/);
});

test("the last seconds of a game are shown as they happened, from any keyframe", async ({ site, page }) => {
  await site.visit("tick=0");
  await site.drop({ "end.twr": recorded("restless --ticks 2400 --last 20") });
  await expect(site.scene).toHaveText("end.twr");
  await site.settled();
  await site.slider("Tick").press("Home");
  await expect(page.locator(".clock")).toContainText("tick 1200 of 2400");
  await site.slider("Start").press("ArrowRight");
  await expect(site.slider("Tick")).toHaveAttribute("max", "600");
  await site.settled();
  await site.slider("Tick").press("End");
  await expect(site.inspector("left")).toContainText("as it happened");
  await expect(site.inspector("right")).toContainText("as recorded");
});

test("a recording's scene is saved with what it lacks", async ({ site, page }) => {
  await site.visit("tick=0");
  await site.drop({ "hooks.twr": await fixture("format-2-3d.twr") });
  await expect(site.scene).toHaveText("hooks.twr");
  await site.settled();
  expect(await site.saved()).toMatch(/^# .*keep their last velocity/m);
  await expect(page.getByRole("status")).toContainText("keep their last velocity");
});

test("a recording of the first release opens, and says why it diverges", async ({ site, page }) => {
  await site.visit("tick=0");
  await site.drop({ "old.twr": await fixture("format-1-3d.twr") });
  await expect(site.scene).toHaveText("old.twr");
  await site.settled();
  await site.slider("Tick").press("End");
  await expect(site.inspector("right")).toContainText(/diverges at tick \d+/);
  await expect(page.getByText("it was recorded on tickwright 0.1.0")).toBeAttached();
});
