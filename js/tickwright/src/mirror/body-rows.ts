// Reads a body into its row of the mirror.

import { readTarget, type Space } from "../rapier/space.js";
import { DRIVEN, FIXED, type RigidBody, SOFT_FRAME } from "../rapier/types.js";
import { EDITED, FORCED, MOVED, TUNED, WEIGHED } from "../rapier/watch.js";
import { BODY_DEFAULTS, type BodySettings, CCD_MODES } from "../settings.js";
import { lengthAt } from "../wasm/motion.js";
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
  entry: BodyEntry,
  settings: ReadonlyMap<RigidBody, BodySettings>,
  rows: Float32Array,
  at: number,
): void {
  const { body, marks } = entry;
  if (marks !== 0) {
    if (marks & (EDITED | WEIGHED)) readMass(space, entry, rows, at);
    if (marks & (FORCED | EDITED | WEIGHED)) readForces(space, entry, rows, at);
    if (marks & TUNED) readTuning(body, settings.get(body) ?? BODY_DEFAULTS, rows, at);
    if (marks & MOVED) space.readPose(body, rows, at);
    if (marks & (MOVED | EDITED | WEIGHED)) rows[at + Row.CHANGED] = 1;
    if (marks & EDITED) entry.later |= WEIGHED;
  }
  entry.awake = canMove(entry) && !body.isSleeping();
  rows[at + Row.AWAKE] = entry.awake ? 1 : 0;
  if (entry.awake) {
    space.readVelocities(body, rows, at);
    if (entry.kind === DRIVEN) readTarget(space, body, rows, at + Row.TARGET);
  }
}

function readMass(space: Space, entry: BodyEntry, rows: Float32Array, at: number): void {
  const { body } = entry;
  rows[at + Row.KIND] = entry.kind = body.bodyType();
  entry.wasFree ||= entry.kind !== FIXED;
  entry.enabled = body.isEnabled();
  rows[at + Row.ENABLED] = +entry.enabled;
  rows[at + Row.MASS] = body.mass();
  space.putVector(rows, at + Row.INVERSE_MASS, body.effectiveInvMass(space.scratch));
  space.putVector(rows, at + Row.CENTRE, body.localCom(space.scratch));
  space.putSpin(rows, at + Row.INERTIA, body.principalInertia(space.scratch));
  space.putRotation(rows, at + Row.INERTIA_AXES, space.inertiaAxes(body));
}

function readForces(space: Space, entry: BodyEntry, rows: Float32Array, at: number): void {
  const { body } = entry;
  rows[at + Row.GRAVITY_SCALE] = body.gravityScale();
  space.putVector(rows, at + Row.FORCE, body.userForce(space.scratch));
  space.putSpin(rows, at + Row.TORQUE, body.userTorque(space.scratch));
  const hasTorque = lengthAt(rows, at + Row.TORQUE) !== 0;
  rows[at + Row.TWIST] = hasTorque ? space.twist(body) : 0;
  // What a torque does changes as the body turns.
  if (hasTorque) entry.later |= FORCED;
}

function readTuning(body: RigidBody, { ccd, important }: BodySettings, rows: Float32Array, at: number): void {
  rows[at + Row.DAMPING] = body.linearDamping();
  rows[at + Row.DAMPING + 1] = body.angularDamping();
  rows[at + Row.DOMINANCE] = body.dominanceGroup();
  rows[at + Row.SOFT_CCD] = body.softCcdPrediction();
  rows[at + Row.HAS_CCD] = +body.isCcdEnabled();
  rows[at + Row.CCD_MODE] = CCD_MODES.indexOf(ccd);
  rows[at + Row.IMPORTANT] = +!!important;
}
