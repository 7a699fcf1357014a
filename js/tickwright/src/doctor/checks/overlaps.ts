// `sinking-stack`, `deep-overlap` and `step-cap-reached`.

import type { ColliderEntry } from "../../mirror/entries.js";
import type { PhysicsHooks, Report } from "../../rapier/types.js";
import type { Reason } from "../../types.js";
import { bodiesOf, figure } from "../context.js";
import type { Seen } from "../ranking.js";
import type { Readings } from "../trial/gauges.js";
import type { Overlap, Run } from "../trial/run.js";
import { length } from "../trial/vectors.js";
import { type Check, warning } from "./check.js";

/** Seconds between two looks at resting bodies. */
const SAMPLE = 0.25;
/** Under this many metres a second, a body is at rest. */
export const RESTING = 0.5;
/** So many times the depth that the ticker is to stay within is plain to see. */
const DEEP = 5;
/** Measuring is costly, so under a planned policy it is done after no more cut ticks than this. */
const MAX_MEASURED_TICKS = 120;

const CURES: Record<Reason, string> = {
  world_budget: "mark the bodies that players watch as important, or raise worldBudget",
  budget: "raise budget",
  max_steps: "raise maxSteps",
  multibody: "use impulse joints in place of multibodies",
  soft_body: "keep what hits soft bodies slow",
  policy: 'set the policy to "local"',
};

export class Overlaps implements Check {
  /** The depth that the ticker is to stay within. */
  readonly #limit: number;
  readonly #isPlanned: boolean;
  /** The pairs that started too deep, until they have come apart. Their author put them there. */
  #fromStart = new Set<number>();
  /** The resting pairs that were too deep at the last look, and the depth of each that lasted between two looks. */
  #resting = new Map<number, number>();
  readonly #sunk = new Map<number, Overlap>();
  readonly #deep = new Map<number, Overlap>();
  #measured = 0;
  readonly #capped = { ticks: 0, reasons: new Set<Reason>(), deepest: undefined as Overlap | undefined };

  constructor(
    readonly run: Run,
    readonly readings: Readings,
    readonly hooks: PhysicsHooks | undefined,
  ) {
    const { tolerance, policy } = run.ticker.settings;
    this.#limit = Math.max(
      2 * tolerance,
      run.world.integrationParameters.normalizedAllowedLinearError + 0.01,
    );
    this.#isPlanned = policy === "local" || policy === "adaptive";
    const deep = this.#measure().filter(({ depth }) => depth > this.#limit);
    this.#fromStart = new Set(deep.map(({ key }) => key));
  }

  afterTick({ cuts, capped, reasons }: Report): void {
    const { run } = this;
    this.#capped.ticks += +capped;
    if (capped) for (const reason of reasons) this.#capped.reasons.add(reason);
    const isImpact = this.#isPlanned
      ? cuts.length > 0 && this.#measured++ < MAX_MEASURED_TICKS
      : run.awake.size > 0;
    const isSample = run.ticks % run.ticksIn(SAMPLE) === 0;
    if (!isImpact && !isSample) return;
    const overlaps = this.#measure();
    for (const overlap of overlaps) {
      const { key, sides, depth, solid } = overlap;
      this.readings.note("overlap", bodiesOf(...sides), depth);
      // A pair that opted out is for `tunnelling`.
      if (!isImpact || !solid) continue;
      if (capped && depth > (this.#capped.deepest?.depth ?? 0)) this.#capped.deepest = overlap;
      if (!capped && depth > (this.#deep.get(key)?.depth ?? DEEP * this.#limit)) this.#deep.set(key, overlap);
    }
    if (isSample) this.#noteResting(overlaps);
  }

  findings(earlier: readonly Seen[]): Seen[] {
    const finding = (rule: Seen["rule"], overlap: Overlap, limit: number, seen: string, fix: string) =>
      warning(
        rule,
        bodiesOf(...overlap.sides),
        [overlap.depth, limit, "m"],
        `${this.run.names(overlap)} ${seen} by ${figure(overlap.depth)} m, over the limit of ${figure(limit)} m`,
        fix,
      );
    const heavier = "raise the mass of the lighter, or lighten what presses on it";
    const sunk = [...this.#sunk.values()].map((overlap) =>
      finding("sinking-stack", overlap, this.#limit, "rest inside each other", heavier),
    );
    const causes = [...sunk, ...earlier.filter(({ rule }) => rule === "tunnelling")];
    const fix = this.#isPlanned ? "even out their masses, or spawn them apart" : CURES.policy;
    const deep = [...this.#deep.values()]
      .map((overlap) => finding("deep-overlap", overlap, DEEP * this.#limit, "sink into each other", fix))
      .filter(({ bodies }) => !causes.some((cause) => bodies.every((body) => cause.bodies.includes(body))));
    return [...sunk, ...deep, ...this.#cap()];
  }

  #cap(): Seen[] {
    const { ticks, reasons, deepest } = this.#capped;
    if (ticks === 0) return [];
    const harm = deepest && deepest.depth > this.#limit ? deepest : undefined;
    const effect = harm
      ? `${this.run.names(harm)} overlapped by ${figure(harm.depth)} m`
      : "nothing was seen to sink in";
    const finding = warning(
      "step-cap-reached",
      bodiesOf(...(harm?.sides ?? [])),
      [deepest?.depth ?? 0, this.#limit, "m"],
      `${ticks} of the ticks needed more steps than the settings allow, and ${effect}`,
      this.run.ticker.settings.policy === "uniform"
        ? `raise uniformMaxSteps, or ${CURES.policy}`
        : [...reasons].flatMap((reason) => (reason === "policy" ? [] : CURES[reason])).join(", and "),
    );
    return [{ ...finding, severity: harm ? "warning" : "note" }];
  }

  #noteResting(overlaps: readonly Overlap[]): void {
    const isStill = ({ parent }: ColliderEntry) =>
      length((parent && this.run.awake.get(parent.body))?.velocity ?? [0, 0, 0]) < RESTING;
    const resting = overlaps.filter(({ sides, depth }) => depth > this.#limit && sides.every(isStill));
    for (const overlap of resting) {
      const depth = Math.min(overlap.depth, this.#resting.get(overlap.key) ?? 0);
      if (depth > (this.#sunk.get(overlap.key)?.depth ?? 0))
        this.#sunk.set(overlap.key, { ...overlap, depth });
    }
    this.#resting = new Map(resting.map(({ key, depth }) => [key, depth]));
  }

  #measure(): (Overlap & { solid: boolean })[] {
    const all = this.run.overlaps((a, b) => this.#isLetThrough(a, b));
    const lasting = all.filter(({ key, depth }) => this.#fromStart.has(key) && depth > this.#limit / 2);
    this.#fromStart = new Set(lasting.map(({ key }) => key));
    return all.filter(({ key }) => !this.#fromStart.has(key));
  }

  /** Whether the game's hook may have dropped a pair's contacts, as for a body that jumps up through a platform. */
  #isLetThrough(a: ColliderEntry, b: ColliderEntry): boolean {
    if ([a, b].every(({ collider }) => (collider.activeHooks() as number) === 0)) return false;
    const isPair = (one: object, other: object) => one === a.collider && other === b.collider;
    return !(
      this.hooks &&
      this.run.touches.some(
        ({ a: one, b: other, impulse }) =>
          impulse > 0 && (isPair(one.collider, other.collider) || isPair(other.collider, one.collider)),
      )
    );
  }
}
