// Builds the package into dist/: the Rust to WebAssembly, and the TypeScript to JavaScript with types.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { shrunk } from "./wasm/shrink.js";

const TARGET = "wasm32-unknown-unknown";
/** Each entry point's file, and the crate's features for it. */
const MODULES = {
  "planner2d.wasm": "dim2",
  "planner3d.wasm": "dim3",
  "planner.wasm": "dim2,dim3",
  "net.wasm": "net",
};
const root = fileURLToPath(new URL("..", import.meta.url));
const repository = join(root, "..", "..");
const built = resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", TARGET, "wasm");

// Panic messages name source files, and must not name the folders of the machine that built them.
const remapped = [process.env.CARGO_HOME ?? join(homedir(), ".cargo"), repository];
const env = {
  ...process.env,
  CARGO_ENCODED_RUSTFLAGS: remapped.map((from) => `--remap-path-prefix=${from}=`).join("\x1f"),
};

function compiled(features: string): Buffer {
  try {
    const words = ["build", "--locked", "-p", "tickwright-wasm", "--profile", "wasm", "--target", TARGET];
    const chosen = ["--no-default-features", "--features", features];
    execFileSync("cargo", [...words, ...chosen], { cwd: repository, env, stdio: "inherit" });
  } catch {
    console.error(`The build needs Rust and its WebAssembly target: rustup target add ${TARGET}`);
    process.exit(1);
  }
  return readFileSync(join(built, "tickwright_wasm.wasm"));
}

const modules = Object.entries(MODULES).map(
  ([file, features]) => [file, shrunk(compiled(features))] as const,
);

rmSync(join(root, "dist"), { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "-p", "tsconfig.build.json"], { cwd: root, stdio: "inherit" });
for (const [file, bytes] of modules) writeFileSync(join(root, "dist/wasm", file), bytes);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"])
  copyFileSync(join(repository, licence), join(root, licence));
