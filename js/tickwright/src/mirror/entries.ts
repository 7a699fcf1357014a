import type { Collider, Party, RigidBody } from "../rapier/types.js";
import { DYNAMIC, indexOf } from "../rapier/types.js";

/** What is known of a body, so that rapier.js need not be asked. */
export interface BodyEntry {
  readonly body: RigidBody;
  readonly index: number;
  kind: number;
  /** Whether it was ever not fixed. Steps go on changing the last bits of such a body once it is. */
  wasFree: boolean;
  enabled: boolean;
  awake: boolean;
  /** Whether it is a proxy that nothing has moved since it was last seen asleep, so that rapier.js need not be asked. */
  isParked: boolean;
  /** What to read again: the marks of a `Watch`. */
  marks: number;
  /** The marks that the next step will leave. */
  later: number;
  colliders: ColliderEntry[];
  seen: number;
}

export interface ColliderEntry {
  readonly collider: Collider;
  readonly index: number;
  readonly parent: BodyEntry | undefined;
  readonly party: Party;
  enabled: boolean;
  /** Its `ActiveHooks`. */
  hooks: number;
  /** Whether its shape was ever changed. */
  reshaped: boolean;
  /** Whether the shape that the game gave it may have seams between its parts that can be hidden. */
  hasInnerSeams: boolean;
  marks: number;
  seen: number;
}

/** A number for a party's body, or for its collider if it has none: what touches are counted between. */
export function ownerOf({ body, collider }: Party): number {
  return body ? indexOf(body.handle) * 2 : indexOf(collider.handle) * 2 + 1;
}

export function dynamicParent({ parent }: ColliderEntry): BodyEntry | undefined {
  return parent?.kind === DYNAMIC ? parent : undefined;
}

/** One number for each pair of whole numbers, in either order. */
export function pairKey(a: number, b: number): number {
  return a > b ? (a * (a + 1)) / 2 + b : (b * (b + 1)) / 2 + a;
}
