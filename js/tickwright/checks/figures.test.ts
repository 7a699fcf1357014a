// The whole grid of crashes, and the uniform policy beside the Rust command's.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import type { Box } from "../test/support/boxes.js";
import { fallsShort, judge, judgeAll } from "../test/support/judge.js";
import { ticked } from "../test/support/rapier.js";
import { type Case, grid } from "../test/support/traffic.js";

const repository = resolve("../..");
const script = join(repository, "../shared/acceptance/crashes.py");
const command = resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "release/tickwright");
const output = (program: string, ...words: string[]) =>
  execFileSync(program, words, { encoding: "utf8", maxBuffer: 2 ** 26 });

const cases = existsSync(script)
  ? (JSON.parse(output("python3", "-B", script, "--cases")) as Case[])
  : grid();

test("every crash of the grid is within 2 cm, with no ghost, no missed hit and its momentum kept", (context) => {
  const rows = judgeAll(ticked(), cases);
  context.diagnostic(`${cases.length} cases, at worst ${Math.max(...rows.map((row) => row.overlap))} m deep`);
  assert.equal(rows.length, 12);
  assert.deepEqual(rows.filter(fallsShort), []);
});

function sceneText(bodies: readonly Box[]): string {
  const tables = bodies.map((body, index) => {
    const keys = Object.entries({ ...body, name: `body${index}`, friction_combine: "min" });
    return ["[[body]]", ...keys.map(([key, value]) => `${key} = ${JSON.stringify(value)}`)].join("\n");
  });
  return ["format = 1", ...tables].join("\n");
}

test("uniform takes the steps that it takes in Rust", () => {
  assert.ok(existsSync(command), "build the command first: cargo build --release");
  const folder = mkdtempSync(join(tmpdir(), "tickwright-"));
  const scene = join(folder, "case.toml");
  const counts = new Set<number>();
  try {
    // 23 shares no factor with the grid's sides, so the sample has every pose, speed and phase.
    for (const one of cases.filter((_, index) => index % 23 === 0)) {
      const { steps } = judge(ticked({ policy: "uniform" }), one);
      writeFileSync(scene, sceneText(one.bodies));
      const trace = output(
        command,
        "run",
        scene,
        "--policy",
        "uniform",
        "--ticks",
        `${steps.length}`,
        "--trace",
        "-",
      );
      const inRust = trace
        .trim()
        .split("\n")
        .slice(1)
        .map((line) => (JSON.parse(line) as { steps: number }).steps);
      assert.deepEqual(steps, inRust, JSON.stringify(one));
      for (const count of steps) counts.add(count);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  assert.ok(counts.has(1) && counts.has(4));
});
