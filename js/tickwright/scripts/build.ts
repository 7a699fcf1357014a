// Builds the package into dist/: the Rust to WebAssembly, and the TypeScript to JavaScript with types.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { shrink } from "./shrink.js";

const TARGET = "wasm32-unknown-unknown";
const root = fileURLToPath(new URL("..", import.meta.url));
const repository = join(root, "..", "..");

// Panic messages name source files, and must not name the folders of the machine that built them.
const remapped = [process.env.CARGO_HOME ?? join(homedir(), ".cargo"), repository];
const env = {
  ...process.env,
  CARGO_ENCODED_RUSTFLAGS: remapped.map((from) => `--remap-path-prefix=${from}=`).join("\x1f"),
};

try {
  const words = ["build", "--locked", "--release", "--target", TARGET, "--target-dir", "target"];
  execFileSync("cargo", words, { cwd: join(root, "wasm"), env, stdio: "inherit" });
} catch {
  console.error(`The build needs Rust and its WebAssembly target: rustup target add ${TARGET}`);
  process.exit(1);
}

rmSync(join(root, "dist"), { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "-p", "tsconfig.build.json"], { cwd: root, stdio: "inherit" });
const compiled = readFileSync(join(root, "wasm/target", TARGET, "release/tickwright_wasm.wasm"));
writeFileSync(join(root, "dist/wasm/planner.wasm"), shrink(compiled));
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"])
  copyFileSync(join(repository, licence), join(root, licence));
