import { type BrowserContextOptions, chromium, type Page } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "./chromium.ts";

/** Serves the built site, and gives `use` a page whose addresses are relative to it. */
export async function withSite(
  options: BrowserContextOptions,
  use: (page: Page) => Promise<void>,
): Promise<void> {
  const server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
  try {
    const browser = await chromium.launch(launchOptions());
    try {
      await use(await browser.newPage({ ...options, baseURL: server.resolvedUrls?.local[0] }));
    } finally {
      await browser.close();
    }
  } finally {
    await server.close();
  }
}
