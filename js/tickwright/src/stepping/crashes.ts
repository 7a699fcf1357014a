// Gathers the bodies of each crash into a group that touches nothing that moves outside it.

import { type BodyEntry, type ColliderEntry, dynamicParent } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import type { FastPair } from "./fast-pairs.js";
import type { Rules } from "./rules.js";
import type { Outcome } from "./side-world.js";

export interface Group {
  /** Dynamic bodies, which are this group's alone. */
  readonly members: BodyEntry[];
  /** Colliders of the level and of kinematic bodies. Nothing moves them, so groups can share them. */
  readonly scenery: Set<ColliderEntry>;
  runs: number;
  /** Steps in all its runs. */
  steps: number;
  /** Missing until it has run as it now stands. */
  outcome: Outcome | undefined;
}

/** Each body still to be looked around, and how far the crash may throw it off its course. */
type Queue = [BodyEntry, number][];

export class Crashes {
  readonly groups = new Set<Group>();
  readonly #owners = new Map<BodyEntry | undefined, Group>();

  constructor(
    readonly mirror: Mirror,
    readonly rules: Rules,
  ) {}

  groupOf(collider: ColliderEntry): Group | undefined {
    return this.#owners.get(collider.parent);
  }

  /** What is left of a group's budget, which is its own whatever other groups take. */
  stepsLeft(group: Group): number {
    return Math.max(Math.floor(this.rules.settings.budget / group.members.length) - group.steps, 0);
  }

  gather({ pair, closingSpeed }: FastPair): void {
    let group: Group = { members: [], scenery: new Set(), runs: 0, steps: 0, outcome: undefined };
    this.groups.add(group);
    for (const collider of pair) {
      const body = dynamicParent(collider);
      if (!body) {
        group.scenery.add(collider);
        continue;
      }
      // A first guess, which only saves runs: what it misses is found afterwards.
      const margin =
        Math.min(closingSpeed * this.rules.dt, this.mirror.scene.describe(collider.index).radius) / 4;
      group = this.enlist(group, body, margin);
    }
  }

  /**
   * Adds a body to a group, with all that may come near it, and so on outwards. Each gap on the way uses some of
   * the margin up. Gives the group that it ends up in, which is another if the two have merged.
   */
  enlist(group: Group, body: BodyEntry, margin: number): Group {
    const queue: Queue = [];
    return this.#spread(this.#claim(group, body, margin, queue), queue);
  }

  /** Adds what may come within `margin` of a member's collider, in the same way. */
  widen(group: Group, collider: ColliderEntry, margin: number): void {
    const queue: Queue = [];
    this.#spread(this.#enlistNeighbours(group, collider, margin, queue), queue);
  }

  /** Leaves a group's bodies to the main world's step. */
  dissolve(group: Group): void {
    this.groups.delete(group);
    for (const body of group.members) this.#owners.delete(body);
  }

  #spread(group: Group, queue: Queue): Group {
    for (const [body, margin] of queue) {
      for (const collider of body.colliders) group = this.#enlistNeighbours(group, collider, margin, queue);
    }
    return group;
  }

  #enlistNeighbours(group: Group, collider: ColliderEntry, margin: number, queue: Queue): Group {
    const { mirror, rules } = this;
    const { prediction } = rules.limits;
    const near = mirror.scene.neighbours(collider.index, prediction + margin, false).slice();
    for (let at = 0; at < near.length; at += 2) {
      const other = mirror.collider(near[at]);
      if (this.groupOf(other) === group || !rules.allows([collider, other])) continue;
      const body = dynamicParent(other);
      if (!body) {
        group.scenery.add(other);
        continue;
      }
      // A pair that is not kept solid matters only if it has contacts already.
      const solid = near[at + 1] !== 0;
      const reach = solid ? margin : 0;
      const gap = mirror.scene.gap(collider.index, other.index, prediction + reach);
      if (gap < Infinity) {
        group = this.#claim(group, body, Math.max(reach - Math.max(gap, 0), 0), queue);
      } else if (
        solid &&
        mirror.scene.meetingSpeed(collider.index, other.index, prediction + reach) !== undefined
      ) {
        group = this.#claim(group, body, 0, queue);
      }
    }
    return group;
  }

  #claim(group: Group, body: BodyEntry, margin: number, queue: Queue): Group {
    const owner = this.#owners.get(body);
    if (owner) return this.#merge(group, owner);
    this.#owners.set(body, group);
    group.members.push(body);
    group.outcome = undefined;
    queue.push([body, margin]);
    return group;
  }

  #merge(a: Group, b: Group): Group {
    if (a === b) return a;
    const [kept, gone] = a.members.length >= b.members.length ? [a, b] : [b, a];
    this.groups.delete(gone);
    for (const body of gone.members) {
      this.#owners.set(body, kept);
      kept.members.push(body);
    }
    for (const collider of gone.scenery) kept.scenery.add(collider);
    kept.runs = Math.max(kept.runs, gone.runs);
    kept.steps = Math.max(kept.steps, gone.steps);
    kept.outcome = undefined;
    return kept;
  }
}
