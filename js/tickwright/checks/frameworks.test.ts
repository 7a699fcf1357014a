// Plays each framework's page of frameworks/ in headless Chromium, on a WebGL canvas.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { withBrowser, withBuilt } from "./browser.js";
import type { Crash } from "./frameworks/page.js";
import type { Results as ReactResults } from "./frameworks/react.js";
import type { Results as ThrelteResults } from "./frameworks/threlte.js";

/** What stops a car of 1,000 kg at 30 m/s, in newton seconds. */
const MOMENTUM = 30_000;
/** Of two boxes. */
const TRIANGLES = 24;

function near(value: number, due: number, within: number, what: string): void {
  assert.ok(Math.abs(value - due) <= within, `${what} is ${value}, and not within ${within} of ${due}`);
}

function assertSolid({ overlap, hits, impulse, triangles }: Crash, dueHits: number): void {
  near(overlap, 0, 0.02, "the overlap");
  near(impulse, MOMENTUM, MOMENTUM / 20, "the impulse");
  assert.deepEqual({ hits, triangles }, { hits: dueHits, triangles: TRIANGLES });
}

function assertSinks({ overlap }: { overlap: number }): void {
  assert.ok(overlap > 0.2, `${overlap} m deep`);
}

function checkReact({ plain, solid }: ReactResults): void {
  assertSinks(plain.crash);
  assertSolid(solid.crash, 2);

  assert.ok(plain.walk.walked > 1 && plain.walk.jumped > 0.5, "ecctrl's character must walk and jump");
  for (const what of ["standing", "walked", "jumped"] as const)
    near(solid.walk[what], plain.walk[what], 0.01, what);
  assertSinks(plain.walk);
  assert.ok(solid.walk.overlap < 0.02, `a car is ${solid.walk.overlap} m deep in the character`);
  near(solid.walk.thrownAt, 60, 6, "the character's speed after the hit");
}

function checkThrelte({ plain, removed, plainPolicy, varying, solid }: ThrelteResults): void {
  [plain, removed, plainPolicy].forEach(assertSinks);
  assert.deepEqual(removed.hashes, plain.hashes);
  for (const game of [varying, ...solid]) {
    assertSolid(game, 2);
    assert.deepEqual(game.gate, ["enter", "exit"]);
    assert.deepEqual(game.events.slice(0, 3), ["sensor_entered", "sensor_left", "contact_began"]);
    // Threlte skips its interpolation for a body whose `setTranslation` was called.
    near(game.topSpeed, 30, 0.3, "the top speed as drawn");
  }
  const hashes = solid.map((game) => game.hashes.slice(0, 12));
  assert.deepEqual([hashes[0].length, hashes[1], hashes[2]], [12, hashes[0], hashes[0]]);
}

test("the frameworks' games", (context) =>
  withBuilt("checks/frameworks", (url) =>
    withBrowser(async (open) => {
      const visit = (name: string, title: string, check: (results: never) => void) =>
        context.test(`${name}: ${title}`, async (own) => {
          const page = await open(`${url}${name}.html`);
          const results = (await page.textContent("output")) ?? "";
          await page.close();
          own.diagnostic(results.replace(/"hashes":\[.*?\],/g, ""));
          check(JSON.parse(results) as never);
        });
      await visit("react", "crashes are solid and heard, and ecctrl moves as it did", checkReact);
      await visit("three", "a crash is solid while the addon's timer runs", (crash) => assertSolid(crash, 1));
      await visit("threlte", "crashes are solid, heard and smooth at any frame rate", checkThrelte);
    }),
  ));

test("the manual has the recipe for Threlte that is tested", () => {
  const recipe = readFileSync("examples/threlte/SolidCrashes.svelte", "utf8");
  assert.ok(readFileSync("../../docs/threlte.md", "utf8").includes(recipe));
});
