import type { Mirror } from "../mirror/mirror.js";
import type { Party } from "../rapier/types.js";

/** What stands for a party in the main world's mirror, unless it has been removed. */
function entryOf(mirror: Mirror, owner: number, party: Party): { active: boolean } | undefined {
  if (party.body) {
    const entry = mirror.bodies[owner >> 1];
    return entry?.body === party.body ? entry : undefined;
  }
  const entry = mirror.colliders[owner >> 1];
  return entry?.collider === party.collider ? entry : undefined;
}

/** Whether a party is still there, and was neither awake nor changed. A survey passes over two such. */
export function isSettled(mirror: Mirror, owner: number, party: Party): boolean {
  return entryOf(mirror, owner, party)?.active === false;
}

/** Whether two parties of one owner's number are the same, and not one that took the other's index. */
export function isSame(a: Party, b: Party): boolean {
  return a.body ? a.body === b.body : a.collider === b.collider;
}
