import type { Report, RigidBody } from "../../rapier/types.js";
import type { Seen } from "../ranking.js";

/** Watches a run for one rule, or for a few that share their measurements. */
export interface Check {
  /** After the game's part of a tick, and before its steps. */
  beforeTick?(): void;
  afterTick(report: Report): void;
  /** @param earlier the findings of the checks before it. */
  findings(earlier: readonly Seen[]): Seen[];
}

export function warning(
  rule: Seen["rule"],
  bodies: readonly RigidBody[],
  [value, limit, unit]: readonly [value: number, limit: number, unit: string],
  message: string,
  fix: string,
): Seen {
  return { rule, severity: "warning", bodies, value, limit, unit, message, fix };
}
