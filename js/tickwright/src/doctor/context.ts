import type { BodyEntry, ColliderEntry } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import type { RigidBody, World } from "../rapier/types.js";
import type { Settings } from "../settings.js";
import type { Finding } from "./finding.js";

export type Found = Finding<World>;

/** A world under examination, with a mirror of its own. */
export class DoctorContext {
  readonly unit: number;
  /** Within this gap the engine makes contacts. */
  prediction = 0;
  readonly bodies: BodyEntry[];
  readonly colliders: ColliderEntry[];
  #seconds = 0;

  constructor(
    readonly mirror: Mirror,
    readonly settings: Settings,
    readonly layers: readonly string[],
    readonly nameOf: (body: RigidBody) => string,
  ) {
    mirror.read();
    this.unit = mirror.world.lengthUnit;
    this.bodies = mirror.bodies.flatMap((entry) => (entry?.enabled ? entry : []));
    this.colliders = mirror.colliders.flatMap((entry) => (entry?.enabled ? entry : []));
    this.lookAhead(0);
  }

  /** Has the queries below follow bodies for so long on their present courses. */
  lookAhead(seconds: number): void {
    const { call, address } = this.mirror.scene;
    this.#seconds = seconds;
    this.prediction = call.lookAhead(address, seconds, this.settings.tolerance * this.unit);
  }

  /** What a collider collides with and may come near, and whether both ask to be kept solid. */
  neighbours({ index }: ColliderEntry): { other: ColliderEntry; solid: boolean }[] {
    const { module, call, address } = this.mirror.scene;
    const list = module.list(call.neighbours(address, index, this.#seconds, this.prediction));
    return list.items(() => ({ other: this.mirror.collider(list.word()), solid: list.flag() }));
  }

  /** Infinite if it is over the prediction distance. */
  gap(a: ColliderEntry, b: ColliderEntry): number {
    const { call, address } = this.mirror.scene;
    return call.gap(address, a.index, b.index, this.prediction);
  }

  /** How fast two colliders close as they meet, if they do. */
  impactSpeed(a: ColliderEntry, b: ColliderEntry): number | undefined {
    const { call, address } = this.mirror.scene;
    const speed = call.impactSpeed(
      address,
      a.index,
      b.index,
      this.#seconds,
      (this.settings.tolerance * this.unit) / 4,
    );
    return speed < 0 ? undefined : speed;
  }

  /** The radius of a ball around a collider, and half its least width. */
  size({ index }: ColliderEntry): { radius: number; thickness: number } {
    const { module, call, address } = this.mirror.scene;
    const list = module.list(call.size(address, index));
    return { radius: list.number(), thickness: list.number() };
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
