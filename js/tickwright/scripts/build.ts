// Builds the package into dist/: the Rust to WebAssembly, and the TypeScript to JavaScript with types.

import binaryen from "binaryen";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const root = fileURLToPath(new URL("..", import.meta.url));
const repository = join(root, "..", "..");
const built = resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", TARGET, "wasm");

// Panic messages name source files, and must not name the folders of the machine that built them.
const remapped = [process.env.CARGO_HOME ?? join(homedir(), ".cargo"), repository];
const env = {
  ...process.env,
  CARGO_ENCODED_RUSTFLAGS: remapped.map((from) => `--remap-path-prefix=${from}=`).join("\x1f"),
};

function optimized(bytes: Uint8Array): Uint8Array {
  const module = binaryen.readBinary(bytes);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // Functions that stay whole are alike in 2D and 3D, and compress better side by side.
  binaryen.setOneCallerInlineMaxSize(40);
  module.optimize();
  module.runPasses([
    "reorder-functions",
    "strip-debug",
    "strip-dwarf",
    "strip-producers",
    "strip-target-features",
  ]);
  if (!module.validate()) throw new Error("the optimized module is not valid");
  return module.emitBinary();
}

try {
  const words = ["build", "--locked", "-p", "tickwright-wasm", "--profile", "wasm", "--target", TARGET];
  execFileSync("cargo", words, { cwd: repository, env, stdio: "inherit" });
} catch {
  console.error(`The build needs Rust and its WebAssembly target: rustup target add ${TARGET}`);
  process.exit(1);
}

rmSync(join(root, "dist"), { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "-p", "tsconfig.build.json"], { cwd: root, stdio: "inherit" });
writeFileSync(
  join(root, "dist/wasm/planner.wasm"),
  optimized(readFileSync(join(built, "tickwright_wasm.wasm"))),
);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"])
  copyFileSync(join(repository, licence), join(root, licence));
