// The findings that a caller gets, and their order.

import { check } from "../errors.js";
import type { World } from "../rapier/types.js";
import { type Diagnosis, RUN_RULES } from "./diagnosis.js";
import { RULES } from "./finding.js";

/** A finding before any fix has been tried. */
export type Seen = Omit<Diagnosis<World>, "proof">;

const ALL_RULES: readonly string[] = [...RULES, ...RUN_RULES];
const SEVERITIES = ["error", "warning", "note"];

export function checkSilence(silence: unknown): void {
  check(Array.isArray(silence), "silence", "an array of rules", silence);
  for (const rule of silence as string[])
    check(ALL_RULES.includes(rule), "each rule in silence", `one of ${ALL_RULES.join(", ")}`, rule);
}

/** The gravest first. */
export function ranked(findings: readonly Seen[], silence: readonly string[]): Seen[] {
  const rank = ({ severity, rule }: Seen) =>
    SEVERITIES.indexOf(severity) * ALL_RULES.length + ALL_RULES.indexOf(rule);
  return findings
    .filter(({ rule }) => !silence.includes(rule))
    .sort((a, b) => rank(a) - rank(b) || b.value - a.value);
}

export function unproved(finding: Seen): Diagnosis<World> {
  return { ...finding, fix: `${finding.fix} (not proved)`, proof: undefined };
}
