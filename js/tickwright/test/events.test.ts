import assert from "node:assert/strict";
import { test } from "node:test";
import type { Policy } from "tickwright";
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

for (const policy of ["local", "adaptive"] as Policy[]) {
  test(`${policy}: a head-on begins one touch, with the blow's impulse, point and normal`, () => {
    const { ticker, a, b, ground } = crash({ closing: 60 }, { policy });
    // The cars are left parting at 2 cm/s, which ends their touch a quarter of a second later.
    const reports = run(ticker, 12);
    assert.deepEqual(
      [kinds(reports, a, b), kinds(reports, a, ground)],
      [["contact_began"], ["contact_began"]],
    );
    const hit = reports
      .flatMap(({ events }) => events)
      .find((event) => event.a.body === a && event.b.body === b);
    assert.ok(hit && Math.abs(hit.impulse - 36_000) < 400, `the impulse is ${hit?.impulse}`);
    assert.ok(hit.normal.z > 0.999 && Math.abs(hit.point.z - a.translation().z - 2.2) < 0.02);
    assert.ok(ticker.touching(b, a));
  });

  test(`${policy}: a bounce inside a tick begins and ends, and trips the gate before the wall but not the goal behind`, () => {
    const { world, ticker } = space({ policy });
    const sheet = (x: number, sensor: boolean) =>
      add(
        world,
        RigidBodyDesc.fixed().setTranslation(x, 0, 0),
        ColliderDesc.cuboid(0.01, 1, 1).setSensor(sensor).setRestitution(1),
      );
    const [gate, wall, goal] = [sheet(0.5, true), sheet(1.6, false), sheet(1.8, true)];
    const ball = add(world, along(0, 120), ColliderDesc.ball(0.05).setRestitution(1));
    const reports = run(ticker, 1);
    assert.deepEqual(kinds(reports, ball, gate), ["sensor_entered", "sensor_left"]);
    assert.deepEqual(kinds(reports, ball, wall), ["contact_began", "contact_ended"]);
    assert.deepEqual(kinds(reports, ball, goal), []);
    assert.equal(reports[0].events[0].a.body, gate);
  });
}

test("a body of several colliders touches once, through sleep, until its support is removed", () => {
  const { world, ticker } = space({}, 9.81);
  const ground = addGround(world);
  const legs = [-1, 1].map((side) => cube(0.2).setTranslation(side, 0, 0));
  const table = add(world, RigidBodyDesc.dynamic().setTranslation(0, 1, 0), ...legs);
  assert.deepEqual(kinds(run(ticker, 200), table, ground), ["contact_began"]);
  assert.ok(table.isSleeping());
  world.removeRigidBody(ground);
  // The new ground takes the old one's index.
  const next = addGround(world);
  table.wakeUp();
  const reports = run(ticker, 10);
  assert.deepEqual(
    [kinds(reports, table, ground), kinds(reports, table, next)],
    [["contact_ended"], ["contact_began"]],
  );
});

test("a ball that rolls over a mesh's triangles touches it once", () => {
  const { world, ticker } = space({}, 9.81);
  const field = add(
    world,
    RigidBodyDesc.fixed(),
    ColliderDesc.heightfield(
      20,
      20,
      new Float32Array(441),
      vector(20, 1, 20),
      RAPIER.HeightFieldFlags.FIX_INTERNAL_EDGES,
    ),
  );
  const ball = add(world, along(-8, 4).setTranslation(-8, 0.6, 0.3), ColliderDesc.ball(0.5));
  const reports = run(ticker, 120);
  assert.deepEqual(kinds(reports, ball, field), ["contact_began"]);
  const [{ point, normal, impulse }] = reports.flatMap(({ events }) => events);
  assert.ok(
    Math.abs(point.y) < 0.03 && Math.abs(point.z - 0.3) < 0.1 && normal.y > 0.99,
    JSON.stringify({ point, normal }),
  );
  assert.ok(
    Math.abs(impulse / ball.mass() - 1.5) < 0.3,
    `the ball is stopped from ${impulse / ball.mass()} m/s`,
  );
});

test("a near miss gives no event, and a sleeper that is moved away ends its touch", () => {
  const { ticker, a, b, ground } = crash({ closing: 30, offset: 1.81 });
  assert.deepEqual(kinds(run(ticker, 40), a, b), []);
  a.sleep();
  ticker.tick();
  a.setTranslation(vector(0, 9, 0), false);
  assert.deepEqual(kinds(run(ticker, 1), a, ground), ["contact_ended"]);
});

test("a sensor holds a sleeper, and lets go when it is removed", () => {
  const { world, ticker } = space();
  const zone = add(world, RigidBodyDesc.fixed(), cube(3).setSensor(true));
  const guest = add(world, along(0), cube(), cube().setTranslation(1, 0, 0));
  assert.deepEqual(kinds(run(ticker, 100), zone, guest), ["sensor_entered"]);
  assert.ok(guest.isSleeping());
  world.removeRigidBody(guest);
  assert.deepEqual(kinds(run(ticker, 2), zone, guest), ["sensor_left"]);
});

test("events can be turned off", () => {
  const reports = run(crash({ closing: 60 }, { events: false }).ticker, 8);
  assert.ok(reports.some(({ steps }) => steps > 1) && reports.every(({ events }) => events.length === 0));
});
