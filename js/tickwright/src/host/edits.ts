// Carries out the kernel's edits of a body.

import { type Space, writeTarget, writeVelocities } from "../rapier/space.js";
import { bodyType, type Collider, type RigidBody } from "../rapier/types.js";
import * as Row from "../wasm/row.js";

/** In the order of `Edit` in `wasm/src/layout.rs`, which explains them. */
export const EDITS = [
  "velocity",
  "pose",
  "target",
  "kind",
  "dominance",
  "damping",
  "softCcd",
  "ccd",
  "wake",
  "sleep",
  "disable",
  "refreshColliders",
  "excludeFromSolver",
  "includeInSolver",
] as const;

/** The own solver groups of the colliders that are kept out of the solver. */
const solverGroups = new WeakMap<Collider, number>();

function collidersOf(body: RigidBody): Collider[] {
  return Array.from({ length: body.numColliders() }, (_, place) => body.collider(place));
}

/** Threlte replaces a body's own setters, and takes each call for a teleport, which it does not interpolate. */
function moveBody(space: Space, body: RigidBody, pose: Float32Array): void {
  const native = Object.getPrototypeOf(body) as RigidBody;
  native.setTranslation.call(body, space.vector(pose, Row.TRANSLATION), false);
  native.setRotation.call(body, space.rotation(pose, Row.ROTATION), false);
}

/** `row` starts at the body's row. */
export function editBody(
  space: Space,
  body: RigidBody,
  edit: (typeof EDITS)[number],
  row: Float32Array,
  first: number,
  second: number,
): void {
  switch (edit) {
    case "velocity":
      writeVelocities(space, body, row, false);
      return;
    case "pose":
      moveBody(space, body, row);
      return;
    case "target":
      writeTarget(space, body, row.subarray(Row.TARGET));
      return;
    case "kind":
      body.setBodyType(bodyType(first), false);
      return;
    case "dominance":
      body.setDominanceGroup(first);
      return;
    case "damping":
      body.setLinearDamping(first);
      body.setAngularDamping(second);
      return;
    case "softCcd":
      body.setSoftCcdPrediction(first);
      return;
    case "ccd":
      body.enableCcd(first !== 0);
      return;
    case "wake":
      body.wakeUp();
      return;
    case "sleep":
      body.sleep();
      return;
    case "disable":
      body.resetForces(false);
      body.resetTorques(false);
      writeVelocities(space, body, new Float32Array(Row.STATE_LENGTH), false);
      // Rapier mends a pose as it disables the body, if that is left to it.
      body.setEnabled(!row.subarray(0, Row.POSE_LENGTH).every(Number.isFinite));
      return;
    case "refreshColliders":
      // The broad phase widens a collider's box only once the collider counts as moved.
      for (const collider of collidersOf(body)) collider.setTranslation(collider.translation());
      return;
    case "excludeFromSolver":
      writeVelocities(space, body, row, false);
      body.wakeUp();
      for (const collider of collidersOf(body)) {
        solverGroups.set(collider, collider.solverGroups());
        collider.setSolverGroups(0);
      }
      return;
    case "includeInSolver":
      for (const collider of collidersOf(body)) collider.setSolverGroups(solverGroups.get(collider) ?? 0);
  }
}
