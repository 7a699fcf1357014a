// The deterministic and SIMD builds of rapier.js, beside the main ones in one process.

import assert from "node:assert/strict";
import { test } from "node:test";
import DETERMINISTIC from "@dimforge/rapier3d-deterministic-compat";
import SIMD from "@dimforge/rapier3d-simd-compat";
import { stateHash, Ticker, TickwrightError } from "tickwright";
import type { RAPIER } from "../support/rapier.js";
import { mostSteps, run, vector } from "../support/scenes.js";
import { type Build, depthOf, DIMENSIONS, GRAVITY, near, Stage } from "../support/stage.js";

await Promise.all([DETERMINISTIC.init(), SIMD.init()]);

const OTHERS: readonly Build[] = [
  { name: "3D deterministic", rapier: DETERMINISTIC as unknown as typeof RAPIER, flat: false },
  { name: "3D SIMD", rapier: SIMD as unknown as typeof RAPIER, flat: false },
];

/** A head-on in which the left body pulls a trailer. */
function jointedCrash(build: Build, fall = 0) {
  const stage = new Stage(build, {}, fall);
  const [tractor, other] = stage.headOn({ y: 0.5, tick: 3 });
  const trailer = stage.moving(tractor.translation().x - 1.5, 0.5, tractor.linvel().x);
  stage.hinge(tractor, vector(-0.75, 0, 0), trailer, vector(0.75, 0, 0));
  return { stage, tractor, trailer, other };
}

for (const build of [...DIMENSIONS, ...OTHERS]) {
  test(`${build.name}: a head-on is solid, stops dead and is heard`, () => {
    const stage = new Stage(build);
    const [a, b] = stage.headOn();
    const reports = run(stage.ticker, 6, () => assert.ok(depthOf(a, b) < 0.02));
    near(a.linvel().x, 0, 0.1, "the speed");
    const [began] = reports.flatMap(({ events }) => events);
    near(began.impulse, 30, 0.5, "the impulse");
  });

  test(`${build.name}: a jointed crash is solid, and keeps its joint and its momentum`, () => {
    const { stage, tractor, trailer, other } = jointedCrash(build);
    run(stage.ticker, 10, () => {
      assert.ok(depthOf(tractor, other) < 0.02);
      near(tractor.translation().x - trailer.translation().x, 1.5, 0.02, "the hitch's length");
    });
    near(tractor.linvel().x + trailer.linvel().x + other.linvel().x, 30, 0.1, "the momentum");
  });

  test(`${build.name}: a crash that is restored runs again with the same bits`, () => {
    const { stage } = jointedCrash(build, GRAVITY);
    stage.ground();
    stage.ticker.tick();
    const snapshot = stage.ticker.save();
    const [first, second] = [0, 1].map(() => {
      const hashes: string[] = [];
      assert.ok(mostSteps(run(stage.ticker, 20, () => hashes.push(stateHash(stage.world)))) > 1);
      stage.ticker.restore(snapshot);
      return hashes;
    });
    assert.deepEqual(second, first);
  });
}

test("a world is refused with the module of another build", () => {
  const { world } = new Stage(DIMENSIONS[0]);
  for (const { rapier } of OTHERS) assert.throws(() => new Ticker(rapier, world), TickwrightError);
});
