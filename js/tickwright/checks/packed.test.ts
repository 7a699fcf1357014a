// Installs the packed tarball in an empty folder, and uses it there as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer, type Rolldown } from "vite";
import { withBrowser, withBuilt } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "tickwright-"));
after(() => rmSync(folder, { recursive: true }));

const call = (program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8" });
const install = (...names: string[]) =>
  call("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...names);

function assertSolid([plain, local]: number[]): void {
  assert.ok(plain > 0.2 && Math.abs(local) < 0.02, `${plain} m deep under plain, and ${local} m under local`);
}

writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
const tarball = call("npm", "pack", "--silent", resolve(".")).trim();
install(`./${tarball}`, "@dimforge/rapier2d-compat@0.21");
cpSync("test/consumer", folder, { recursive: true });

test("it holds its licences, its README and no sources", () => {
  assert.deepEqual(readdirSync(join(folder, "node_modules/tickwright")).sort(), [
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "README.md",
    "dist",
    "package.json",
  ]);
});

test("it brings no framework with it", () => {
  const installed = readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."));
  assert.deepEqual(installed.sort(), ["@dimforge", "tickwright"]);
});

test("it installs beside frameworks that are too old for its adapters", () => {
  const game = join(folder, "older");
  mkdirSync(game);
  install("--prefix", game, "--package-lock-only", join(folder, tarball), "react@18.3.1", "three@0.150.0");
  assert.match(readFileSync(join(game, "package-lock.json"), "utf8"), /node_modules\/tickwright/);
});

test("with no other build of rapier.js, its types hold and a crash in Node is solid", () => {
  const strictly = [
    "--strict",
    "--module",
    "preserve",
    "--target",
    "es2022",
    "--lib",
    "esnext,dom",
    "--outDir",
    "out",
  ];
  call(process.execPath, resolve("node_modules/typescript/bin/tsc"), ...strictly, "node.ts");
  assertSolid(JSON.parse(call(process.execPath, "out/node.js")) as number[]);
});

for (const [entry, wasm, kilobytes] of [
  ["tickwright/2d", "planner2d.wasm", 250],
  ["tickwright/3d", "planner3d.wasm", 250],
  ["tickwright", "planner.wasm", 375],
  ["tickwright/net", "net.wasm", 110],
] as const) {
  test(`all of ${entry}, minified and with its WebAssembly, is at most ${kilobytes} kB gzipped`, async (context) => {
    writeFileSync(join(folder, "all.ts"), `import * as all from "${entry}"; console.log(all);`);
    const built = await build({
      root: folder,
      logLevel: "error",
      build: { write: false, rolldownOptions: { input: join(folder, "all.ts") } },
    });
    const files = (built as Rolldown.RolldownOutput).output.map((file) =>
      file.type === "chunk" ? file.code : file.source,
    );
    const sizes = files.map((file) => gzipSync(file, { level: 9 }).length);
    context.diagnostic(`${sizes.join(" + ")} bytes`);
    assert.ok(files.some((file) => readFileSync(`dist/wasm/${wasm}`).equals(Buffer.from(file))));
    assert.ok(!files.some((file) => typeof file === "string" && /SolidCrashes|SceneTicker/.test(file)));
    assert.ok(sizes.reduce((sum, size) => sum + size) <= kilobytes * 1000);
  });
}

test("it works under Vite, built and served, on the non-compat builds and in a worker", async () => {
  install("@dimforge/rapier2d@0.21", "@dimforge/rapier3d@0.21", "@dimforge/rapier3d-compat@0.21");
  await withBrowser(async (open) => {
    const visit = async (url: string) => {
      const page = await open(url);
      const results = JSON.parse((await page.textContent("output")) ?? "") as number[][];
      assert.equal(results.length, 3);
      results.forEach(assertSolid);
      await page.close();
    };
    await withBuilt(folder, visit);
    const server = await createServer({
      root: folder,
      logLevel: "error",
      // Bundled ahead, the non-compat builds lose their WebAssembly, with or without tickwright.
      optimizeDeps: { exclude: ["@dimforge/rapier2d", "@dimforge/rapier3d"] },
      server: { host: "127.0.0.1", port: 0 },
    });
    try {
      await visit((await server.listen()).resolvedUrls?.local[0] ?? assert.fail("Vite gave no address"));
    } finally {
      await server.close();
    }
  });
});
