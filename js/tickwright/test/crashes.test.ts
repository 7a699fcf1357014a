import assert from "node:assert/strict";
import { test } from "node:test";
import { seededRandom } from "three/src/math/MathUtils.js";
import { stateHash, Ticker } from "tickwright";
import { overlap } from "./support/boxes.js";
import { fallsShort, judge, judgeAll } from "./support/judge.js";
import { bare, RAPIER, stateOfBody, ticked, worldOf } from "./support/rapier.js";
import {
  add,
  addGround,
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
import { approach, CAR, grid, PERSON, town } from "./support/traffic.js";

for (const policy of ["local", "adaptive"] as const) {
  test(`${policy}: crashes are solid and near misses stay misses, where a plain step fails`, () => {
    const cases = grid([17, 83], [0.45], [2.1]);
    assert.deepEqual(judgeAll(ticked({ policy }), cases).filter(fallsShort), []);
    assert.ok(judgeAll(bare, cases.slice(30, 34))[0].overlap > 0.2);
  });

  test(`${policy}: a square head-on stops dead, and is calm afterwards`, () => {
    for (const closing of [10, 30, 60, 100]) {
      const { ticker, a, b } = crash({ closing, heading: 0.65 }, { policy });
      assert.ok(mostSteps(run(ticker, 8)) > 1);
      assert.ok(Math.max(speedOf(a), speedOf(b)) < 0.05, `${speedOf(a)} m/s are left of ${closing}`);
      assert.equal(mostSteps(run(ticker, 30)), 1);
    }
  });

  test(`${policy}: a blow goes down a queue`, () => {
    const car = (z: number, speed: number) => ({
      ...CAR,
      friction: 0.5,
      position: [0, 0.6, z] as const,
      velocity: [0, 0, speed] as const,
    });
    const { world, bodies } = worldOf([car(-7, 60), ...[0, 1, 2, 3, 4].map((place) => car(place * 4.55, 0))]);
    addGround(world);
    run(new Ticker(RAPIER, world, { policy }), 20, () => {
      const states = bodies.map(stateOfBody);
      for (let i = 1; i < states.length; i++)
        assert.ok(overlap(states[i - 1], CAR.box, states[i], CAR.box) < 0.02);
    });
    assert.ok(speedOf(bodies[5]) > 5);
  });
}

test("crashes at random speeds, angles and moments are solid", () => {
  seededRandom(7);
  const between = (low: number, high: number) => low + seededRandom() * (high - low);
  for (let round = 0; round < 80; round++) {
    const how = {
      closing: between(8, 120),
      offset: between(-0.8, 0.8),
      yaw: between(0, 180),
      phase: between(0, 1),
      heading: between(0, 6.3),
    };
    const verdict = judge(ticked(), {
      bodies: approach({ ...how, other: round % 2 ? CAR : PERSON, parked: round % 3 === 0 }),
    });
    assert.ok(verdict.overlap < 0.02 && verdict.kicked, JSON.stringify({ how, verdict }));
  }
});

test("a calm tick, and any tick under plain, has the bits of world.step()", () => {
  for (const [policy, crashes] of [
    ["local", 0],
    ["adaptive", 0],
    ["plain", 2],
  ] as const) {
    const [own, other] = [0, 1].map(() => worldOf(town(16, crashes)).world);
    const reports = run(new Ticker(RAPIER, own, { policy }), 60, () => {
      other.step();
      assert.equal(stateHash(own), stateHash(other));
    });
    assert.equal(mostSteps(reports), 1);
  }
});

test("a far crash changes no bit of a bystander", () => {
  const [hit, missed] = [0.6, 9].map((offset) => {
    const { world, ticker } = crash({ closing: 60, offset, yaw: 5 });
    const thrown = add(
      world,
      RigidBodyDesc.dynamic()
        .setTranslation(60, 9, 0)
        .setLinvel(1, 2, 3)
        .setAngvel(vector(1, 2, 0))
        .setLinearDamping(0.3),
      cube(),
    );
    const sliding = add(
      world,
      RigidBodyDesc.dynamic().setTranslation(-60, 0.5, 0).setLinvel(0, 0, 12),
      cube(),
    );
    return { steps: mostSteps(run(ticker, 30)), states: [thrown, sliding].map(stateOfBody) };
  });
  assert.ok(hit.steps > 1 && missed.steps === 1);
  assert.deepEqual(hit.states, missed.states);
});

test("the report names the pair and its closing speed", () => {
  const { ticker, a, b } = crash({ closing: 40 });
  const cut = run(ticker, 6).find(({ steps }) => steps > 1);
  assert.ok(cut && !cut.capped && !cut.wholeWorld);
  assert.ok(cut.cuts[0].a.body === a && cut.cuts[0].b.body === b);
  assert.ok(Math.abs(cut.cuts[0].closingSpeed - 40) < 0.1);
});

test("uniform takes the steps of its rule, and fixed its number", () => {
  const most = (closing: number, settings = {}) =>
    mostSteps(run(crash({ closing, heading: 0.4 }, { policy: "uniform", ...settings }).ticker, 12));
  assert.deepEqual(
    [5, 10, 16, 22, 90].map((closing) => most(closing)),
    [1, 2, 3, 4, 4],
  );
  assert.equal(most(90, { uniformTravel: 0.25, uniformMaxSteps: 20 }), 6);
  assert.equal(most(5, { policy: "fixed:7" }), 7);
});

test("a thin wall holds a fast car, in one step under uniform", () => {
  const into = (policy: "plain" | "uniform" | "local") => {
    const { world, ticker } = space({ policy });
    world.maxCcdSubsteps = 0;
    const wall = add(world, RigidBodyDesc.fixed(), ColliderDesc.cuboid(0.05, 5, 5));
    const car = add(world, along(-5.3, 60), ColliderDesc.cuboid(2.2, 0.6, 0.9));
    return deepest(ticker, 10, wall, car);
  };
  assert.ok(into("plain") > 0.2);
  assert.ok(into("uniform") < 0.1);
  assert.ok(into("local") < 0.02);
});

test("a pile past its budget says so, and stays on the ground", () => {
  const { world, ticker } = space({ budget: 100 }, 9.81);
  addGround(world);
  const boxes = Array.from({ length: 48 }, (_, i) =>
    add(
      world,
      RigidBodyDesc.dynamic().setTranslation(
        (i % 4) * 1.01,
        0.5 + Math.floor(i / 16) * 1.01,
        ((i >> 2) % 4) * 1.01,
      ),
      cube(),
    ),
  );
  add(
    world,
    RigidBodyDesc.dynamic().setTranslation(-4, 1.2, 1.4).setLinvel(50, 0, 0),
    ColliderDesc.ball(0.8).setDensity(10),
  );
  assert.ok(run(ticker, 40).some(({ capped }) => capped));
  assert.ok(boxes.every((box) => box.translation().y > 0.4));
});

test("what can't collide, or has opted out, cuts no tick", () => {
  type Change = (scene: ReturnType<typeof crash>) => void;
  const changes: Change[] = [
    ({ a, b }) => [a, b].forEach((body, side) => body.collider(0).setCollisionGroups(0x00010001 << side)),
    ({ a, b }) => [a, b].forEach((body, side) => body.collider(0).setSolverGroups(0x00010001 << side)),
    ({ b }) => b.setEnabled(false),
    ({ ticker, a }) => ticker.setBodySettings(a, { ccd: "off" }),
    ({ world, a, b }) =>
      world
        .createImpulseJoint(RAPIER.JointData.rope(100, vector(0, 0, 0), vector(0, 0, 0)), a, b, true)
        .setContactsEnabled(false),
    ({ world, a, b }) => [a, b].forEach((body) => world.removeRigidBody(body)),
  ];
  for (const change of changes) {
    const scene = crash({ closing: 60 });
    scene.ticker.tick();
    change(scene);
    assert.equal(mostSteps(run(scene.ticker, 3)), 1, String(change));
  }
});
