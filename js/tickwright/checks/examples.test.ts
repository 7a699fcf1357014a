// Plays the examples in headless Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { resolve } from "node:path";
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

/** Runs a server while `use` does, which gets the part of its first line that the pattern picks. */
async function withServer(
  [program, ...words]: string[],
  pattern: RegExp,
  use: (found: string) => Promise<void>,
) {
  const server = spawn(program, words, { stdio: ["ignore", "pipe", "inherit"] });
  try {
    let found: string | undefined;
    for await (const line of createInterface(server.stdout)) if ((found = pattern.exec(line)?.[1])) break;
    await use(found ?? assert.fail("the server stopped"));
  } finally {
    server.kill();
  }
}

/** A shot hits only if the states, the inputs, the view and the game's data have all crossed. */
async function play(url: string): Promise<void> {
  await withBrowser(async (open) => {
    for (const car of [47, 44]) {
      const page = await open(url);
      await page.waitForSelector(`#status:text('Car ${car}')`);
      await reaches(page, "proxies", 10);
      await reaches(page, "hits", 1);
    }
  });
}

test("a browser and a late joiner play in the city, against a server in Node", () =>
  withServer(
    [process.execPath, "--import", "tsx", "examples/multiplayer/server.ts", "0"],
    /^Open (.*)/,
    play,
  ));

test("they play against the Rust server too", () => {
  const built = resolve("../..", process.env.CARGO_TARGET_DIR ?? "target", "release/examples/prediction");
  return withServer([built, "--browser", "0"], /(\?port=\d+)/, (query) =>
    withBuilt("examples/multiplayer", (url) => play(url + query)),
  );
});
