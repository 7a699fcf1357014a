import type { Pair } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import type { Rules } from "./rules.js";

/** Rapier's rotation falls short of the true one by the cube of the angle, so a substep turns at most this. */
export const SUBSTEP_TURN = 0.2;

/** A pair that one step would not hold, with the planner's stride for it. */
export interface FastPair {
  readonly pair: Pair;
  /** The longest step that it can stand. */
  readonly length: number;
  /** Whether it is struck in that step, rather than brought near. */
  readonly blow: boolean;
  readonly gap: number;
  readonly closingSpeed: number;
}

/** The fast pairs of a surveyed world, and the fastest spin among the bodies that are near another. */
export function findFast(mirror: Mirror, rules: Rules): { fast: FastPair[]; spinRate: number } {
  const list = mirror.scene.fastPairs(SUBSTEP_TURN).slice();
  const fast: FastPair[] = [];
  for (let at = 0; at + 1 < list.length; at += 6) {
    const pair = mirror.pair(list, at);
    if (!rules.allows(pair)) continue;
    fast.push({
      pair,
      length: list[at + 2],
      blow: list[at + 3] !== 0,
      gap: list[at + 4],
      closingSpeed: list[at + 5],
    });
  }
  return { fast, spinRate: list[list.length - 1] };
}
