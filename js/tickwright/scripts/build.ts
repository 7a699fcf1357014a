// Builds the package into dist/: the Rust to WebAssembly, and the TypeScript to JavaScript with types.

import binaryen from "binaryen";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
/** Each entry point's file, and the crate's features for it. */
const MODULES = { "planner2d.wasm": "dim2", "planner3d.wasm": "dim3", "planner.wasm": "dim2,dim3" };
const root = fileURLToPath(new URL("..", import.meta.url));
const repository = join(root, "..", "..");
const built = resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", TARGET, "wasm");

// Panic messages name source files, and must not name the folders of the machine that built them.
const remapped = [process.env.CARGO_HOME ?? join(homedir(), ".cargo"), repository];
const env = {
  ...process.env,
  CARGO_ENCODED_RUSTFLAGS: remapped.map((from) => `--remap-path-prefix=${from}=`).join("\x1f"),
};

/** Takes the dimension out of the functions' names, so that sorting them puts each 2D function beside its 3D twin. */
function withTwinNames(bytes: Buffer): Buffer {
  const text = bytes.toString("latin1");
  const start = text.lastIndexOf("\x04name");
  const names = text.slice(start).replace(/(dim|parry)[23]/g, "$1_");
  return Buffer.from(text.slice(0, start) + names, "latin1");
}

function optimized(bytes: Buffer): Uint8Array {
  const module = binaryen.readBinary(withTwinNames(bytes));
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // Functions that stay whole are alike in 2D and 3D, and compress better side by side.
  binaryen.setOneCallerInlineMaxSize(40);
  module.optimize();
  module.runPasses([
    "reorder-functions-by-name",
    "strip-debug",
    "strip-dwarf",
    "strip-producers",
    "strip-target-features",
  ]);
  if (!module.validate()) throw new Error("the optimized module is not valid");
  return module.emitBinary();
}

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
  ([file, features]) => [file, optimized(compiled(features))] as const,
);

rmSync(join(root, "dist"), { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "-p", "tsconfig.build.json"], { cwd: root, stdio: "inherit" });
for (const [file, bytes] of modules) writeFileSync(join(root, "dist/wasm", file), bytes);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"])
  copyFileSync(join(repository, licence), join(root, licence));
