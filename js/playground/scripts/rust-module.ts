import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Plugin, searchForWorkspaceRoot } from "vite";

const TARGET = "wasm32-unknown-unknown";

function run(program: string, ...words: string[]): string {
  try {
    return execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
  } catch (cause) {
    throw new Error(`\`${program} ${words.join(" ")}\` failed. The playground needs Rust, with ${TARGET}.`, {
      cause,
    });
  }
}

function build(): string {
  if (!existsSync(run("rustc", "--print", "target-libdir", "--target", TARGET))) {
    run("rustup", "target", "add", TARGET);
  }
  run("cargo", "build", "--locked", "--release", "--target", TARGET, "-p", "tickwright-playground");
  const metadata = run("cargo", "metadata", "--no-deps", "--format-version", "1");
  const folder = (JSON.parse(metadata) as { target_directory: string }).target_directory;
  return join(folder, TARGET, "release", "tickwright_playground.wasm");
}

/** Builds the Rust crate, and lets the page import it as `playground.wasm`. */
export function rustModule(): Plugin {
  return {
    name: "rust-module",
    config(_, { isPreview }) {
      if (isPreview) return undefined;
      const file = build();
      return {
        resolve: { alias: [{ find: /^playground\.wasm/, replacement: file }] },
        server: { fs: { allow: [searchForWorkspaceRoot(process.cwd()), dirname(file)] } },
      };
    },
  };
}
