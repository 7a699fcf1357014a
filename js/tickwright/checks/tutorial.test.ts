// Joins the TypeScript snippets of docs/tutorial.md into one program, compiles it against the built package, and holds
// its output to what the page says.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

const TSC_FLAGS = "--strict --skipLibCheck --module preserve --target es2022 --lib esnext,dom".split(" ");

function runTutorial(): string {
  const page = readFileSync("../../docs/tutorial.md", "utf8");
  const snippets = [...page.matchAll(/^```ts\n(.*?)^```$/gms)].map(([, code]) => code);
  const folder = mkdtempSync(join(tmpdir(), "tickwright-tutorial-"));
  const node = (...words: string[]) =>
    execFileSync(process.execPath, words, { cwd: folder, encoding: "utf8" });
  try {
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(resolve("."), join(folder, "node_modules/tickwright"));
    symlinkSync(resolve("node_modules/@dimforge"), join(folder, "node_modules/@dimforge"));
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    writeFileSync(join(folder, "tutorial.ts"), snippets.join("\n"));
    node(resolve("node_modules/typescript/bin/tsc"), ...TSC_FLAGS, "tutorial.ts");
    return node("tutorial.js");
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const output = runTutorial();

/** Asserts that `count` lines match, and that the number in each is within the range. */
function assertPrints(line: RegExp, count: number, [least, most]: [number, number]): void {
  const found = numbers(line);
  assert.equal(found.length, count, output);
  assert.ok(
    found.every((number) => number >= least && number <= most),
    output,
  );
}

function numbers(line: RegExp): number[] {
  return [...output.matchAll(line)].map(([, number]) => Number(number));
}

test("the tutorial's cars sink in under Rapier's step, and not after the swap", () => {
  assertPrints(/Rapier's step: (\S+) cm/g, 1, [50, Infinity]);
  assertPrints(/tickwright: (\S+) cm/g, 1, [0, 2]);
});

test("the tutorial's car moves as far in each frame after the first tick", () => {
  const drawn = numbers(/draw at x = (\S+)/g).slice(numbers(/ran (\d+) ticks/g).indexOf(1));
  assert.equal(drawn.length, 4, output);
  drawn.slice(1).forEach((x, before) => assert.ok(Math.abs(x - drawn[before] - 0.21) < 0.015, output));
});

test("the tutorial's crash gives one event, for the sound and for the damage", () => {
  assertPrints(/play a crash of (\S+) N s/g, 1, [36_000, 38_000]);
  assertPrints(/health: (\S+)/g, 1, [60, 66]);
});

test("the tutorial's crash takes only a few extra steps", () => {
  assertPrints(/60 ticks took (\S+) steps/g, 1, [61, 69]);
});
