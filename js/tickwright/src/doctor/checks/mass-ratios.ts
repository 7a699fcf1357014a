// `mass-ratio`, for loads that last.

import type { RigidBody } from "../../rapier/types.js";
import { figure } from "../context.js";
import { RATIO, RISKY_RATIO } from "../loads.js";
import type { Seen } from "../ranking.js";
import type { Run } from "../trial/run.js";
import { distance, dot, tripleOf } from "../trial/vectors.js";
import { type Check, warning } from "./check.js";
import { RESTING } from "./overlaps.js";

/** A load that bears for fewer seconds is only passing, unless its support gives way. */
const LASTING = 1;

interface Load {
  readonly bodies: readonly [heavy: RigidBody, light: RigidBody];
  readonly masses: readonly [number, number];
  readonly jointed: boolean;
  ticks: number;
  /** The last tick that was counted. */
  seen: number;
}

export class MassRatios implements Check {
  readonly #loads = new Map<string, Load>();

  constructor(readonly run: Run) {}

  afterTick(): void {
    const { run } = this;
    const velocity = (body: RigidBody) => run.awake.get(body)?.velocity ?? ([0, 0, 0] as const);
    for (const { a, b, normal } of run.touches) {
      const along = dot(tripleOf(run.space, normal), run.down);
      if (!a.body || !b.body || Math.abs(along) <= 0.5) continue;
      if (distance(velocity(a.body), velocity(b.body)) >= 4 * RESTING) continue;
      this.#weigh(along > 0 ? [a.body, b.body] : [b.body, a.body], false);
    }
    for (const { bodies } of run.joints) {
      const [a, b] = bodies;
      this.#weigh(a.mass() > b.mass() ? [a, b] : [b, a], true);
    }
  }

  findings(earlier: readonly Seen[]): Seen[] {
    const strained = earlier.filter(({ rule }) => rule === "sinking-stack" || rule === "joint-stretch");
    const given = new Set(strained.flatMap(({ bodies }) => bodies));
    return [...this.#loads.values()].flatMap(({ bodies, masses, jointed, ticks }): Seen | [] => {
      const [gave, ratio] = [given.has(bodies[1]), masses[0] / masses[1]];
      if (!gave && ticks * this.run.dt <= LASTING) return [];
      const [a, b] = bodies.map((body) => this.run.name(body));
      const finding = warning(
        "mass-ratio",
        bodies,
        [ratio, RATIO, "to 1"],
        `${a} ${jointed ? "is jointed to" : "rests on"} ${b} with ${figure(ratio)} times its mass, over the ${RATIO} that the solver holds well${gave ? ", and it gives way" : ""}`,
        jointed
          ? `raise the additionalSolverIterations of ${a}`
          : `raise the mass of ${b} to ${figure(masses[0] / RATIO)} or more, or make ${a} lighter`,
      );
      return { ...finding, severity: gave || (ratio > RISKY_RATIO && !jointed) ? "warning" : "note" };
    });
  }

  #weigh(bodies: Load["bodies"], jointed: boolean): void {
    const [heavy, light] = bodies;
    if (!heavy.isDynamic() || !light.isDynamic()) return;
    const masses = [heavy.mass(), light.mass()] as const;
    if (!(masses[1] > 0 && masses[0] > masses[1] * RATIO * 1.001)) return;
    if (heavy.dominanceGroup() !== light.dominanceGroup()) return;
    const key = `${heavy.handle} ${light.handle}`;
    const load = this.#loads.get(key) ?? { bodies, masses, jointed, ticks: 0, seen: 0 };
    load.ticks += +(load.seen !== this.run.ticks);
    load.seen = this.run.ticks;
    this.#loads.set(key, load);
  }
}
