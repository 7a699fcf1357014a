/** The built site in Chromium, and the ways in which a user reads and works it. */

import { readFile } from "node:fs/promises";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { preview } from "vite";

type Side = "left" | "right";

export class Site {
  constructor(
    readonly page: Page,
    private readonly address: string,
  ) {}

  async visit(fragment: string): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.address}#${fragment}`);
    await expect(this.slider("Tick")).toBeAttached();
  }

  slider(name: string): Locator {
    return this.page.getByRole("slider", { name, exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  reading(side: Side, name: "overlap" | "steps" | "worst"): Locator {
    return this.page.getByLabel(`The ${side} side`).locator(`[data-reading=${name}]`);
  }

  inspector(side: Side): Locator {
    return this.page.getByLabel(`This tick on the ${side}`);
  }

  get scene(): Locator {
    return this.page.getByLabel("Scene", { exact: true }).locator("option:checked");
  }

  get alert(): Locator {
    return this.page.getByRole("alert");
  }

  /** Waits until both sides have run to their end and have been examined. */
  async settled(): Promise<void> {
    await expect(this.page.locator(".waiting")).toHaveCount(0);
  }

  async painted(): Promise<void> {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await expect(this.page.locator("canvas")).toHaveAttribute("data-picture", "finished");
  }

  async centimetres(side: Side, name: "overlap" | "worst"): Promise<number> {
    return Number(/^([\d.]+) cm$/.exec(await this.reading(side, name).innerText())?.[1]);
  }

  /** The text of the file that Save scene gives. */
  async saved(): Promise<string> {
    const download = this.page.waitForEvent("download");
    await this.button("Save scene").click();
    return readFile(await (await download).path(), "utf8");
  }

  async drop(files: Record<string, string | Uint8Array>): Promise<void> {
    const all = Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] }));
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of all) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, all);
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** How many pixels in the middle of a side's picture are red, and how many have the colour of a cut, a body or a joint. */
  async colours(side: Side): Promise<Record<"red" | "cut" | "body" | "joint", number>> {
    await this.painted();
    const pane = await this.page.getByLabel(`The ${side} side`).boundingBox();
    if (!pane) throw new Error("the pane is not shown");
    const shot = await this.page.screenshot({ clip: { ...pane, y: pane.y + 55, height: pane.height - 125 } });
    return this.page.evaluate(async (png) => {
      const picture = await createImageBitmap(
        new Blob([Uint8Array.from(atob(png), (one) => one.charCodeAt(0))]),
      );
      const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      pen?.drawImage(picture, 0, 0);
      const pixels = pen?.getImageData(0, 0, picture.width, picture.height).data ?? new Uint8ClampedArray();
      const count = { red: 0, cut: 0, body: 0, joint: 0 };
      for (let at = 0; at < pixels.length; at += 4) {
        const [r = 0, g = 0, b = 0] = pixels.subarray(at, at + 3);
        count.red += Number(r > 150 && g < r / 2 && b < r / 2);
        count.cut += Number(g > 110 && r < g * 0.6 && b < g * 1.05);
        count.body += Number(r > 115 && g > 115);
        count.joint += Number(b > 200 && r > 170 && g < 150);
      }
      return count;
    }, shot.toString("base64"));
  }
}

/** Each test also fails if the page throws, logs an error, or asks another site for anything. */
export const test = base.extend<{ site: Site }, { address: string }>({
  address: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to learn what a fixture needs.
    async ({}, use) => {
      const server = await preview({ base: "/some/folder/", preview: { host: "127.0.0.1", port: 0 } });
      await use(server.resolvedUrls?.local[0] ?? "");
      await server.close();
    },
    { scope: "worker" },
  ],
  site: async ({ page, address }, use) => {
    const troubles: string[] = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") troubles.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(address).origin) troubles.push(request.url());
    });
    await use(new Site(page, address));
    expect(troubles).toEqual([]);
  },
});
