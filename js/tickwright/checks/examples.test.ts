// Plays the examples in headless Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { numberIn, reaches, withBrowser, withBuilt } from "./browser.js";

test("the driving game's head-on is solid, and is not under plain", async () => {
  await withBuilt("examples/driving", (url) =>
    withBrowser(async (open) => {
      const page = await open(url);
      await page.waitForSelector("canvas");
      await page.keyboard.down("ArrowUp");
      await page.keyboard.press("KeyR");
      await reaches(page, "speed", 30);
      await reaches(page, "crashes", 1);
      assert.ok((await numberIn(page, "overlap")) < 2);
      await page.keyboard.press("KeyP");
      await page.waitForSelector("#policy:text('plain')");
      await reaches(page, "overlap", 5);
    }),
  );
});

test("a client predicts its car into another, with the far ones as proxies, against a server in Node", async () => {
  const server = spawn(process.execPath, ["--import", "tsx", "examples/multiplayer/server.ts", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    let url: string | undefined;
    for await (const line of createInterface(server.stdout)) if ((url = /^Open (.*)/.exec(line)?.[1])) break;
    await withBrowser(async (open) => {
      const first = await open(url ?? assert.fail("the server stopped"));
      await reaches(first, "confirmed", 10);
      assert.equal(await numberIn(first, "proxies"), 2);
      const second = await open(first.url());
      await reaches(second, "confirmed", 10);
      const parked = await numberIn(second, "east");
      await first.keyboard.down("ArrowRight");
      await reaches(first, "crashes", 1);
      // The second player learns of the first one's driving only from the server.
      await reaches(second, "corrections", 1);
      await reaches(second, "east", parked + 2);
    });
  } finally {
    server.kill();
  }
});
