// What a run measured of each body, whether or not it was enough for a finding.

import type { RigidBody } from "../../rapier/types.js";

export const UNITS = {
  /** The widest gap in its joints. */
  stretch: "m",
  /** The largest angle in its joints, about the axes that they lock. */
  bend: "degrees",
  /** Its deepest overlap. */
  overlap: "m",
  shaking: "m/s",
  /** How far it would close in a step on a body that it is not kept solid against. */
  unguardedTravel: "m",
  timeAtSpinCap: "s",
  timeAtSpeedCap: "s",
  /** The share of its spin's energy that it lost in free flight. */
  spinLoss: "%",
  accelerationAsleep: "m/s²",
} as const;

export type Gauge = keyof typeof UNITS;

/** The worst of each gauge for each body, by its handle, which is the same in every copy of a world. */
export class Readings {
  readonly #worst = new Map<Gauge, Map<number, number>>();

  note(gauge: Gauge, bodies: readonly RigidBody[], value: number): void {
    const worst = this.#worst.get(gauge) ?? new Map<number, number>();
    this.#worst.set(gauge, worst);
    for (const { handle } of bodies) if (value > (worst.get(handle) ?? 0)) worst.set(handle, value);
  }

  worst(gauge: Gauge, bodies: readonly RigidBody[]): number {
    return bodies.reduce((most, { handle }) => Math.max(most, this.#worst.get(gauge)?.get(handle) ?? 0), 0);
  }
}
