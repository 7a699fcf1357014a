// For each finding, what is measured to judge a cure.

import type { RigidBody } from "../../rapier/types.js";
import { JITTER } from "../checks/jitter.js";
import type { Seen } from "../ranking.js";
import type { Gauge } from "../trial/gauges.js";
import type { Links } from "../trial/links.js";
import type { Trial, Watched } from "../trial/trial.js";
import { tripleOf } from "../trial/vectors.js";

/** In metres: the gap that a cured joint is to stay within, and how far its bend may move its assembly's far end. */
const FIRM = 0.005;
/** In metres: the overlap that cured bodies are to stay within. */
const SHALLOW = 0.01;

const GAUGES: Partial<Record<Seen["rule"], Gauge>> = {
  "joint-stretch": "stretch",
  "joint-bend": "bend",
  "mass-ratio": "overlap",
  "sinking-stack": "overlap",
  "deep-overlap": "overlap",
  "step-cap-reached": "overlap",
  jitter: "shaking",
  tunnelling: "unguardedTravel",
  "spin-cap": "timeAtSpinCap",
  "speed-cap": "timeAtSpeedCap",
  "spin-loss": "spinLoss",
  "sleeps-too-soon": "accelerationAsleep",
};

/** A fault in these is in a joint, or passes through one. */
const OF_ASSEMBLIES: readonly Gauge[] = ["stretch", "bend", "shaking", "timeAtSpinCap"];

export interface Symptom {
  readonly rule: Seen["rule"];
  readonly gauge: Gauge;
  /** The finding's dynamic bodies, or their whole assembly. */
  readonly bodies: readonly RigidBody[];
  /** What the gauge may read after a cure. The doctor is silent on a cap that was set, even if a body is held there. */
  readonly most: number;
  /** Figures that leave a margin. A fix that reaches them is worth more than a cheaper one that barely cures. */
  readonly aims: readonly (readonly [Gauge, number])[];
}

/** `undefined` if no setting could cure it. */
export function symptomOf(finding: Seen, trial: Trial, first: Watched, jointed: Links): Symptom | undefined {
  const { rule, limit, severity } = finding;
  const named = finding.bodies.filter((body) => body.isDynamic());
  const isJoint = rule === "mass-ratio" && jointed.of(named[0]).includes(named[1]);
  const gauge = isJoint ? "stretch" : GAUGES[rule];
  if (!gauge || severity === "note" || named.length === 0) return undefined;
  const bodies = OF_ASSEMBLIES.includes(gauge) ? jointed.group(named) : named;
  const aims: Partial<Record<Gauge, number>> = {
    stretch: FIRM,
    bend: Math.min((FIRM / span(bodies, trial, first)) * (180 / Math.PI), limit / 2),
    overlap: rule === "step-cap-reached" ? limit : rule === "deep-overlap" ? 2 * SHALLOW : SHALLOW,
    shaking: JITTER / 2,
  };
  // A wheel that turns far in a step sinks into the road.
  const rolling = gauge === "timeAtSpinCap" ? [["overlap", 2 * SHALLOW] as const] : [];
  const most = rule === "spin-cap" || rule === "speed-cap" ? limit : Infinity;
  return { rule, gauge, bodies, most, aims: [[gauge, aims[gauge] ?? limit / 2], ...rolling] };
}

/** About how many metres some bodies reach across. */
function span(bodies: readonly RigidBody[], trial: Trial, { sizes }: Watched): number {
  const { space, world } = trial.core.mirror;
  const places = bodies.map((body) => tripleOf(space, body.translation()));
  const most = (numbers: number[]) => numbers.reduce((a, b) => Math.max(a, b));
  const widths = [0, 1, 2].map(
    (axis) => most(places.map((at) => at[axis])) + most(places.map((at) => -at[axis])),
  );
  return Math.max(Math.hypot(...widths) / world.lengthUnit, most(bodies.map((body) => sizes.get(body) ?? 0)));
}

export function figureOf({ gauge, bodies }: Symptom, { readings }: Watched): number {
  return readings.worst(gauge, bodies);
}

export function hasMargin({ aims, bodies }: Symptom, { readings }: Watched): boolean {
  return aims.every(([gauge, aim]) => readings.worst(gauge, bodies) <= aim);
}

export function warningsOf({ findings }: Watched): Seen[] {
  return findings.filter(({ severity }) => severity !== "note");
}

export function isCured(symptom: Symptom, watched: Watched): boolean {
  const isSame = ({ rule, bodies }: Seen) =>
    rule === symptom.rule && bodies.some((body) => symptom.bodies.includes(body));
  return figureOf(symptom, watched) <= symptom.most && !warningsOf(watched).some(isSame);
}
