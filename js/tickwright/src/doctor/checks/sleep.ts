// `sleeps-too-soon`. Rapier puts any slow body to sleep, even one that is turning round on a slope.

import type { RigidBody } from "../../rapier/types.js";
import { figure } from "../context.js";
import type { Seen } from "../ranking.js";
import type { Readings } from "../trial/gauges.js";
import type { Run } from "../trial/run.js";
import { distance, dot, length, minus, times, type Triple } from "../trial/vectors.js";
import { type Check, warning } from "./check.js";

/** In m/s². A disc has this on a slope of a tenth of a degree. */
const MAX_ACCELERATION = 0.01;
/** Seconds between two looks at velocities. Three fit in Rapier's usual wait before sleep. */
const SAMPLE = 0.15;
/** An acceleration that changes by less than this share between looks is gravity's, and not a pile's settling. */
const STEADY = 0.25;
/** The least sine of the slope that it must point down. Drag on level ground is steady too. */
const DOWNHILL = 0.001;

export class Sleep implements Check {
  /** Each awake body's velocity at up to three looks, the latest last. */
  #velocities = new Map<RigidBody, Triple[]>();
  readonly #stopped = new Map<RigidBody, number>();

  constructor(
    readonly run: Run,
    readonly readings: Readings,
  ) {}

  afterTick(): void {
    const { run } = this;
    const [every, before] = [run.ticksIn(SAMPLE), this.#velocities];
    if (run.ticks % every !== 0) return;
    for (const [body, looks] of before) {
      if (looks.length < 3 || !body.isValid() || !body.isSleeping()) continue;
      const [early, late] = [1, 2].map((at) => times(minus(looks[at], looks[at - 1]), 1 / (every * run.dt)));
      const rate = length(late);
      const isPulled = distance(early, late) < STEADY * rate && dot(late, run.down) > DOWNHILL * rate;
      // A swing that is this slow is within a centimetre or two of its rest.
      if (rate <= MAX_ACCELERATION || !isPulled || run.isJointed(body)) continue;
      this.#stopped.set(body, rate);
      this.readings.note("accelerationAsleep", [body], rate);
    }
    this.#velocities = new Map(
      [...run.awake].map(([body, { velocity }]) => [body, [...(before.get(body) ?? []).slice(-2), velocity]]),
    );
  }

  findings(): Seen[] {
    return [...this.#stopped].map(([body, rate]) =>
      warning(
        "sleeps-too-soon",
        [body],
        [rate, MAX_ACCELERATION, "m/s²"],
        `${this.run.name(body)} falls asleep while gravity still pulls it on at ${figure(rate)} m/s²`,
        `make ${this.run.name(body)} with setCanSleep(false)`,
      ),
    );
  }
}
