// `tickwright/three` on three.js's own addon, whose clock and timer the test runs.

import assert from "node:assert/strict";
import { register } from "node:module";
import { test, type TestContext } from "node:test";
import type { RigidBody } from "@dimforge/rapier3d-compat";
import { BoxGeometry, InstancedMesh, Matrix4, Mesh, Scene, Vector3 } from "three";
import { RapierPhysics } from "three/addons/physics/RapierPhysics.js";
import { init, stateHash } from "tickwright/3d";
import { SceneTicker } from "tickwright/three";
import { ADDON_RAPIER } from "../support/addon-address.js";

const resolver = `export const resolve = (name, context, next) =>
  next(name === ${JSON.stringify(ADDON_RAPIER)} ? "@dimforge/rapier3d-compat" : name, context);`;
register(`data:text/javascript,${encodeURIComponent(resolver)}`);
await init();

const bodyOf = (mesh: Mesh) => (mesh.userData.physics as { body: RigidBody }).body;

/** Two cars of 4.4 m that meet at 60 m/s. */
async function game({ mock }: TestContext) {
  let [now, fire] = [0, (): void => undefined];
  mock.restoreAll();
  mock.method(performance, "now", () => now);
  mock.method(globalThis, "setInterval", (step: () => void) => (fire = step));
  const [physics, scene] = [await RapierPhysics(), new Scene()];
  const cars = [-1, 1].map((side) => {
    const car = new Mesh(new BoxGeometry(1.8, 1.2, 4.4));
    car.position.z = side * 4.95;
    scene.add(car);
    physics.addMesh(car, 1000);
    physics.setMeshVelocity(car, new Vector3(0, 0, side * -30));
    return car;
  });
  /** Lets time pass, and then fires the addon's timer. */
  const timer = (seconds: number) => {
    now += seconds * 1000;
    fire();
  };
  const overlap = (frame: () => void) =>
    Math.max(...Array.from({ length: 12 }, () => (frame(), 4.4 - cars[1].position.z + cars[0].position.z)));
  return { physics, scene, cars, timer, overlap };
}

test("a head-on is solid, and sinks in under the addon's own step", async (context) => {
  const plain = await game(context);
  const sunk = plain.overlap(() => plain.timer(1 / 60));
  const { physics, scene, timer, overlap } = await game(context);
  const ticker = new SceneTicker(physics, scene);
  const solid = overlap(() => (timer(1 / 60), ticker.advance(1 / 60)));
  assert.ok(sunk > 0.2 && Math.abs(solid) < 0.02, `${sunk} m deep, and ${solid} m with a ticker`);
});

test("the game is the same at any frame rate, however the addon's timer fires", async (context) => {
  const hashes = [];
  for (const rate of [20, 60, 144]) {
    const { physics, scene, cars, timer } = await game(context);
    const ticker = new SceneTicker(physics, scene, { timestep: 1 / 120, maxTicksPerFrame: 6 });
    for (let frame = 0; frame < rate / 2; frame++) {
      timer((frame % 3) / rate);
      assert.equal(physics.world.timestep, Math.fround(1 / 120));
      ticker.advance(1 / rate, ({ dt }) => physics.applyImpulse(cars[0], new Vector3(1000 * dt, 0, 0)));
    }
    assert.equal(ticker.ticks, 60);
    hashes.push(stateHash(physics.world));
  }
  assert.deepEqual(hashes.slice(1), [hashes[0], hashes[0]]);
});

test("meshes and instances move as far in each frame, and jump when they are put somewhere", async (context) => {
  const { physics, scene, cars, timer } = await game(context);
  const ticker = new SceneTicker(physics, scene);
  const boxes = new InstancedMesh(new BoxGeometry(), undefined, 2);
  for (const index of [0, 1]) boxes.setMatrixAt(index, new Matrix4().setPosition(10 + 2 * index, 0, 0));
  scene.add(boxes);
  physics.addMesh(boxes, 1);
  physics.setMeshVelocity(boxes, new Vector3(0, 0, 30), 1);
  const frame = (seconds: number) => {
    timer(seconds);
    const { version } = boxes.instanceMatrix;
    ticker.advance(seconds);
    assert.ok(boxes.instanceMatrix.version > version);
    return [cars[0].position.z, new Vector3().setFromMatrixPosition(boxes.getMatrixAt(1, new Matrix4())).z];
  };
  let last = frame(1 / 60);
  for (let count = 0; count < 8; count++) {
    const next = frame(1 / 144);
    next.forEach((z, one) => assert.ok(Math.abs(z - last[one] - 30 / 144) < 1e-4, `${last[one]} to ${z}`));
    last = next;
  }
  physics.setMeshPosition(cars[0], new Vector3(0, 0, -50));
  physics.setMeshPosition(boxes, new Vector3(0, 0, 50), 1);
  assert.deepEqual(frame(1 / 144), [-50, 50]);
});

test("it leaves alone the meshes that the addon does: those with no mass, and removed ones", async (context) => {
  const { physics, scene, cars } = await game(context);
  const ticker = new SceneTicker(physics, scene);
  const lift = new Mesh(new BoxGeometry());
  lift.position.x = 20;
  scene.add(lift);
  physics.addMesh(lift);
  bodyOf(lift).setBodyType(physics.RAPIER.RigidBodyType.KinematicPositionBased, true);
  physics.removeMesh(cars[0]);
  ticker.advance(2.5 / 60, () => bodyOf(lift).setNextKinematicTranslation(lift.position.setY(1)));
  lift.position.y = 2;
  ticker.advance(0);
  assert.deepEqual([lift.position.y, cars[0].position.z], [2, -4.95]);
  assert.ok(cars[1].position.z < 4.5);
});

test("the world waits for advance, until free gives it back to the addon", async (context) => {
  const { physics, scene, cars, timer } = await game(context);
  const first = new SceneTicker(physics, scene);
  const moves = () => {
    const before = bodyOf(cars[0]).translation().z;
    timer(1 / 60);
    return bodyOf(cars[0]).translation().z > before;
  };
  assert.equal(moves(), false);
  first.free();
  assert.equal(moves(), true);
  new SceneTicker(physics, scene).advance(0);
  first.free();
  assert.equal(moves(), false);
});

test("each mistake is refused with its remedy, and leaves the addon stepping", async (context) => {
  const { physics, scene, cars, timer } = await game(context);
  const older = { ...physics, RAPIER: { ...physics.RAPIER, version: () => "0.17.3" } };
  const refuses = (message: RegExp, ...words: unknown[]) =>
    assert.throws(() => Reflect.construct(SceneTicker, words), { name: "TickwrightError", message });
  refuses(/physics must be what `await RapierPhysics\(\)` gives, not a promise/, Promise.resolve(), scene);
  refuses(/scene must be a three.js Object3D, not undefined/, physics);
  refuses(/options must be an object, not null/, physics, scene, null);
  refuses(/timestep must be a finite number above zero, not 0/, physics, scene, { timestep: 0 });
  refuses(/no key "tolerence"/, physics, scene, { tolerence: 1 });
  refuses(/has loaded 0.17.3: use three.js r187 or r188/, older, scene);
  timer(1 / 60);
  assert.ok(cars[0].position.z > -4.5);
  new SceneTicker(physics, scene).advance(0);
  refuses(/has a SceneTicker already/, physics, scene);
});
