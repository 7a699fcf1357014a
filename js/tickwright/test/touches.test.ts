// What touches what after a tick, and with what impulse.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Policy } from "tickwright";
import { mostSteps, run, vector } from "./support/scenes.js";
import { type Build, DIMENSIONS, GRAVITY, near, Stage } from "./support/stage.js";

const MASS = 10;

function resting(build: Build, policy: Policy = "local") {
  const stage = new Stage(build, { policy }, GRAVITY);
  const [ground, box] = [stage.ground(), stage.moving(0, 0.5, 0, stage.box().setMass(MASS))];
  const [{ events }] = run(stage.ticker, 10);
  const assertWeight = () => {
    const due = MASS * GRAVITY * stage.world.timestep;
    near(stage.ticker.touch(ground, box)?.impulse ?? NaN, due, due * 0.05, "the impulse");
  };
  return { stage, ticker: stage.ticker, ground, box, began: events[0], assertWeight };
}

for (const build of DIMENSIONS) {
  test(`${build.name}: a touch has the sides of its event, and a normal from the first to the second`, () => {
    const { stage, ticker, ground, box, began } = resting(build);
    const touches = ticker.touches();
    assert.ok(Array.isArray(touches) && touches.length === 1);
    for (const touch of [touches[0], ticker.touch(ground, box), ticker.touch(box, ground)]) {
      assert.ok(touch);
      for (const side of ["a", "b"] as const) {
        assert.ok(touch[side].body === began[side].body && touch[side].collider === began[side].collider);
      }
      near(touch.normal.y, touch.a.body === ground ? 1 : -1, 0.001, "the normal");
    }
    assert.equal(ticker.touch(box, stage.moving(9, 9, 0)), undefined);
  });

  for (const policy of ["local", "adaptive", "fixed:4"] as Policy[]) {
    test(`${build.name}, ${policy}: a resting box has its weight times the tick, in calm ticks and cut ones`, () => {
      const { stage, ticker, assertWeight } = resting(build, policy);
      assertWeight();
      stage.headOn({ y: 30 });
      assert.ok(mostSteps(run(ticker, 4, assertWeight)) > 1);
    });
  }

  test(`${build.name}: a resting box has its weight times the tick while it is struck`, () => {
    const { stage, ticker, ground, box, assertWeight } = resting(build);
    ground.collider(0).setFriction(0);
    box.collider(0).setFriction(0);
    box.lockRotations(true, true);
    stage.moving(-0.9, 0.5, 30, stage.ball(0.2).setFriction(0));
    assert.ok(ticker.tick().steps > 1 && box.linvel().x > 1);
    assertWeight();
  });

  test(`${build.name}: a blow's impulse is in its own tick's touch, and not in the next`, () => {
    const stage = new Stage(build);
    const [a, b] = stage.headOn({ tick: 1 });
    stage.ticker.tick();
    near(stage.ticker.touch(a, b)?.impulse ?? NaN, 30, 0.5, "the blow");
    stage.ticker.tick();
    near(stage.ticker.touch(a, b)?.impulse ?? 0, 0, 0.5, "the next tick's impulse");
  });

  test(`${build.name}: a sleeper keeps its last impulse`, () => {
    const { ticker, box, assertWeight } = resting(build);
    run(ticker, 200);
    assert.ok(box.isSleeping());
    assertWeight();
  });

  test(`${build.name}: a touch ends when its bodies part, and a restore brings it back`, () => {
    const { ticker, ground, box, assertWeight } = resting(build);
    const snapshot = ticker.save();
    box.setTranslation(vector(0, 9, 0), true);
    ticker.tick();
    assert.deepEqual([ticker.touches(), ticker.touch(ground, box)], [[], undefined]);
    ticker.restore(snapshot);
    assertWeight();
  });

  test(`${build.name}: a collider with no body touches, and a sensor does not`, () => {
    const stage = new Stage(build, {}, GRAVITY);
    const floor = stage.world.createCollider(stage.box(5, 0.5).setTranslation(0, -0.5, 0));
    stage.fixed(0, 0, stage.box(3).setSensor(true));
    stage.moving(0, 0.5, 0);
    run(stage.ticker, 5);
    const sides = stage.ticker.touches().flatMap(({ a, b }) => [a, b]);
    assert.ok(sides.length === 2 && sides.some(({ body, collider }) => body === null && collider === floor));
  });
}
