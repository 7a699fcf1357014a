// Faults that game programmers bring to every engine. Each builds its scene, and gives a way to play it and measure the
// complaint, which does not go through the doctor.

import assert from "node:assert/strict";
import type { RAPIER } from "./rapier.js";
import { add, vector } from "./scenes.js";
import { GRAVITY, type Stage } from "./stage.js";

/** Plays the scene, and gives the figure that the complaint is about. */
export type Complaint = () => number;

/** The largest of a figure after any tick. */
export function worstOver({ ticker, world }: Stage, seconds: number, figure: () => number): number {
  let worst = -Infinity;
  for (let tick = 0; tick < Math.round(seconds / world.timestep); tick++) {
    ticker.tick();
    worst = Math.max(worst, figure());
  }
  return worst;
}

const apart = (a: RAPIER.Vector, b: RAPIER.Vector) => Math.hypot(a.x - b.x, a.y - b.y);
const ORIGIN = vector(0, 0, 0);

export function named(stage: Stage, name: string, place: RAPIER.Vector, shape: RAPIER.ColliderDesc) {
  const desc = stage.rapier.RigidBodyDesc.dynamic().setTranslation(place.x, place.y, place.z);
  return add(stage.world, desc.setUserData(name), shape);
}

export function ground({ rapier, world }: Stage): void {
  world.createCollider(rapier.ColliderDesc.cuboid(700, 0.5, 100).setTranslation(0, -0.5, 0).setFriction(1));
}

/** How far the load is from its place, in metres. In 3D. */
export function weldedPost(stage: Stage): Complaint {
  const { rapier, world } = stage;
  const upright = { x: 0, y: 0, z: 0, w: 1 };
  let below = world.createRigidBody(rapier.RigidBodyDesc.fixed().setTranslation(0, -0.25, 0));
  for (let block = 0; block <= 5; block++) {
    const [x, mass] = block === 5 ? [0.5, 100] : [0, 1];
    const place = vector(x, 0.25 + block / 2, 0);
    const body = named(stage, block === 5 ? "load" : `block ${block}`, place, stage.box(0.25).setMass(mass));
    const weld = rapier.JointData.fixed(vector(0, 0.25, 0), upright, vector(-x, -0.25, 0), upright);
    world.createImpulseJoint(weld, below, body, true).setContactsEnabled(false);
    below = body;
  }
  const start = below.translation();
  return () => worstOver(stage, 3, () => apart(below.translation(), start));
}

/** The share by which it stretches. */
export function loadedChain(stage: Stage, links = 15, load = 50): Complaint {
  const { rapier, world } = stage;
  let [above, end] = [world.createRigidBody(rapier.RigidBodyDesc.fixed()), 0];
  for (let link = 0; link <= links; link++) {
    const [half, shape] =
      link === links ? [0.3, stage.ball(0.3).setMass(load)] : [0.15, stage.box(0.135, 0.03)];
    const body = named(
      stage,
      link === links ? "load" : `link ${link}`,
      vector(link * 0.3 + half, 0, 0),
      shape,
    );
    const hinge = rapier.JointData.revolute(vector(end, 0, 0), vector(-half, 0, 0), vector(0, 0, 1));
    world.createImpulseJoint(hinge, above, body, true).setContactsEnabled(false);
    [above, end] = [body, half];
  }
  return () => worstOver(stage, 3, () => apart(above.translation(), ORIGIN) / (links * 0.3 + 0.3) - 1);
}

/** How far the heavy one sinks, in metres. */
export function heavyOnLight(stage: Stage, ratio = 100): Complaint {
  ground(stage);
  named(stage, "light", vector(0, 0.5, 0), stage.box());
  const heavy = named(stage, "heavy", vector(0, 2.5, 0), stage.box().setMass(ratio));
  return () => worstOver(stage, 3, () => 1.5 - heavy.translation().y);
}

/** The share of its energy that it loses. In 3D. */
export function freePlank(stage: Stage): Complaint {
  stage.world.gravity = ORIGIN;
  const plank = named(stage, "plank", ORIGIN, stage.rapier.ColliderDesc.cuboid(0.5, 0.25, 0.05).setMass(5));
  plank.setAngvel(vector(20, 1, 0.5), true);
  const energy = () => {
    const [{ x, y, z }, { m11, m12, m13, m22, m23, m33 }] = [plank.angvel(), plank.effectiveAngularInertia()];
    return m11 * x * x + m22 * y * y + m33 * z * z + 2 * (m12 * x * y + m13 * x * z + m23 * y * z);
  };
  const first = energy();
  return () => worstOver(stage, 5, () => 1 - energy() / first);
}

/** The share of its speed that it lacks when it should be back at its start. In 2D. */
export function discOnSlope(stage: Stage): Complaint {
  const [angle, speed] = [Math.PI / 180, 0.25];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const slope = stage.box(50, 0.5).setTranslation(sin / 2, -cos / 2, 0);
  stage.world.createCollider(slope.setRotation(angle as never));
  const disc = named(stage, "disc", vector(-sin / 4, cos / 4, 0), stage.ball(0.25));
  disc.setLinvel(vector(speed * cos, speed * sin, 0), true);
  disc.setAngvel((-4 * speed) as never, true);
  return () => 1 - worstOver(stage, (3 * speed) / (GRAVITY * sin), () => -disc.linvel().x) / speed;
}

/** The share of its top speed that it lacks. In 3D. */
export function drivenWheels(stage: Stage, speed = 25, radius = 0.35, force = 1000): Complaint {
  const { rapier, world } = stage;
  ground(stage);
  const hull = rapier.ColliderDesc.cuboid(2, 0.25, 0.7).setMass(400);
  const chassis = named(stage, "chassis", vector(0, radius + 0.25, 0), hull);
  for (const [x, z] of [-1.3, 1.3].flatMap((x) => [-0.9, 0.9].map((z) => [x, z]))) {
    const wheel = named(stage, "wheel", vector(x, radius, z), stage.ball(radius).setMass(40).setFriction(1));
    const hinge = rapier.JointData.revolute(vector(x, -0.25, z), ORIGIN, vector(0, 0, 1));
    const axle = world.createImpulseJoint(hinge, chassis, wheel, true);
    assert.ok(axle instanceof rapier.RevoluteImpulseJoint);
    axle.setContactsEnabled(false);
    axle.configureMotorVelocity(-speed / radius, 1e4);
    axle.setMotorMaxForce(force);
  }
  return () => 1 - worstOver(stage, 5, () => chassis.linvel().x) / speed;
}

/** How far its wheels lean, in degrees. In 3D. */
export function steeredCar(stage: Stage): Complaint {
  const { rapier, world } = stage;
  ground(stage);
  const desc = rapier.RigidBodyDesc.dynamic()
    .setTranslation(0, 0.7, 0)
    .setCanSleep(false)
    .setUserData("chassis");
  const chassis = add(world, desc, rapier.ColliderDesc.cuboid(2, 0.25, 0.7).setMass(1000));
  const hinge = (a: RAPIER.RigidBody, b: RAPIER.RigidBody, at: RAPIER.Vector, axis: RAPIER.Vector) => {
    const joint = world.createImpulseJoint(rapier.JointData.revolute(at, ORIGIN, axis), a, b, true);
    joint.setContactsEnabled(false);
    assert.ok(joint instanceof rapier.RevoluteImpulseJoint);
    return joint;
  };
  const wheels = [-1.3, 1.3].flatMap((x) =>
    [-1, 1].map((z) => {
      const hub = named(
        stage,
        "hub",
        vector(x, 0.45, z * 0.78),
        rapier.ColliderDesc.cuboid(0.075, 0.075, 0.05).setMass(5),
      );
      const tyre = rapier.ColliderDesc.cylinder(0.125, 0.35).setRotation({
        x: Math.SQRT1_2,
        y: 0,
        z: 0,
        w: Math.SQRT1_2,
      });
      const wheel = named(stage, "wheel", vector(x, 0.45, z), tyre.setMass(20).setFriction(1));
      hinge(chassis, hub, vector(x, -0.25, z * 0.78), vector(0, 1, 0)).configureMotorPosition(0, 1e5, 1e3);
      hinge(hub, wheel, vector(0, 0, z * 0.22), vector(0, 0, 1)).configureMotorVelocity(0, 1e5);
      return wheel;
    }),
  );
  const lean = (wheel: RAPIER.RigidBody) => {
    const { x, y, z, w } = wheel.rotation();
    return Math.abs((Math.asin(2 * (y * z - w * x)) * 180) / Math.PI);
  };
  return () => {
    worstOver(stage, 2, () => 0);
    return worstOver(stage, 1, () => Math.max(...wheels.map(lean)));
  };
}

/** The share of its speed that it loses. */
export function railgunShot(stage: Stage): Complaint {
  const shot = named(stage, "shot", ORIGIN, stage.ball(0.05));
  shot.setLinvel(vector(900, 0, 0), true);
  return () => worstOver(stage, 0.5, () => 1 - shot.linvel().x / 900);
}

/** How deep they go into each other, in metres. */
export function plainHeadOn(stage: Stage, speed: number): Complaint {
  stage.world.gravity = ORIGIN;
  stage.ticker.setSettings({ policy: "plain" });
  const [a, b] = [-1, 1].map((side) => stage.moving(side * 2.55, 0, -side * speed, stage.box(2, 1)));
  return () => worstOver(stage, 1, () => 4 - (b.translation().x - a.translation().x));
}
