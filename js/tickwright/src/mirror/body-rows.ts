// Reads a body into its row of the planner's scene.

import { readTarget, type Space } from "../rapier/space.js";
import { DRIVEN, DYNAMIC, FIXED, SOFT_FRAME, type Vector } from "../rapier/types.js";
import { EDITED, FORCED, MOVED } from "../rapier/watch.js";
import * as Row from "../wasm/row.js";
import type { BodyEntry } from "./entries.js";

export function canMove({ enabled, kind }: BodyEntry): boolean {
  return enabled && kind !== FIXED && kind !== SOFT_FRAME;
}

/**
 * The colliders of a body that has been enabled stay disabled and weightless until the next step, which is too
 * late to plan for them. This does the same sooner.
 */
export function revive({ body, colliders }: BodyEntry): void {
  if (!body.isEnabled()) return;
  for (const { collider } of colliders) {
    if (collider.isEnabled()) continue;
    // This call has no effect on one that is disabled only with its body, and nothing else tells the two apart.
    collider.setEnabled(true);
    const withBody = !collider.isEnabled();
    collider.setEnabled(false);
    if (withBody) collider.setEnabled(true);
  }
  body.recomputeMassPropertiesFromColliders();
}

/** Reads what the entry's marks name, and the velocities of a body that is awake. */
export function readBody(
  space: Space,
  gravity: Vector,
  entry: BodyEntry,
  rows: Float32Array,
  at: number,
): void {
  const { body, marks } = entry;
  if (marks !== 0) {
    if (marks & EDITED) readMass(space, entry, rows, at);
    if (marks & (FORCED | EDITED)) readForces(space, gravity, entry, rows, at);
    if (marks & MOVED) space.readPose(body, rows, at);
    if (marks & (MOVED | EDITED)) rows[at + Row.CHANGED] = 1;
  }
  entry.awake = canMove(entry) && !body.isSleeping();
  entry.active = entry.awake || (marks & (MOVED | EDITED)) !== 0;
  rows[at + Row.AWAKE] = entry.awake ? 1 : 0;
  if (entry.awake) {
    space.readVelocities(body, rows, at);
    if (entry.kind === DRIVEN) readTarget(space, body, rows, at + Row.TARGET);
  }
}

function readMass(space: Space, entry: BodyEntry, rows: Float32Array, at: number): void {
  const { body } = entry;
  entry.kind = body.bodyType();
  entry.wasFree ||= entry.kind !== FIXED;
  entry.enabled = body.isEnabled();
  rows[at + Row.KIND] = entry.kind === SOFT_FRAME ? FIXED : entry.kind;
  space.putVector(rows, at + Row.CENTRE, body.localCom(space.scratch));
  space.putSpin(rows, at + Row.INERTIA, body.principalInertia(space.scratch));
  space.putRotation(rows, at + Row.INERTIA_AXES, space.inertiaAxes(body));
}

const weight = new Float64Array(3);
const force = new Float64Array(3);
const give = new Float64Array(3);

function readForces(space: Space, gravity: Vector, entry: BodyEntry, rows: Float32Array, at: number): void {
  if (entry.kind !== DYNAMIC) return;
  const { body } = entry;
  const mass = body.mass() * body.gravityScale();
  space.putVector(weight, 0, gravity);
  space.putVector(force, 0, body.userForce(space.scratch));
  space.putVector(give, 0, body.effectiveInvMass(space.scratch));
  for (let axis = 0; axis < 3; axis++) {
    rows[at + Row.ACCELERATION + axis] = (force[axis] + weight[axis] * mass) * give[axis];
  }
  rows[at + Row.TWIST] = space.twist(body);
  // What a torque does changes as the body turns.
  if (rows[at + Row.TWIST] !== 0) entry.later |= FORCED;
}
