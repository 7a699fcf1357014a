// The parts of a world as a recording's entries.

import type { ColliderEntry } from "../../mirror/entries.js";
import type { Mirror } from "../../mirror/mirror.js";
import { FIXED, type RigidBody, SOFT_FRAME } from "../../rapier/types.js";
import { BODY_DEFAULTS, type Settings } from "../../settings.js";
import type { Joint } from "../world/joints.js";
import { massOf } from "../world/mass.js";
import { offsetOf } from "../world/shapes.js";
import { spinOf, vectorOf } from "../world/values.js";
import { BODY, COLLIDER, ENTRY, JOINT, WHOLE_MASS, WORLD } from "./tags.js";
import type { Bytes, Writer } from "./writer.js";

const inverse = (value: number) => (value === 0 ? 0 : 1 / value);
const bits = (flags: readonly boolean[]) => flags.reduce((all, flag, bit) => all | (Number(flag) << bit), 0);

/** The settings under the names that the crate and scene files have for them. */
export function namedSettings(settings: Settings): Record<string, string | number | boolean | undefined> {
  const entries = Object.entries(settings) as [string, string | number | boolean][];
  return Object.fromEntries(
    entries.map(([key, value]) => [key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`), value]),
  );
}

export function settingsEntry(out: Writer, settings: Settings): Bytes {
  return out
    .entry(ENTRY.settings, () => out.text(JSON.stringify({ format: 2, ...namedSettings(settings) })))
    .take();
}

/** The places of the numbers are those of `FIELDS` in `rapier/parameters.ts`. */
export function worldEntry(out: Writer, { space, world, parameters: { numbers } }: Mirror): Bytes {
  out.entry(ENTRY.world, () => {
    out.count(10).byte(WORLD.gravity).floats(vectorOf(space, world.gravity));
    out.byte(WORLD.dt).float(numbers[0]).byte(WORLD.prediction).float(numbers[2]);
    out.byte(WORLD.softness).floats(numbers, 3, 4).byte(WORLD.lengthUnit).float(numbers[8]);
    out.byte(WORLD.allowedOverlap).float(numbers[9]).byte(WORLD.maxCorrectiveSpeed).float(numbers[10]);
    out.byte(WORLD.maxSpeed).float(numbers[11]).byte(WORLD.warmStart).float(numbers[7]).byte(numbers[17]);
    out.byte(WORLD.iterations).count(numbers[13]).count(numbers[14]).count(numbers[15]);
  });
  return out.take();
}

/** All of a body but how it moves and what pushes it. It has the mass of its colliders, and they have none. */
export function bodyEntries(out: Writer, mirror: Mirror, body: RigidBody): Bytes {
  const [{ mass, frame, inertia, locks }, kind] = [massOf(mirror.space, body), body.bodyType() as number];
  out.entry(ENTRY.body, () => {
    out.id(body.handle).count(8);
    out.byte(BODY.kind).byte(kind === SOFT_FRAME ? FIXED : kind);
    out.byte(BODY.enabled).byte(body.isEnabled()).byte(BODY.locked).byte(bits(locks));
    out.byte(BODY.addedMass).byte(WHOLE_MASS).pose(frame).float(inverse(mass)).floats(inertia.map(inverse));
    out.byte(BODY.drag).float(body.linearDamping()).float(body.angularDamping());
    out.byte(BODY.dominance).byte(body.dominanceGroup());
    out.byte(BODY.ccd).byte(body.isCcdEnabled()).float(body.softCcdPrediction()).byte(false);
    out
      .byte(BODY.addedIterations)
      .count(body.additionalSolverIterations())
      .count(body.additionalPgsIterations());
  });
  const settings = mirror.bodySettings.get(body);
  if (settings) {
    const json = JSON.stringify({ format: 2, ...BODY_DEFAULTS, ...settings });
    out.entry(ENTRY.bodySettings, () => out.id(body.handle).text(json));
  }
  return out.take();
}

export function forcesEntry(out: Writer, { space }: Mirror, body: RigidBody): Bytes {
  out.entry(ENTRY.body, () => {
    out.id(body.handle).count(3).byte(BODY.gravityScale).float(body.gravityScale());
    out.byte(BODY.force).floats(vectorOf(space, body.userForce(space.scratch)));
    out.byte(BODY.torque).floats(spinOf(space, body.userTorque(space.scratch)));
  });
  return out.take();
}

/** All of a collider but its shape. */
export function colliderFields(out: Writer, { build }: Mirror, { collider, parent }: ColliderEntry): Bytes {
  // rapier.js has sixteen groups, and Rapier thirty-two.
  const widened = (mask: number) => (mask === 0xffff ? 0xffff_ffff : mask);
  const groups = (tag: number, both: number) =>
    out
      .byte(tag)
      .count(widened(both >>> 16))
      .count(widened(both & 0xffff))
      .byte(false);
  const [types, active] = [build.rapier.ActiveCollisionTypes, collider.activeCollisionTypes() as number];
  const pairings: number[] = [
    types.DYNAMIC_DYNAMIC,
    types.DYNAMIC_KINEMATIC,
    types.DYNAMIC_FIXED,
    types.KINEMATIC_KINEMATIC,
    types.KINEMATIC_FIXED,
    types.FIXED_FIXED,
  ];
  out.count(12).byte(COLLIDER.parent).byte(!!parent);
  if (parent) out.id(parent.body.handle);
  out.byte(COLLIDER.pose).pose(offsetOf(build, collider, !!parent));
  out.byte(COLLIDER.mass).floats([0, 0, 0]).rotation([0, 0, 0, 1]).floats([0, 0, 0, 0]);
  out.byte(COLLIDER.sensor).byte(collider.isSensor());
  out.byte(COLLIDER.enabled).byte(collider.isEnabled() || parent?.enabled === false);
  out.byte(COLLIDER.friction).float(collider.friction()).byte(collider.frictionCombineRule());
  out.byte(COLLIDER.restitution).float(collider.restitution()).byte(collider.restitutionCombineRule());
  groups(COLLIDER.collisionGroups, collider.collisionGroups());
  groups(COLLIDER.solverGroups, collider.solverGroups());
  out.byte(COLLIDER.pairings).byte(bits(pairings.map((mask) => (active & mask) === mask)));
  out.byte(COLLIDER.skin).float(collider.contactSkin());
  return out
    .byte(COLLIDER.hooks)
    .byte(collider.activeHooks() & 3)
    .take();
}

/** With no `shape`, the collider keeps the one that it has. */
export function colliderEntry(out: Writer, handle: number, shape: Bytes | undefined, fields: Bytes): Bytes {
  out.entry(ENTRY.collider, () => {
    out.id(handle).byte(!!shape);
    if (shape) out.raw(shape);
    out.raw(fields);
  });
  return out.take();
}

export function jointEntry(out: Writer, joint: Joint): Bytes {
  out.entry(ENTRY.joint, () => {
    out.id(joint.handle).id(joint.bodies[0]).id(joint.bodies[1]).byte(false);
    out.count(5 + 2 * joint.limits.length);
    out.byte(JOINT.frames).pose(joint.frames[0]).pose(joint.frames[1]);
    out.byte(JOINT.axes).raw(Uint8Array.from(joint.masks)).byte(JOINT.softness).floats(joint.softness);
    out.byte(JOINT.collide).byte(joint.collide).byte(JOINT.enabled).byte(joint.enabled);
    joint.limits.forEach((range, axis) => out.byte(JOINT.limit).byte(axis).floats(range).float(0));
    joint.motors.forEach(({ numbers, byForce }, axis) =>
      out.byte(JOINT.motor).byte(axis).floats(numbers).float(0).byte(byForce),
    );
  });
  return out.take();
}
