// Finds what a group's bodies came near that its side world did not hold.

import { type ColliderEntry, dynamicParent } from "../mirror/entries.js";
import type { Crashes, Group } from "./crashes.js";

/** A member's collider came near `other`, so its group must grow and run again. */
export interface Escape {
  readonly member: ColliderEntry;
  readonly other: ColliderEntry;
  /** How far the member went in the tick. */
  readonly travel: number;
  /** Whether the two would be seen to overlap. */
  readonly deep: boolean;
}

export function findEscapes(crashes: Crashes, justRun: readonly Group[]): Escape[] {
  const { mirror, rules } = crashes;
  const { scene } = mirror;
  const { prediction, tolerance } = rules.limits;
  const escapes: Escape[] = [];
  for (const group of justRun) {
    for (const member of group.members.flatMap((body) => body.colliders).filter(({ enabled }) => enabled)) {
      const near = scene.neighbours(member.index, prediction, true).slice();
      for (let at = 0; at < near.length; at += 2) {
        const other = mirror.collider(near[at]);
        const held = crashes.groupOf(other) === group || group.scenery.has(other);
        if (held || near[at + 1] === 0 || !rules.allows([member, other])) continue;
        if (!scene.trailsMeet(member.index, other.index, prediction / 2)) continue;
        const deep = scene.trailsMeet(member.index, other.index, -2 * tolerance);
        escapes.push({ member, other, travel: scene.trailLength(member.index), deep });
      }
    }
  }
  return escapes;
}

export function grow(crashes: Crashes, { member, other, travel }: Escape): void {
  const [group, body] = [crashes.groupOf(member), dynamicParent(other)];
  if (!group) return;
  if (body) {
    // The more often a group has run, the further it looks, so that a long queue takes few runs.
    crashes.enlist(group, body, travel * Math.min(group.runs / 3, 1));
  } else {
    group.scenery.add(other);
    group.outcome = undefined;
  }
}
