// `spin-loss`. Rapier works out a tumbling body's spin in a way that is stable, but loses energy in each step.

import type { Report, RigidBody } from "../../rapier/types.js";
import { figure } from "../context.js";
import type { Seen } from "../ranking.js";
import type { Readings } from "../trial/gauges.js";
import type { Motion, Run } from "../trial/run.js";
import {
  distance,
  inverse,
  length,
  product,
  quaternionOf,
  rotated,
  spinOf,
  type Triple,
} from "../trial/vectors.js";
import { MAX_TURN } from "./caps.js";
import { type Check, warning } from "./check.js";

/** In per cent of the spin's energy. */
const MAX_LOSS = 10;
/** A flight of fewer seconds, such as that of debris, is too short for anyone to see the loss. */
const LONG_FLIGHT = 3;
/** Over this share of the cap on spin, a loss may be the cap's doing. */
const NEAR_THE_CAP = 0.9;

interface Flight {
  readonly energy: number;
  readonly seconds: number;
  /** After the last tick. Any other value before the next is the game's doing. */
  readonly spin: Triple;
}

function spinEnergy(body: RigidBody, { rotation, spin }: Motion): number {
  const axes = product(rotation, quaternionOf(body.principalInertiaLocalFrame()));
  const inertia = spinOf(body.principalInertia());
  return rotated(inverse(axes), spin).reduce((sum, rate, axis) => sum + (inertia[axis] * rate * rate) / 2, 0);
}

export class SpinLoss implements Check {
  #flights = new Map<RigidBody, Flight>();
  readonly #worst = new Map<RigidBody, { loss: number; seconds: number }>();

  constructor(
    readonly run: Run,
    readonly readings: Readings,
  ) {}

  beforeTick(): void {
    for (const [body, { spin }] of this.#flights)
      if (!body.isValid() || distance(spinOf(body.angvel()), spin) !== 0) this.#flights.delete(body);
  }

  afterTick({ events }: Report): void {
    const [{ run }, before] = [this, this.#flights];
    if (run.space.dimensions === 2) return;
    this.#flights = new Map();
    // A touch may begin and end within a tick.
    for (const { a, b } of events) for (const { body } of [a, b]) if (body) before.delete(body);
    for (const [body, motion] of run.awake) {
      const isCapped = length(motion.spin) * run.dt > MAX_TURN * NEAR_THE_CAP;
      if (isCapped || !run.turnsFreely(body) || body.angularDamping() > 0) continue;
      const [energy, known] = [spinEnergy(body, motion), before.get(body)];
      const [first, seconds] = known ? [known.energy, known.seconds + run.dt] : [energy, 0];
      this.#flights.set(body, { energy: first, seconds, spin: motion.spin });
      if (seconds <= LONG_FLIGHT || first <= 0) continue;
      const loss = 100 * (1 - energy / first);
      this.readings.note("spinLoss", [body], loss);
      if (loss > (this.#worst.get(body)?.loss ?? MAX_LOSS)) this.#worst.set(body, { loss, seconds });
    }
  }

  findings(): Seen[] {
    return [...this.#worst].map(([body, { loss, seconds }]) =>
      warning(
        "spin-loss",
        [body],
        [loss, MAX_LOSS, "%"],
        `${this.run.name(body)} tumbles freely, and loses ${figure(loss)}% of its spin's energy in ${figure(seconds)} s`,
        `raise the additionalSolverIterations of ${this.run.name(body)}`,
      ),
    );
  }
}
