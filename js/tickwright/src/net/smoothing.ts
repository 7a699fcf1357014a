import type { Space } from "../rapier/space.js";
import type { RigidBody } from "../rapier/types.js";
import { between, carried, lengthAt } from "../wasm/motion.js";
import * as Row from "../wasm/row.js";

const ORIGIN = [0, 0, 0];

/** An error that has shrunk to this share of itself is forgotten. */
const GONE = 1e-3;

/** Draws corrected bodies where they were, and less so as time goes on. */
export class Smoothing {
  /** For each body, the shift and the turn from its true pose to the drawn one, and when that was so. */
  readonly #errors = new WeakMap<RigidBody, { way: Float32Array; time: number }>();

  /** @param seconds the time in which an error shrinks to about a third. */
  constructor(
    readonly space: Space,
    readonly seconds: number,
  ) {}

  /** Notes that a body was moved from one pose to another. A move of over `snap` is shown at once. */
  note(body: RigidBody, from: Float32Array, to: Float32Array, time: number, snap: number): void {
    const way = between(this.space.dimensions, to, this.drawn(body, from, time), ORIGIN, 0);
    if (this.seconds > 0 && lengthAt(way, Row.VELOCITY) <= snap) this.#errors.set(body, { way, time });
    else this.#errors.delete(body);
  }

  drawn(body: RigidBody, pose: Float32Array, time: number): Float32Array {
    const error = this.#errors.get(body);
    const share = error ? Math.exp(Math.min(error.time - time, 0) / this.seconds) : 0;
    return error && share > GONE
      ? carried(this.space.dimensions, pose.slice(), error.way, ORIGIN, share)
      : pose;
  }
}
