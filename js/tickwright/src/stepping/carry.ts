// Makes many steps act as one, where Rapier does something once a step.

import { canMove } from "../mirror/body-rows.js";
import type { Mirror } from "../mirror/mirror.js";
import { readTarget, writeTarget } from "../rapier/space.js";
import { DRIVEN, type RigidBody } from "../rapier/types.js";
import { between, lengthAt } from "../wasm/motion.js";
import * as Row from "../wasm/row.js";
import type { Rules } from "./rules.js";
import type { Span } from "./run.js";

/**
 * Within a cut tick, a blow may spin a body this many times faster than a calm tick allows. Slowing it at once
 * would swing it back into what hit it; not bounding it would take a step for every eighth of a turn.
 */
const BLOW_SPIN = 8;

export class Carry {
  readonly spinCap: number;
  readonly #mirror: Mirror;
  readonly #dt: number;
  /** Rapier applies damping after each step, and it must act once a tick. */
  readonly #damped: { body: RigidBody; linear: number; angular: number }[] = [];
  /** Rapier takes a body that is driven by position to its target in one step. */
  readonly #driven: { body: RigidBody; from: Float32Array; to: Float32Array; centre: Float32Array }[] = [];

  constructor(mirror: Mirror, rules: Rules) {
    const { scene, space } = mirror;
    this.#mirror = mirror;
    this.#dt = rules.dt;
    this.spinCap = rules.wholeTick.spinCap * BLOW_SPIN;
    for (const entry of mirror.bodies) {
      if (!entry || !canMove(entry)) continue;
      const { body, index } = entry;
      const [linear, angular] = [body.linearDamping(), body.angularDamping()];
      if (linear !== 0 || angular !== 0) this.#damped.push({ body, linear, angular });
      if (entry.kind !== DRIVEN) continue;
      const [from, to] = [scene.read(index, 0, Row.POSE_LENGTH), new Float32Array(Row.POSE_LENGTH)];
      readTarget(space, body, to, 0);
      if (from.some((number, at) => number !== to[at])) {
        this.#driven.push({ body, from, to, centre: scene.read(index, Row.CENTRE, 3) });
      }
    }
    this.#capSpins(rules.wholeTick.spinCap);
    this.#scaleDamping(0);
  }

  beforeStep({ start, end }: Span, last: boolean): void {
    if (last) {
      this.#scaleDamping(this.#dt / (end - start));
      return;
    }
    const { space } = this.#mirror;
    for (const { body, from, to, centre } of this.#driven) {
      writeTarget(space, body, between(space.dimensions, from, to, centre, end / this.#dt));
    }
  }

  betweenSteps(): void {
    this.#capSpins(this.spinCap);
    // The plan for the rest of the tick must see the whole way.
    for (const { body, to } of this.#driven) writeTarget(this.#mirror.space, body, to);
  }

  finish(): void {
    this.#scaleDamping(1);
  }

  #scaleDamping(scale: number): void {
    for (const { body, linear, angular } of this.#damped) {
      body.setLinearDamping(linear * scale);
      body.setAngularDamping(angular * scale);
    }
  }

  #capSpins(cap: number): void {
    const { bodies, space } = this.#mirror;
    const spin = [0, 0, 0];
    for (const entry of bodies) {
      if (!entry?.awake) continue;
      space.putSpin(spin, 0, entry.body.angvel(space.scratch));
      const rate = lengthAt(spin, 0);
      if (rate > cap)
        entry.body.setAngvel(
          space.spin(
            spin.map((part) => (part * cap) / rate),
            0,
          ),
          false,
        );
    }
  }
}

/**
 * Where a turning platform's angle wraps, its target's quaternion changes sign, and Rapier would give it nearly a
 * full turn of spin for the tick and throw its riders off.
 */
export function turnKinematicsTheShortWay({ bodies, scene, space }: Mirror): void {
  if (space.dimensions === 2) return;
  const rows = scene.floats;
  for (const entry of bodies) {
    if (entry?.kind !== DRIVEN || !entry.awake) continue;
    const at = scene.row(entry.index);
    const rotation = rows.subarray(at + Row.ROTATION, at + Row.POSE_LENGTH);
    const target = rows.subarray(at + Row.TARGET, at + Row.TARGET + Row.POSE_LENGTH);
    if (!(rotation.reduce((dot, part, axis) => dot + part * target[Row.ROTATION + axis], 0) < 0)) continue;
    rotation.set(rotation.map((part) => -part));
    entry.body.setRotation(space.rotation(rotation, 0), false);
    writeTarget(space, entry.body, target);
  }
}
