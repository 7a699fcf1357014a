// A loop with a varying timestep can have a frame of no length, or next to none.

import assert from "node:assert/strict";
import { test } from "node:test";
import { type Policy, stateHash } from "tickwright";
import { run } from "./support/scenes.js";
import { depthOf, DIMENSIONS, GRAVITY, Stage } from "./support/stage.js";

for (const build of DIMENSIONS) {
  for (const timestep of [0, 1e-9, 5e-5]) {
    for (const policy of ["local", "adaptive", "plain"] as Policy[]) {
      test(`${build.name}, ${policy}: a tick of ${timestep} s does what rapier.js's step does`, () => {
        const [ours, plain] = [0, 1].map(() => {
          const stage = new Stage(build, { policy }, GRAVITY);
          stage.ground();
          stage.moving(0, 0.5, 1);
          stage.moving(5, 9, 3);
          return stage;
        });
        for (const length of [timestep, 1 / 60, 1 / 60, timestep, timestep, 1 / 60]) {
          ours.world.timestep = plain.world.timestep = length;
          assert.equal(ours.ticker.tick().steps, 1);
          plain.world.step();
          assert.equal(stateHash(ours.world), stateHash(plain.world));
          assert.equal(ours.world.timestep, plain.world.timestep);
        }
      });
    }

    test(`${build.name}: a crash stays solid with a tick of ${timestep} s after each of its own`, () => {
      const stage = new Stage(build);
      const [a, b] = stage.headOn();
      for (let frame = 0; frame < 8; frame++) {
        stage.world.timestep = frame % 2 ? timestep : 1 / 60;
        const [{ events }] = run(stage.ticker, 1);
        assert.ok(depthOf(a, b) < 0.02 && events.every(({ impulse }) => Number.isFinite(impulse)));
      }
      assert.ok(a.isEnabled() && Math.abs(a.linvel().x) < 1, `${a.linvel().x} m/s are left`);
    });
  }
}
