// Every kind of shape meets every other, in 3D and in 2D.

import assert from "node:assert/strict";
import { test } from "node:test";
import RAPIER2 from "@dimforge/rapier2d-compat";
import { type Policy, stateHash, syncTest, Ticker } from "tickwright";
import { RAPIER } from "./support/rapier.js";
import { add, ColliderDesc, RigidBodyDesc, space, vector } from "./support/scenes.js";

await RAPIER2.init();

const floats = (...numbers: number[]) => new Float32Array(numbers);
const required = <T>(value: T | null): T => value ?? assert.fail("rapier.js refused a shape");
const NO_TURN = { x: 0, y: 0, z: 0, w: 1 };

// Each solid reaches 0.2 m up and down the y axis, and each piece of level has its top at zero.
const GEM = floats(0.3, 0, 0, -0.3, 0, 0, 0, 0.2, 0, 0, -0.2, 0, 0, 0, 0.3, 0, 0, -0.3);
const SOLIDS = {
  ball: ColliderDesc.ball(0.2),
  cuboid: ColliderDesc.cuboid(0.3, 0.2, 0.25),
  roundCuboid: ColliderDesc.roundCuboid(0.2, 0.15, 0.2, 0.05),
  capsule: ColliderDesc.capsule(0.1, 0.1),
  cylinder: ColliderDesc.cylinder(0.2, 0.3),
  roundCylinder: ColliderDesc.roundCylinder(0.15, 0.2, 0.05),
  cone: ColliderDesc.cone(0.2, 0.3),
  roundCone: ColliderDesc.roundCone(0.15, 0.2, 0.05),
  hull: required(ColliderDesc.convexHull(GEM)),
  roundHull: required(
    ColliderDesc.roundConvexHull(
      GEM.map((part) => part * 0.75),
      0.05,
    ),
  ),
  compound: new ColliderDesc(
    new RAPIER.Compound(
      [new RAPIER.Ball(0.1), new RAPIER.Cuboid(0.2, 0.1, 0.2)],
      [vector(0, 0.1, 0), vector(0, -0.1, 0)],
      [NO_TURN, NO_TURN],
    ),
  ),
};
const CORNERS = [vector(-9, 0, -9), vector(0, 0, 9), vector(9, 0, -9)] as const;
const LEVELS = {
  triangle: ColliderDesc.triangle(...CORNERS),
  roundTriangle: ColliderDesc.roundTriangle(...CORNERS, 0.05).setTranslation(0, -0.05, 0),
  mesh: ColliderDesc.trimesh(
    floats(-9, 0, -8, -9, 0, 9, 9, 0, 9, 9, 0, -3),
    new Uint32Array([0, 1, 2, 0, 2, 3]),
  ),
  // Only the cell under the origin is at zero, so that rows taken for columns would show.
  heightField: ColliderDesc.heightfield(
    2,
    3,
    floats(-9, -9, -9, 0, 0, -9, 0, 0, -9, -9, -9, -9),
    vector(30, 1, 20),
  ).setTranslation(1, 0, 4),
  halfSpace: new ColliderDesc(new RAPIER.HalfSpace(vector(0, 1, 0))),
  voxels: ColliderDesc.voxels(new Int32Array([-1, -1, -1, 3, 0, 0]), vector(8, 0.1, 8)).setTranslation(
    4,
    0,
    4,
  ),
};

/** How far below its place of rest a shape gets that is thrown down at another. */
function sunk(policy: Policy, thrown: RAPIER.ColliderDesc, target: RAPIER.ColliderDesc, top: number): number {
  const { world, ticker } = space({ policy });
  world.maxCcdSubsteps = 0;
  world.createCollider(target);
  const body = add(
    world,
    RigidBodyDesc.dynamic()
      .setTranslation(0, 2.3, 0)
      .setLinvel(0, -80, 0)
      .lockRotations()
      .enabledTranslations(false, true, false),
    thrown,
  );
  const began = [0, 1, 2].flatMap(() => ticker.tick().events).filter(({ kind }) => kind === "contact_began");
  if (policy === "local")
    assert.ok(
      began.length === 1 && began[0].impulse > body.mass() * 70,
      `shape ${thrown.shape.type}: ${began.length} touches, of ${began[0]?.impulse / body.mass()} m/s`,
    );
  const depth = top + 0.2 - body.translation().y;
  ticker.free();
  world.free();
  return depth;
}

for (const [targets, top] of [
  [SOLIDS, 0.2],
  [LEVELS, 0],
] as const) {
  for (const [targetName, target] of Object.entries(targets)) {
    test(`3D: every solid is stopped by a ${targetName}`, () => {
      for (const [name, thrown] of Object.entries(SOLIDS)) {
        // Rapier itself panics when a ball moves on voxels.
        if (targetName === "voxels" && ["ball", "compound"].includes(name)) continue;
        const depth = sunk("local", thrown, target, top);
        assert.ok(Math.abs(depth) < 0.02, `a ${name} is ${depth} m deep`);
      }
      assert.ok(sunk("plain", SOLIDS.cuboid, target, top) > 0.1);
    });
  }
}

const Flat = RAPIER2.ColliderDesc;
const KITE = floats(0.3, 0, 0, 0.2, -0.3, 0, 0, -0.2);
const FLAT_SOLIDS = {
  ball: Flat.ball(0.2),
  cuboid: Flat.cuboid(0.3, 0.2),
  roundCuboid: Flat.roundCuboid(0.2, 0.15, 0.05),
  capsule: Flat.capsule(0.1, 0.1),
  triangle: Flat.triangle({ x: -0.3, y: -0.2 }, { x: 0.3, y: -0.2 }, { x: 0, y: 0.2 }),
  hull: required(Flat.convexHull(KITE)),
  roundHull: required(
    Flat.roundConvexHull(
      KITE.map((part) => part * 0.75),
      0.05,
    ),
  ),
};
const FLAT_LEVELS = {
  cuboid: Flat.cuboid(50, 0.02).setTranslation(0, -0.02),
  ball: Flat.ball(3).setTranslation(0, -3),
  capsule: Flat.capsule(3, 0.05)
    .setTranslation(0, -0.05)
    .setRotation(Math.PI / 2),
  hull: required(Flat.convexHull(floats(-3, 0, 3, 0, 0, -0.1))),
  segment: Flat.segment({ x: -9, y: 0 }, { x: 9, y: 0 }),
  polyline: Flat.polyline(floats(-9, 3, -2, 0, 2, 0, 9, 3)),
  mesh: Flat.trimesh(floats(-9, 0, 0, -0.1, 9, 0), new Uint32Array([0, 1, 2])),
  heightField: Flat.heightfield(floats(3, 0, 0, 5), { x: 30, y: 1 }),
  halfSpace: new Flat(new RAPIER2.HalfSpace({ x: 0, y: 1 })),
};

for (const [targetName, target] of Object.entries(FLAT_LEVELS)) {
  test(`2D: every solid is stopped by a ${targetName}`, () => {
    const depth = (policy: Policy, thrown: RAPIER2.ColliderDesc) => {
      const world = new RAPIER2.World({ x: 0, y: 0 });
      world.maxCcdSubsteps = 0;
      world.createCollider(target);
      const body = world.createRigidBody(
        RAPIER2.RigidBodyDesc.dynamic()
          .setTranslation(0, 2.3)
          .setLinvel(0, -80)
          .lockRotations()
          .enabledTranslations(false, true),
      );
      world.createCollider(thrown, body);
      const ticker = new Ticker(RAPIER2, world, { policy });
      for (let tick = 0; tick < 3; tick++) ticker.tick();
      return 0.2 - body.translation().y;
    };
    for (const [name, thrown] of Object.entries(FLAT_SOLIDS)) {
      assert.ok(Math.abs(depth("local", thrown)) < 0.02, `a ${name} is ${depth("local", thrown)} m deep`);
    }
    assert.ok(depth("plain", FLAT_SOLIDS.cuboid) > 0.1);
  });
}

test("2D: a turned crash in pixels is solid, is drawn, and rolls back exactly", () => {
  const play = (policy: Policy) => {
    const world = new RAPIER2.World({ x: 0, y: 0 });
    world.lengthUnit = 50;
    const cars = [-1, 1].map((side) => {
      const desc = RAPIER2.RigidBodyDesc.dynamic()
        .setTranslation(side * 200, side * 15)
        .setLinvel(side * -2000, 0)
        .setRotation(side * 0.2 + 0.3);
      return world.createCollider(Flat.cuboid(110, 45), world.createRigidBody(desc));
    });
    const ticker = new Ticker(RAPIER2, world, { policy });
    let depth = 0;
    const tick = () => {
      ticker.tick();
      depth = Math.max(depth, -(cars[0].contactCollider(cars[1], 0)?.distance ?? 0));
    };
    const { desync, hash } = syncTest(ticker, { ticks: 15, tick });
    assert.deepEqual([desync, hash], [undefined, stateHash(world)]);
    const body = required(cars[0].parent());
    assert.deepEqual(ticker.pose(body), {
      translation: { ...body.translation() },
      rotation: body.rotation(),
    });
    return depth;
  };
  assert.ok(play("local") < 1);
  assert.ok(play("plain") > 10);
});
