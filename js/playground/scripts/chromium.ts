import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** How to start the machine's own Chromium: the one that `CHROMIUM` names, or the first on the path. */
export function launchOptions(): LaunchOptions {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((file) =>
    existsSync(file),
  );
  const executablePath = process.env.CHROMIUM ?? onPath;
  if (!executablePath)
    throw new Error(`None of ${NAMES.join(", ")} is on the path. Install one, or set CHROMIUM to its file.`);
  // Without a graphics card, WebGL is drawn in software.
  return { executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic"] };
}
