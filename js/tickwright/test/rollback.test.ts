import assert from "node:assert/strict";
import { test } from "node:test";
import { type Policy, stateHash, syncTest, Ticker } from "tickwright";
import { RAPIER } from "./support/rapier.js";
import {
  add,
  addGround,
  along,
  ColliderDesc,
  crash,
  cube,
  kinds,
  RigidBodyDesc,
  run,
  space,
  vector,
} from "./support/scenes.js";

for (const policy of ["local", "adaptive", "uniform", "plain"] as Policy[]) {
  test(`${policy}: a yard of stacks, joints, sensors and shots passes the sync test, and ends as with no rollback`, () => {
    const yard = () => {
      const { world, ticker } = space({ policy }, 9.81);
      addGround(world);
      world.createCollider(cube(1).setTranslation(-3, 1, 0).setSensor(true));
      const at = (y: number, z: number) =>
        RigidBodyDesc.dynamic().setTranslation(0, y, z).setLinearDamping(0.1);
      for (let box = 0; box < 6; box++) add(world, at(0.5 + (box % 3), box < 3 ? 0 : 1.1), cube());
      const [post, sign] = [
        add(world, RigidBodyDesc.fixed().setTranslation(0, 3, 9)),
        add(world, at(1, 9), cube()),
      ];
      world.createImpulseJoint(
        RAPIER.JointData.spherical(vector(0, 0, 0), vector(0, 2, 0)),
        post,
        sign,
        true,
      );
      const tick = (number: number) => {
        if (number % 20 === 0)
          add(
            world,
            along(0, 70).setTranslation(-5, 1.2, number === 60 ? 9 : 0.2),
            ColliderDesc.ball(0.2).setDensity(9),
          );
        if (number === 50) world.removeRigidBody(world.bodies.getAll()[2]);
        ticker.tick();
      };
      return { world, ticker, tick };
    };
    const [tested, straight] = [yard(), yard()];
    for (let number = 1; number <= 70; number++) straight.tick(number);
    assert.deepEqual(syncTest(tested.ticker, { ticks: 70, depth: 3, tick: tested.tick }), {
      rollbacks: 70,
      hash: stateHash(straight.world),
      desync: undefined,
    });
  });
}

test("the sync test finds state that the game does not save", () => {
  const results = [false, true].map((saves) => {
    const { world, ticker } = space();
    const body = add(world, along(0), cube());
    let calls = 0;
    const tick = () => {
      body.setAngvel(vector(0, ++calls, 0), true);
      ticker.tick();
    };
    const game = { save: () => calls, restore: (saved: number) => (calls = saves ? saved : calls) };
    const { desync } = syncTest(ticker, { ticks: 5, tick, game });
    return desync && [desync.tick, desync.field, desync.body === body];
  });
  assert.deepEqual(results, [[1, "rotation", true], undefined]);
});

test("a rollback keeps the game's objects, brings back what was removed, and marks replayed ticks", () => {
  const { world, ticker, a, b } = crash({ closing: 60, offset: 0.5 });
  b.userData = "the other car";
  ticker.tick();
  const snapshot = ticker.save();
  const first = run(ticker, 6);
  const hash = stateHash(world);
  world.removeRigidBody(b);
  a.collider(0).setHalfExtents(vector(0.1, 0.1, 0.1));
  const late = add(world, along(50), cube());
  world.gravity = vector(0, 5, 0);
  ticker.tick();

  ticker.rollBack(snapshot);
  assert.ok(b.isValid() && !late.isValid() && world.getRigidBody(b.handle).userData === "the other car");
  const second = run(ticker, 8, () => ticker.ticks === 7 && assert.equal(stateHash(world), hash));
  assert.deepEqual(kinds(second.slice(0, 6), a, b), kinds(first, a, b));
  assert.deepEqual(
    second.map(({ replayed }) => replayed),
    [true, true, true, true, true, true, true, false],
  );
});

test("a snapshot's bytes start another machine's world", () => {
  const { world, ticker } = crash({ closing: 60, offset: 0.5 });
  run(ticker, 2);
  const joined = new Ticker(RAPIER, RAPIER.World.restoreSnapshot(ticker.save().bytes));
  const before = stateHash(world);
  run(ticker, 20, () => joined.tick());
  assert.equal(stateHash(joined.world), stateHash(world));
  assert.notEqual(stateHash(world), before);
});

// A restore reads every pose anew, so one that was stale before it would be a desync.
test("the ticker keeps the very bits of bodies that are made fixed in mid-tumble", () => {
  const { world, ticker } = space({}, 9.81);
  addGround(world);
  const frozen = Array.from({ length: 30 }, (_, lane) =>
    add(
      world,
      along(0)
        .setTranslation(lane * 3, 0.7, 0)
        .setAngvel(vector(3, lane / 3, 5)),
      cube(),
    ),
  );
  run(ticker, 5);
  for (const body of frozen) body.setBodyType(RAPIER.RigidBodyType.Fixed, true);
  assert.equal(ticker.advance(3.5 / 60).reports.length, 3);
  for (const body of frozen) assert.deepEqual(ticker.pose(body).rotation, { ...body.rotation() });
});

test("in a world from a snapshot's bytes, a collider with no body has none", () => {
  const original = new RAPIER.World({ x: 0, y: 0, z: 0 });
  original.createCollider(RAPIER.ColliderDesc.cuboid(0.05, 5, 5));
  const shot = original.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic().setTranslation(-2, 0, 0).setLinvel(90, 0, 0),
  );
  original.createCollider(RAPIER.ColliderDesc.ball(0.1), shot);
  const [first, second] = [original, RAPIER.World.restoreSnapshot(original.takeSnapshot())].map((world) => {
    const ticker = new Ticker(RAPIER, world);
    const events = Array.from({ length: 5 }, () => ticker.tick().events).flat();
    return [stateHash(world), events.map(({ a, b }) => a.body === null || b.body === null)];
  });
  assert.deepEqual(second, first);
  assert.ok(first[1].length > 0);
});
