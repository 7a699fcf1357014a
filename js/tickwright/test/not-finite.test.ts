// A body that is given a number that is not finite is disabled and reported, and harms no other.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Policy } from "tickwright";
import type { RAPIER } from "./support/rapier.js";
import { run, vector } from "./support/scenes.js";
import { type Build, depthOf, DIMENSIONS, GRAVITY, near, Stage } from "./support/stage.js";

const FAULTS: Record<string, (body: RAPIER.RigidBody) => void> = {
  "a NaN force": (body) => body.addForce(vector(NaN, 0, 0), true),
  "an infinite force": (body) => body.addForce(vector(0, -Infinity, 0), true),
  "a NaN impulse": (body) => body.applyImpulse(vector(NaN, 0, 0), true),
  "a NaN velocity": (body) => body.setLinvel(vector(0, NaN, 0), true),
};

function stack(build: Build, policy: Policy = "local") {
  const stage = new Stage(build, { policy }, GRAVITY);
  stage.ground();
  const boxes = [0, 1, 2, 3].map((level) => stage.moving(0, 0.5 + level, 0));
  run(stage.ticker, 10);
  return { ticker: stage.ticker, boxes, top: boxes[3] };
}

function assertLists(listed: readonly object[], due: readonly object[]): void {
  assert.equal(listed.length, due.length);
  assert.ok(
    due.every((body) => listed.includes(body)),
    "the report does not list the game's own objects",
  );
}

for (const build of DIMENSIONS) {
  for (const policy of ["local", "adaptive"] as Policy[]) {
    for (const [name, spoil] of Object.entries(FAULTS)) {
      test(`${build.name}, ${policy}: ${name} disables the top of a stack alone, and is reported once`, () => {
        const { ticker, boxes, top } = stack(build, policy);
        spoil(top);
        const [first, ...later] = run(ticker, 5);
        assert.deepEqual(
          boxes.map((box) => box.isEnabled()),
          [true, true, true, false],
        );
        boxes.slice(0, 3).forEach((box, level) => near(box.translation().y, 0.5 + level, 0.01, "the height"));
        assertLists(first.notFinite, [top]);
        for (const report of later) assertLists(report.notFinite, []);
      });
    }
  }

  test(`${build.name}: a body whose force is mended can be enabled again`, () => {
    const { ticker, top } = stack(build);
    top.addForce(vector(NaN, 0, 0), true);
    ticker.tick();
    top.resetForces(true);
    top.setEnabled(true);
    const reports = run(ticker, 10);
    assert.ok(top.isEnabled());
    near(top.translation().y, 3.5, 0.02, "the height");
    for (const report of reports) assertLists(report.notFinite, []);
  });

  test(`${build.name}: a cut tick lists each such body, and not one that the game disabled`, () => {
    const stage = new Stage(build);
    const [a, b] = stage.headOn({ tick: 1 });
    const [parked, ...spoilt] = [10, 20, 30].map((y) => stage.moving(0, y, 0));
    parked.setEnabled(false);
    for (const body of spoilt) body.addForce(vector(NaN, 0, 0), true);
    const report = stage.ticker.tick();
    assert.ok(report.steps > 1 && depthOf(a, b) < 0.02);
    assertLists(report.notFinite, spoilt);
  });
}
