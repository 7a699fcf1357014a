// Joints as a scene's generic joints and springs.

import type { Space } from "../../rapier/space.js";
import type { Joint } from "../world/joints.js";
import type { Pose } from "../world/values.js";
import type { Lose } from "./parts.js";
import { AXES, type Table, turn, unless, vector } from "./toml.js";

/** A larger limit or force is none. */
const [FARTHEST, STRONGEST] = [1e7, 1e18];

/** `frames` are the joint's, in the world. A joint may become a generic one, a spring, or both. */
export function jointTables(space: Space, joint: Joint, frames: readonly Pose[], lose: Lose): Table[] {
  const names: readonly string[] = space.dimensions === 3 ? AXES : ["x", "y", "turn_z"];
  const [locked, limited, driven, coupled] = joint.masks.map(
    (mask) => (axis: number) => (mask & (1 << axis)) !== 0,
  );
  const open = (end: number) => (Math.abs(end) > FARTHEST ? end * Infinity : end);
  const [limit, motor, tables]: Table[][] = [[], [], []];
  names.forEach((name, axis) => {
    const isLinear = axis < space.dimensions;
    const together = names.filter((_, other) => coupled(other) && other < space.dimensions === isLinear);
    const axes = coupled(axis) ? together : [name];
    if (locked(axis)) limit.push({ axes: [name] });
    // Rapier keeps the limit and the motor of coupled axes on the first of them.
    if (locked(axis) || axes[0] !== name) return;
    const [least, most] = joint.limits[axis];
    if (limited(axis)) limit.push({ axes, range: [axes.length > 1 ? 0 : open(least), open(most)] });
    if (!driven(axis)) return;
    const { numbers, byForce } = joint.motors[axis];
    const [velocity, position, stiffness, damping, force] = numbers;
    if (axes.length === 1) {
      const [mode, max_force] = [byForce ? undefined : "acceleration", force < STRONGEST ? force : undefined];
      motor.push({
        axis: name,
        velocity,
        position: stiffness > 0 ? position : 0,
        stiffness,
        damping,
        max_force,
        mode,
      });
    } else if (isLinear && byForce && stiffness + damping > 0) {
      tables.push({ kind: "spring", length: position, stiffness, damping });
    } else {
      lose("a motor on several axes that is no plain spring is left out");
    }
  });
  if (tables.length === 0 || limit.length + motor.length > 0) {
    const [rotation, rotation_b] = frames.map((frame) => turn(space, frame.rotation));
    tables.push({ kind: "generic", rotation, rotation_b, limit, motor });
  }
  const [anchor, anchor_b] = frames.map((frame) => vector(space, frame.position));
  return tables.map((table) => ({ ...table, anchor, anchor_b, collide: unless(joint.collide, false) }));
}
