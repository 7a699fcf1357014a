import type { Collider, Party, RigidBody } from "../rapier/types.js";
import { DYNAMIC } from "../rapier/types.js";
import type { Ccd } from "../settings.js";

/** What is known of a body, so that rapier.js need not be asked. */
export interface BodyEntry {
  readonly body: RigidBody;
  readonly index: number;
  kind: number;
  /** Whether it was ever not fixed. Steps go on changing the last bits of such a body once it is. */
  wasFree: boolean;
  enabled: boolean;
  awake: boolean;
  /** Whether it was awake or changed when it was last read. */
  active: boolean;
  /** What to read again: the marks of a `Watch`. */
  marks: number;
  /** Marks for the read after that, since a step is what works out mass. */
  later: number;
  colliders: ColliderEntry[];
  seen: number;
}

export interface ColliderEntry {
  readonly collider: Collider;
  readonly index: number;
  readonly parent: BodyEntry | undefined;
  /** The game's own objects, also where this is a copy in a side world. */
  readonly party: Party;
  /** The index of the party's collider. */
  readonly id: number;
  /** A number for the party's body, or for its collider if it has none: what touches are counted between. */
  readonly owner: number;
  enabled: boolean;
  sensor: boolean;
  /** Whether it asks for the hook that filters contacts. */
  hooked: boolean;
  ccd: Ccd;
  /** Whether it was changed when it was last read. */
  active: boolean;
  /** Whether its shape was ever changed. */
  reshaped: boolean;
  marks: number;
  seen: number;
}

export type Pair = readonly [ColliderEntry, ColliderEntry];

export function dynamicParent({ parent }: ColliderEntry): BodyEntry | undefined {
  return parent?.kind === DYNAMIC ? parent : undefined;
}

/** One number for each pair of whole numbers, in either order. */
export function pairKey(a: number, b: number): number {
  return a > b ? (a * (a + 1)) / 2 + b : (b * (b + 1)) / 2 + a;
}
