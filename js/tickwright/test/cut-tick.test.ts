// A cut tick acts as one tick, on all that a rapier.js body can be given.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Policy } from "tickwright";
import { RAPIER } from "./support/rapier.js";
import {
  add,
  along,
  ColliderDesc,
  crash,
  cube,
  deepest,
  mostSteps,
  RigidBodyDesc,
  run,
  space,
  speedOf,
  vector,
} from "./support/scenes.js";

const near = (value: number, due: number, within: number) =>
  assert.ok(Math.abs(value - due) <= within, `${value} is not within ${within} of ${due}`);
const ORIGIN = vector(0, 0, 0);

for (const policy of ["local", "adaptive"] as Policy[]) {
  test(`${policy}: gravity, forces and damping act once, and the game's settings are left as they were`, () => {
    const [cut, calm] = [0, 9].map((aside) => {
      const { world, ticker } = space({ policy }, 9.81);
      const [body] = [-1, 1].map((side) => {
        const one = add(
          world,
          along(side * 0.7, -side * 30)
            .setLinearDamping(2)
            .setGravityScale(0.5),
          cube().setFriction(0),
        );
        one.addForce(vector(0, 0, 30), true);
        if (side > 0) one.setTranslation(vector(0.7, aside, 0), true);
        return one;
      });
      const { steps } = ticker.tick();
      assert.deepEqual(
        [body.linearDamping(), world.timestep, world.maxCcdSubsteps, world.numSolverIterations],
        [2, Math.fround(1 / 60), 1, 4],
      );
      return { steps, velocity: body.linvel() };
    });
    assert.ok(cut.steps > 1 && calm.steps === 1);
    near(cut.velocity.y, calm.velocity.y, 0.005);
    near(cut.velocity.z, calm.velocity.z, 0.005);
  });

  test(`${policy}: masses, restitution and locks count in a blow`, () => {
    const { world, ticker } = space({ policy });
    const light = add(world, along(-2, 40), ColliderDesc.ball(0.5).setMass(1).setRestitution(1));
    const heavy = add(
      world,
      along(0).setAdditionalMass(2),
      ColliderDesc.ball(0.5).setMass(1).setRestitution(1),
    );
    const post = add(
      world,
      along(6).setTranslation(6, 0.3, 0).lockRotations().enabledTranslations(true, false, true),
      cube(),
    );
    run(ticker, 4);
    near(light.linvel().x, -20, 0.5);
    near(heavy.linvel().x, 20, 0.5);
    run(ticker, 20);
    assert.ok(post.linvel().x > 10);
    assert.deepEqual([post.translation().y, post.rotation().w], [Math.fround(0.3), 1]);
  });

  test(`${policy}: a kinematic body strikes on its way, and ends on its target`, () => {
    const { world, ticker } = space({ policy });
    const bat = add(world, RigidBodyDesc.kinematicPositionBased(), cube());
    const ball = add(world, along(1.2).setSleeping(true), ColliderDesc.ball(0.2));
    bat.setNextKinematicTranslation(vector(1, 0, 0));
    assert.ok(deepest(ticker, 1, bat, ball) < 0.02);
    near(bat.translation().x, 1, 1e-6);
    near(ball.linvel().x, 60, 1);
  });

  test(`${policy}: a dominant body gives a blow and takes none`, () => {
    const { world, ticker } = space({ policy });
    const [truck, crate] = [
      add(world, along(-1.3, 40).setDominanceGroup(1), cube()),
      add(world, along(0), cube()),
    ];
    assert.ok(deepest(ticker, 4, truck, crate) < 0.02);
    near(truck.linvel().x, 40, 0.01);
    assert.ok(truck.isDynamic() && truck.dominanceGroup() === 1);
  });
}

test("a jointed crash is local, and neither its joint nor a far chain is torn", () => {
  const { world, ticker } = space({}, 9.81);
  const links = [add(world, RigidBodyDesc.fixed().setTranslation(0, 0, 50))];
  while (links.length < 10) {
    const link = add(
      world,
      RigidBodyDesc.dynamic().setTranslation(0, 0.5 - links.length, 50),
      ColliderDesc.ball(0.2).setMass(links.length === 9 ? 10 : 1),
    );
    world.createImpulseJoint(
      RAPIER.JointData.spherical(vector(0, links.length > 1 ? -0.5 : 0, 0), vector(0, 0.5, 0)),
      links[links.length - 1],
      link,
      true,
    );
    links.push(link);
  }
  run(ticker, 20);
  const [tractor, trailer, other] = [along(-2, 30), along(-3.5, 30), along(2, -30)].map((desc) =>
    add(world, desc, cube()),
  );
  world.createImpulseJoint(
    RAPIER.JointData.spherical(vector(-0.75, 0, 0), vector(0.75, 0, 0)),
    tractor,
    trailer,
    true,
  );
  const reports = run(ticker, 20, () => {
    near(tractor.translation().x - trailer.translation().x, 1.5, 0.02);
    assert.ok(other.translation().x - tractor.translation().x > 0.98);
    assert.ok(
      Math.max(...links.map(speedOf)) < 0.5,
      `the chain moves at ${Math.max(...links.map(speedOf))} m/s`,
    );
  });
  assert.ok(mostSteps(reports) > 1 && !reports.some(({ wholeWorld }) => wholeWorld));
  near(other.linvel().x, 10, 1);
});

test("a square head-on stops dead in a world with joints too", () => {
  for (const closing of [10, 30, 60, 100]) {
    const { world, ticker, a, b } = crash({ closing, heading: 0.65 });
    const trailer = add(world, RigidBodyDesc.dynamic().setTranslation(-50, 0.5, 0), cube());
    world.createImpulseJoint(RAPIER.JointData.rope(100, ORIGIN, ORIGIN), a, trailer, true);
    assert.ok(deepest(ticker, 8, a, b) < 0.02);
    assert.ok(Math.max(speedOf(a), speedOf(b)) < 0.05, `${speedOf(a)} m/s are left of ${closing}`);
  }
});

test("a ray finds a crashed body where it is", () => {
  const { world, ticker } = space();
  const [a] = [-1, 1].map((side) => add(world, along(side * 0.3, -side * 100), cube(0.2)));
  assert.ok(ticker.tick().steps > 1);
  const hit = world.castRay(new RAPIER.Ray({ ...a.translation(), y: 5 }, vector(0, -1, 0)), 10, true);
  assert.equal(hit?.collider.parent(), a);
});

test("a platform whose angle wraps turns the short way", () => {
  const spin = (policy: Policy) => {
    const { world, ticker } = space({ policy });
    const platform = add(world, RigidBodyDesc.kinematicPositionBased(), cube());
    platform.setNextKinematicRotation({ x: 0, y: -Math.sin(0.01), z: 0, w: -Math.cos(0.01) });
    ticker.tick();
    return Math.abs(platform.angvel().y);
  };
  near(spin("local"), 1.2, 0.01);
  assert.ok(spin("plain") > 40);
});

test("what the game changes between ticks is planned for", () => {
  type Change = (scene: ReturnType<typeof space>, wall: RAPIER.RigidBody) => void;
  const changes: Change[] = [
    (_, wall) => wall.setTranslation(ORIGIN, true),
    (_, wall) => wall.collider(0).setTranslation(ORIGIN),
    (_, wall) => wall.collider(0).setTranslationWrtParent(vector(0, -9, 0)),
    (_, wall) => wall.collider(0).setHalfExtents(vector(0.05, 12, 1)),
    (_, wall) => wall.collider(0).setShape(new RAPIER.Cuboid(0.05, 12, 1)),
    ({ world }) => world.createCollider(ColliderDesc.cuboid(0.05, 1, 1)),
    ({ world }, wall) => {
      world.removeRigidBody(wall);
      add(world, RigidBodyDesc.fixed(), ColliderDesc.cuboid(0.05, 1, 1));
    },
  ];
  for (const change of changes) {
    const scene = space();
    const wall = add(
      scene.world,
      RigidBodyDesc.fixed().setTranslation(0, 9, 0),
      ColliderDesc.cuboid(0.05, 1, 1),
    );
    // Enough scenery to be kept in a tree.
    for (let post = 1; post < 50; post++) scene.world.createCollider(cube().setTranslation(0, 0, post * 5));
    const bullet = add(scene.world, along(-1), ColliderDesc.ball(0.05));
    run(scene.ticker, 90);
    assert.ok(bullet.isSleeping());
    change(scene, wall);
    bullet.setLinvel(vector(200, 0, 0), true);
    run(scene.ticker, 2);
    near(bullet.translation().x, -0.1, 0.02);
  }
});

test("a step that the game takes by itself is noticed", () => {
  const { world, ticker, a, b } = crash({ closing: 60 });
  ticker.tick();
  world.step();
  assert.ok(deepest(ticker, 5, a, b) < 0.02);
});

test("a hook decides what collides, and a queue hears a bounce inside a tick", () => {
  for (const collide of [true, false]) {
    const { world, ticker } = space();
    const shape = ColliderDesc.ball(0.5)
      .setRestitution(1)
      .setActiveHooks(RAPIER.ActiveHooks.FILTER_CONTACT_PAIRS)
      .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
    const [a] = [-1, 1].map((side) => add(world, along(side * 0.7, -side * 40), shape));
    const queue = new RAPIER.EventQueue(false);
    const hooks = {
      filterContactPair: () => (collide ? RAPIER.SolverFlags.COMPUTE_IMPULSE : null),
      filterIntersectionPair: () => true,
    };
    const reports = [0, 1, 2].map(() => ticker.tick(queue, hooks));
    const heard: boolean[] = [];
    queue.drainCollisionEvents((_a, _b, started) => heard.push(started));
    assert.deepEqual(heard, collide ? [true, false] : []);
    assert.equal(mostSteps(reports) > 1, collide);
    near(a.linvel().x, collide ? -40 : 40, 1);
  }
});

test("a body whose numbers are not finite stops no other", () => {
  const { world, ticker, a, b } = crash({ closing: 60 });
  add(world, along(20, NaN), cube());
  add(world, along(30), cube()).addForce(vector(Infinity, 0, 0), true);
  assert.ok(deepest(ticker, 8, a, b) < 0.02);
});

test("a body from a pool is solid in the tick that it is enabled, but for a collider that is itself disabled", () => {
  const strike = (policy: "plain" | "local", wait: number) => {
    const { world, ticker } = space({ policy });
    const target = add(world, along(0), cube());
    const pooled = add(world, along(-50), cube(), cube(3).setEnabled(false));
    pooled.setEnabled(false);
    run(ticker, 3);
    pooled.setEnabled(true);
    pooled.setTranslation(vector(-1.5 - wait, 0, 0), true);
    pooled.setLinvel(vector(60, 0, 0), true);
    const depth = deepest(ticker, wait + 3, pooled, target);
    assert.ok(!pooled.collider(1).isEnabled());
    return { depth, speed: target.linvel().x };
  };
  for (const wait of [0, 5]) {
    assert.ok(strike("plain", wait).depth > 0.2);
    const { depth, speed } = strike("local", wait);
    assert.ok(depth < 0.02 && Math.abs(speed - 30) < 0.1, `${depth} m deep, and left at ${speed} m/s`);
  }
});
