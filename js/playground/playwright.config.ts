import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.ts";

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  // Software WebGL takes every core already.
  workers: 1,
  reporter: "list",
  // These only bound a hang. No test measures speed.
  timeout: 120_000,
  expect: { timeout: 40_000 },
  use: {
    launchOptions: launchOptions(),
    viewport: { width: 1024, height: 640 },
    screenshot: "only-on-failure",
  },
});
