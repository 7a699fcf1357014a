import type { BodyEntry, ColliderEntry } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import type { RigidBody, World } from "../rapier/types.js";
import type { Settings } from "../settings.js";
import type { Limits } from "../wasm/scene.js";
import type { Finding } from "./finding.js";

export type Found = Finding<World>;

/** A world under examination, with a mirror of its own. */
export class Patient {
  readonly unit: number;
  readonly limits: Limits;
  readonly bodies: BodyEntry[];
  readonly colliders: ColliderEntry[];

  constructor(
    readonly mirror: Mirror,
    readonly settings: Settings,
    readonly layers: readonly string[],
    readonly nameOf: (body: RigidBody) => string,
  ) {
    const { lengthUnit, normalizedPredictionDistance } = mirror.world.integrationParameters;
    mirror.read();
    this.unit = lengthUnit;
    this.limits = mirror.scene.limits(
      settings.tolerance * lengthUnit,
      normalizedPredictionDistance * lengthUnit,
    );
    this.bodies = mirror.bodies.flatMap((entry) => (entry?.enabled ? entry : []));
    this.colliders = mirror.colliders.flatMap((entry) => (entry?.enabled ? entry : []));
    this.lookAhead(0);
  }

  lookAhead(seconds: number): void {
    this.mirror.scene.survey(Math.max(seconds, 1e-6), this.limits, Infinity, Infinity);
  }

  /** What a collider collides with and may come near, and whether both ask to be kept solid. */
  neighbours(collider: ColliderEntry): { other: ColliderEntry; solid: boolean }[] {
    const list = this.mirror.scene.neighbours(collider.index, this.limits.prediction, false);
    return Array.from({ length: list.length / 2 }, (_, at) => ({
      other: this.mirror.collider(list[at * 2]),
      solid: list[at * 2 + 1] !== 0,
    }));
  }

  name({ parent, index }: ColliderEntry): string {
    return parent ? this.bodyName(parent.body) : `\`collider ${index}\``;
  }

  bodyName(body: RigidBody): string {
    return `\`${this.nameOf(body)}\``;
  }
}

export function bodiesOf(...colliders: ColliderEntry[]): RigidBody[] {
  return colliders.flatMap(({ parent }) => parent?.body ?? []);
}

export function figure(value: number): string {
  return String(Number(value.toPrecision(3)));
}
