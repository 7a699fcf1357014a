import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Page } from "playwright-core";
import { build, type InlineConfig, preview } from "vite";

function findChromium(): string {
  const names = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
  return (
    process.env.CHROMIUM ??
    names.find(existsSync) ??
    assert.fail("put chromium on PATH, or its path in CHROMIUM")
  );
}

/** Runs `use` with a way to open pages, and fails if any of them logs an error. */
export async function withBrowser(
  use: (open: (url: string) => Promise<Page>) => Promise<void>,
): Promise<void> {
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--enable-unsafe-swiftshader",
  ];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const errors: string[] = [];
  const note = (page: Page, message: string) => {
    errors.push(message);
    // Whatever waits on the page then fails at once.
    void page.close();
  };
  try {
    await use(async (url) => {
      const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
      page.setDefaultTimeout(90_000);
      page.on("pageerror", ({ message }) => note(page, message));
      page.on("console", (message) => {
        if (message.type() === "error") note(page, message.text());
      });
      await page.goto(url);
      return page;
    });
  } finally {
    await browser.close();
    assert.deepEqual(errors, []);
  }
}

/** Builds a folder with Vite, and serves the result on loopback while `use` runs. */
export async function withBuilt(root: string, use: (url: string) => Promise<void>): Promise<void> {
  const config: InlineConfig = {
    root,
    logLevel: "error",
    worker: { format: "es" },
    preview: { host: "127.0.0.1", port: 0 },
  };
  await build(config);
  const server = await preview(config);
  try {
    await use(server.resolvedUrls?.local[0] ?? assert.fail("Vite gave no address"));
  } finally {
    await server.close();
  }
}

export async function numberIn(page: Page, id: string): Promise<number> {
  return Number(await page.textContent(`#${id}`));
}

export async function reaches(page: Page, id: string, least: number): Promise<void> {
  await page
    .waitForFunction(`Number(document.getElementById("${id}").textContent) >= ${least}`)
    .catch(async (cause: unknown) => {
      throw new Error(`#${id} did not reach ${least} in: ${await page.innerText("body")}`, { cause });
    });
}
