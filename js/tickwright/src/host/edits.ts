// Carries out the kernel's edits of a body.

import { type Space, writePose, writeTarget, writeVelocities } from "../rapier/space.js";
import type { Collider, RigidBody } from "../rapier/types.js";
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
      return writeVelocities(space, body, row, false);
    case "pose":
      return writePose(space, body, row, false);
    case "target":
      return writeTarget(space, body, row.subarray(Row.TARGET));
    case "kind":
      return body.setBodyType(first, false);
    case "dominance":
      return body.setDominanceGroup(first);
    case "damping":
      body.setLinearDamping(first);
      return body.setAngularDamping(second);
    case "softCcd":
      return body.setSoftCcdPrediction(first);
    case "ccd":
      return body.enableCcd(first !== 0);
    case "wake":
      return body.wakeUp();
    case "sleep":
      return body.sleep();
    case "disable":
      body.resetForces(false);
      body.resetTorques(false);
      writeVelocities(space, body, new Float32Array(Row.STATE_LENGTH), false);
      // Rapier mends a pose as it disables the body, if that is left to it.
      return body.setEnabled(!row.subarray(0, Row.POSE_LENGTH).every(Number.isFinite));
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
