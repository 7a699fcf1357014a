// `spin-cap` and `speed-cap`: bodies held at a cap that the game did not choose.

import { Core } from "../../core.js";
import type { RigidBody } from "../../rapier/types.js";
import { figure } from "../context.js";
import { DEFAULT_MAX_SPEED, maxSpeedOf } from "../fixes/hidden.js";
import type { Seen } from "../ranking.js";
import type { Readings } from "../trial/gauges.js";
import type { Run } from "../trial/run.js";
import { dot, length, spinOf } from "../trial/vectors.js";
import { type Check, warning } from "./check.js";

/** In radians a step. Rapier slows any faster spin to this. */
export const MAX_TURN = Math.PI / 4;
/** For how many seconds in all a body may be at the cap on spin, which a whip's end reaches now and then, and on speed. */
const MAX_SECONDS = { spin: 0.5, speed: 0.1 };
/** A loose ball that skids at the cap for fewer seconds was only thrown along the ground. */
const LONG_SKID = 2;
/** A body with this share of a cap is at it. Friction and joints move it a little after Rapier has capped it. */
const AT_THE_CAP = 0.97;
/** The cosine within which a body moves straight down. One that falls for ever is better off with a cap. */
const FALLING = 0.9;

export class Caps implements Check {
  readonly #maxSpin: number;
  readonly #maxSpeed: number;
  readonly #seconds = { spin: new Map<RigidBody, number>(), speed: new Map<RigidBody, number>() };
  /** The bodies that the game itself has spun faster than the cap. */
  readonly #driven = new Set<RigidBody>();

  constructor(
    readonly run: Run,
    readonly readings: Readings,
  ) {
    this.#maxSpin = MAX_TURN / run.dt;
    this.#maxSpeed = maxSpeedOf(Core.of(run.ticker));
  }

  beforeTick(): void {
    const { world, awake } = this.run;
    world.bodies.forEach((body) => {
      const rate = body.isDynamic() ? length(spinOf(body.angvel())) : 0;
      // An impact may leave a body over the cap too.
      if (rate * AT_THE_CAP > this.#maxSpin && rate !== length(awake.get(body)?.spin ?? [0, 0, 0]))
        this.#driven.add(body);
    });
  }

  afterTick(): void {
    const { run } = this;
    const count = (cap: "spin" | "speed", body: RigidBody) => {
      const seconds = (this.#seconds[cap].get(body) ?? 0) + run.dt;
      this.#seconds[cap].set(body, seconds);
      this.readings.note(cap === "spin" ? "timeAtSpinCap" : "timeAtSpeedCap", [body], seconds);
    };
    for (const [body, { spin, velocity }] of run.awake) {
      // Debris that was struck may fly on at the cap, which nobody would notice.
      if (length(spin) > this.#maxSpin * AT_THE_CAP && (this.#driven.has(body) || !run.turnsFreely(body)))
        count("spin", body);
      const speed = length(velocity);
      if (speed > this.#maxSpeed * AT_THE_CAP && dot(velocity, run.down) <= FALLING * speed)
        count("speed", body);
    }
  }

  findings(): Seen[] {
    const held = (cap: "spin" | "speed", most: string, fix: string) =>
      [...this.#seconds[cap]]
        .filter(([, seconds]) => seconds > MAX_SECONDS[cap])
        .map(([body, seconds]) => {
          const message = `${this.run.name(body)} is held at Rapier's cap of ${most} for ${figure(seconds)} s`;
          return warning(`${cap}-cap`, [body], [seconds, MAX_SECONDS[cap], "s"], message, fix);
        });
    const spins = held(
      "spin",
      `${figure(this.#maxSpin)} rad/s`,
      "lower world.timestep, or make it larger so that it turns less",
    );
    const isSkid = ({ bodies: [body], value }: Seen) =>
      value <= LONG_SKID && !this.#driven.has(body) && this.run.jointed.of(body).length === 0;
    const isChosen = this.#maxSpeed !== DEFAULT_MAX_SPEED;
    return [
      ...spins.map((finding): Seen => (isSkid(finding) ? { ...finding, severity: "note" } : finding)),
      ...(isChosen ? [] : held("speed", `${this.#maxSpeed} m/s`, "raise maxSpeed with applyFix")),
    ];
  }
}
