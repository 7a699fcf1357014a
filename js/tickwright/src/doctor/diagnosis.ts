import type { Ccd, Policy } from "../settings.js";
import type { AnyWorld, BodyOf } from "../types.js";
import type { Finding, Rule } from "./finding.js";

/** The rules that need a run of the world, or the game's own loop. More may be added. */
export const RUN_RULES = [
  "deep-overlap",
  "jitter",
  "joint-stretch",
  "joint-bend",
  "sinking-stack",
  "spin-cap",
  "speed-cap",
  "spin-loss",
  "sleeps-too-soon",
  "seam",
  "step-cap-reached",
  "force-outside-tick",
  "dropped-time",
] as const;

/** A setting of one body, or of the world if `body` is `null`. More keys may be added. */
export type Fix<W extends AnyWorld = AnyWorld> =
  | BodyFix<W, "additionalSolverIterations" | "additionalMass", number>
  | BodyFix<W, "canSleep", false>
  | BodyFix<W, "important", boolean>
  | BodyFix<W, "ccd", Ccd>
  | WorldFix<"numSolverIterations" | "timestep" | "maxSpeed", number>
  | WorldFix<"worldBudget" | "budget" | "maxSteps", number>
  | WorldFix<"policy", Policy>;

export interface BodyFix<W extends AnyWorld, Key, Value> {
  readonly body: BodyOf<W>;
  readonly key: Key;
  readonly value: Value;
}

export interface WorldFix<Key, Value> {
  readonly body: null;
  readonly key: Key;
  readonly value: Value;
}

/** Fixes that cured a finding on a copy of the world, and broke no other rule. It holds for the run that was watched. */
export interface Proof<W extends AnyWorld = AnyWorld> {
  /** For `applyFix`. */
  readonly fixes: readonly Fix<W>[];
  /** The same as lines of JavaScript, with the bodies' names as variables. */
  readonly code: string;
  /** The symptom's figure without any fix, and with all the proved fixes together, both in `unit`. */
  readonly before: number;
  readonly after: number;
  readonly unit: string;
  /** The run's counted work with these fixes, as a multiple of what it was. */
  readonly cost: number;
}

/** A finding, with the proof of its fix if there is one. */
export interface Diagnosis<W extends AnyWorld = AnyWorld> extends Omit<Finding<W>, "rule"> {
  readonly rule: Rule | (typeof RUN_RULES)[number];
  /** Without one, `fix` is only advice, and ends with "(not proved)". */
  readonly proof: Proof<W> | undefined;
}
