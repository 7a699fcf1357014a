// All the parts at once, as a game uses them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { doctor, Layers, type Policy, syncTest } from "tickwright";
import { RAPIER } from "./support/rapier.js";
import { add, along, ColliderDesc, kinds, RigidBodyDesc, space, vector } from "./support/scenes.js";

const layers = new Layers(["level", "cars", "people", "pickups"])
  .collide("cars", "level")
  .collide("cars", "cars")
  .collide("cars", "people")
  .collide("cars", "pickups")
  .collide("people", "level");

/** A car tows a trailer through pickups and sleeping people into another car, while a lift carries a rider. */
function street(policy: Policy) {
  const { world, ticker } = space({ policy }, 9.81);
  const put = (
    desc: RAPIER.RigidBodyDesc,
    shape: RAPIER.ColliderDesc,
    layer: (typeof layers.names)[number],
  ) => add(world, desc, shape.setCollisionGroups(layers.groups(layer)));
  const vehicle = (x: number, z: number, speed: number, mass: number) =>
    put(
      along(0, speed).setTranslation(x, 0.6, z),
      ColliderDesc.cuboid(2.2, 0.6, 0.9)
        .setMass(mass)
        .setFriction(0)
        .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min),
      "cars",
    );
  const person = (x: number, y: number, z: number) =>
    put(
      along(0).setTranslation(x, y, z).lockRotations(),
      ColliderDesc.capsule(0.6, 0.3).setMass(75),
      "people",
    );

  const ground = put(
    RigidBodyDesc.fixed().setTranslation(0, -0.5, 0),
    ColliderDesc.cuboid(300, 0.5, 300),
    "level",
  );
  const [car, trailer, oncoming] = [
    vehicle(0, 0, 25, 1200),
    vehicle(-5, 0, 25, 600),
    vehicle(90.4, 0.5, -25, 1200),
  ];
  world.createImpulseJoint(
    RAPIER.JointData.spherical(vector(-2.5, 0, 0), vector(2.5, 0, 0)),
    car,
    trailer,
    true,
  );
  const [victim, bystander] = [person(20, 0.9, 0.8), person(30, 0.9, 40)];
  const lift = put(
    RigidBodyDesc.kinematicPositionBased().setTranslation(0, 0.1, 20),
    ColliderDesc.cuboid(2, 0.1, 2),
    "level",
  );
  const rider = person(0, 1.1, 20);
  const coin = put(
    RigidBodyDesc.fixed().setTranslation(10, 1, 0),
    ColliderDesc.ball(0.2).setSensor(true),
    "pickups",
  );

  const tick = (number: number) => {
    lift.setNextKinematicTranslation(vector(0, 2.1 - 2 * Math.cos(number / 40), 20));
    const report = ticker.tick();
    for (const { kind, a } of report.events)
      if (kind === "sensor_entered" && a.body) world.removeRigidBody(a.body);
    return report;
  };
  return { ticker, tick, ground, car, oncoming, victim, bystander, lift, rider, coin };
}

function play(policy: Policy) {
  const game = street(policy);
  let overlap = 0;
  const reports = Array.from({ length: 130 }, (_, before) => {
    const report = game.tick(before + 1);
    for (const other of [game.oncoming, game.victim])
      overlap = Math.max(
        overlap,
        -(game.car.collider(0).contactCollider(other.collider(0), 0)?.distance ?? 0),
      );
    return report;
  });
  return { ...game, reports, overlap };
}

test("a street's crashes are solid, its pickup is taken once, and its rider stays on the lift", () => {
  assert.deepEqual(doctor(street("local").ticker, { layers }), []);
  assert.ok(play("plain").overlap > 0.1);
  const { overlap, reports, car, oncoming, coin, lift, rider } = play("local");
  assert.ok(overlap < 0.02, `${overlap} m deep`);
  assert.equal(kinds(reports, car, oncoming)[0], "contact_began");
  assert.deepEqual(kinds(reports, car, coin), ["sensor_entered", "sensor_left"]);
  assert.deepEqual(kinds(reports, lift, rider), ["contact_began"]);
});

test("a sleeper that is edited in a tick that substeps the whole world still touches the ground", () => {
  const { tick, ground, bystander } = street("adaptive");
  const reports = Array.from({ length: 60 }, (_, before) => {
    bystander.lockRotations(true, false);
    return tick(before + 1);
  });
  assert.ok(bystander.isSleeping() && reports.slice(35).some(({ wholeWorld }) => wholeWorld));
  assert.deepEqual(kinds(reports, ground, bystander), ["contact_began"]);
});

for (const policy of ["local", "adaptive", "uniform"] as const) {
  test(`${policy}: the street passes the sync test`, () => {
    const { ticker, tick } = street(policy);
    assert.equal(syncTest(ticker, { ticks: 130, depth: 3, tick }).desync, undefined);
  });
}
