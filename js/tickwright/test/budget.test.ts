// What a tick may cost, and the reasons that a report gives for one that was capped or took the whole world.

import assert from "node:assert/strict";
import { test } from "node:test";
import { type Policy, type Report, type Settings, TickwrightError } from "tickwright";
import { mostSteps, run, vector } from "./support/scenes.js";
import { type Build, depthOf, DIMENSIONS, GRAVITY, near, Stage } from "./support/stage.js";

const UNLIMITED = 1024;

function reasonsOf(reports: readonly Report[]): string[] {
  for (const { reasons, capped, wholeWorld } of reports) {
    assert.ok(Array.isArray(reasons), "the report has no array of reasons");
    assert.equal(reasons.length > 0, capped || wholeWorld);
  }
  return [...new Set(reports.flatMap(({ reasons }) => reasons))].sort();
}

function headOns(build: Build, count: number, settings: Partial<Settings> = {}): Report[] {
  const stage = new Stage(build, settings);
  for (let lane = 0; lane < count; lane++) stage.headOn({ y: lane * 3 });
  return run(stage.ticker, 3);
}

/** A heavy ball that goes into a wall of 300 bricks, and the deepest that it is in any. */
function wreck(build: Build, important?: boolean) {
  const stage = new Stage(build, {}, GRAVITY);
  stage.ground();
  const bricks = Array.from({ length: 300 }, (_, brick) =>
    stage.moving(Math.floor(brick / 10) * 0.301, 0.15 + (brick % 10) * 0.3, 0, stage.box(0.15).setMass(10)),
  );
  const ball = stage.moving(-1.5, 1.5, 25, stage.ball().setMass(200));
  if (important !== undefined) stage.ticker.setBodySettings(ball, { important });
  let depth = 0;
  const reports = run(
    stage.ticker,
    5,
    () => (depth = Math.max(depth, ...bricks.map((brick) => depthOf(ball, brick)))),
  );
  return { reports, depth };
}

test("the world's budget is 4 by default, and a wrong one or a wrong importance is refused", () => {
  const stage = new Stage(DIMENSIONS[0]);
  const refuses = (call: () => void, message: RegExp) =>
    assert.throws(call, (error) => error instanceof TickwrightError && message.test(error.message));
  assert.equal(stage.ticker.settings.worldBudget, 4);
  for (const worldBudget of [0, 1.5, NaN])
    refuses(() => stage.ticker.setSettings({ worldBudget }), /worldBudget must be/);
  const body = stage.moving(0, 0, 0);
  refuses(() => stage.ticker.setBodySettings(body, { important: "yes" as never }), /important must be/);
});

for (const build of DIMENSIONS) {
  test(`${build.name}: a lone crash has no reason, and the setting that bounds one is named`, () => {
    const reasons = (settings: Partial<Settings>) => reasonsOf(headOns(build, 1, settings));
    assert.deepEqual(reasons({}), []);
    assert.deepEqual(reasons({ maxSteps: 2 }), ["max_steps"]);
    assert.deepEqual(reasons({ budget: 2 }), ["budget"]);
    assert.deepEqual(reasons({ policy: "adaptive" }), ["policy"]);
  });

  test(`${build.name}: a crash with a multibody names it`, () => {
    const stage = new Stage(build);
    const data = stage.rapier.JointData.revolute(vector(0, 0, 0), vector(0, 2, 0), vector(0, 0, 1));
    stage.world.createMultibodyJoint(data, stage.fixed(0, 2), stage.moving(0, 0, 0, stage.ball()), true);
    stage.moving(-1.7, 0, 30, stage.ball());
    assert.deepEqual(reasonsOf(run(stage.ticker, 3)), ["multibody"]);
  });

  test(`${build.name}: a hundred crashes at once are past the world's budget, unless it is lifted`, () => {
    assert.deepEqual(reasonsOf(headOns(build, 100)), ["world_budget"]);
    const lifted = headOns(build, 100, { worldBudget: UNLIMITED });
    assert.deepEqual(reasonsOf(lifted), []);
    assert.ok(mostSteps(lifted) > 1);
  });

  test(`${build.name}: a heap is past the world's budget, and an important body stays solid in it`, () => {
    const usual = wreck(build);
    assert.ok(reasonsOf(usual.reports).includes("world_budget"));
    assert.equal(wreck(build, false).depth, usual.depth);
    const { depth } = wreck(build, true);
    assert.ok(
      depth < 0.02 && usual.depth > 0.02,
      `${depth} m deep if important, and ${usual.depth} m if not`,
    );
  });

  for (const policy of ["local", "adaptive"] as Policy[]) {
    test(`${build.name}, ${policy}: a walker who leans on a wall is cut only as they meet`, () => {
      for (const speed of [4, 9]) {
        const stage = new Stage(build, { policy }, GRAVITY);
        stage.ground();
        const wall = stage.fixed(2, 3, stage.box(0.5, 3));
        const walker = stage.moving(0, 0.9, speed, stage.rapier.ColliderDesc.capsule(0.6, 0.3).setMass(75));
        walker.lockRotations(true, true);
        const reports = run(stage.ticker, 120, () => {
          assert.ok(depthOf(walker, wall) < 0.02);
          walker.setLinvel(vector(speed, walker.linvel().y, 0), true);
        });
        near(walker.translation().x, 1.2, 0.02, "the walker's place");
        const cut = reports.filter(({ steps }) => steps > 1).length;
        assert.ok(cut <= 3, `${cut} ticks are cut at ${speed} m/s`);
      }
    });
  }
}
