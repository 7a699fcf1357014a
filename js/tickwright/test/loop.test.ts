import assert from "node:assert/strict";
import { test } from "node:test";
import { Object3D } from "three";
import { applyPose, stateHash } from "tickwright";
import { add, along, crash, cube, space, vector } from "./support/scenes.js";

test("the game is the same at any frame rate, with one callback a tick", () => {
  const hashes = [24, 60, 144].map((rate) => {
    const { world, ticker, a } = crash({ closing: 50, offset: 0.7 });
    const numbers: number[] = [];
    for (let frame = 0; frame < rate / 2; frame++) {
      ticker.advance(1 / rate, ({ number, lastReport }) => {
        assert.equal(lastReport?.tick ?? 0, number - 1);
        numbers.push(number);
        a.applyImpulse(vector(50, 0, 0), true);
      });
    }
    assert.deepEqual(
      numbers,
      Array.from({ length: 30 }, (_, tick) => tick + 1),
    );
    return stateHash(world);
  });
  assert.equal(new Set(hashes).size, 1);
});

test("a body is drawn at an even pace, one tick late, and never on the way of a teleport", () => {
  const { world, ticker } = space();
  const body = add(world, along(0, 6).setAngvel(vector(0, 1, 0)), cube());
  const mesh = new Object3D();
  for (let frame = 1; frame <= 50; frame++) {
    ticker.advance(1 / 144);
    applyPose(mesh, ticker.pose(body));
    const time = Math.max(frame / 144 - 1 / 60, 0);
    assert.ok(
      Math.abs(mesh.position.x - 6 * time) < 1e-4 && Math.abs(mesh.rotation.y - time) < 1e-3,
      `frame ${frame}`,
    );
  }
  body.setTranslation(vector(100, 0, 0), true);
  assert.equal(ticker.pose(body).translation.x, 100);
  ticker.advance(1 / 60, () => body.setTranslation(vector(-50, 0, 0), true));
  assert.ok(Math.abs(ticker.pose(body).translation.x + 50) < 0.11);
});

test("a crashed body is drawn between its two poses", () => {
  const { world, ticker } = space();
  const [a] = [-1, 1].map((side) => add(world, along(side * 0.8, -side * 40), cube()));
  assert.ok(ticker.advance(1.5 / 60).reports[0].steps > 1);
  assert.ok(Math.abs(ticker.pose(a).translation.x + 0.65) < 0.01);
});

test("a 2D pose keeps an object's depth", () => {
  const sprite = new Object3D().translateZ(4);
  applyPose(sprite, { translation: { x: 1, y: 2 }, rotation: 0.5 });
  assert.deepEqual(sprite.position.toArray(), [1, 2, 4]);
  assert.ok(Math.abs(sprite.rotation.z - 0.5) < 1e-9);
});

test("hitches drop time, bad times count as none, and time can be scaled, paused and stepped", () => {
  const { world, ticker } = space();
  const ticks = (seconds: number) => ticker.advance(seconds).reports.length;
  const hitch = ticker.advance(2);
  assert.ok(hitch.reports.length === 5 && Math.abs(hitch.dropped - 115 / 60) < 1e-9);
  assert.deepEqual([NaN, -1, Infinity, 1 / 60].map(ticks), [0, 0, 0, 1]);
  ticker.timeScale = 3;
  assert.equal(ticks(1 / 60), 3);
  ticker.paused = true;
  ticker.requestTick();
  assert.deepEqual([1, 1].map(ticks), [1, 0]);
  [ticker.paused, ticker.timeScale, world.timestep] = [false, 1, 1 / 120];
  assert.equal(ticks(1 / 60), 2);
});
