// Steps planned one by one: up to just short of a touch, through the blow, and on to the next.

import { sight } from "../events/sighting.js";
import { pairKey } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import { letDominantStrike } from "./dominance.js";
import { type FastPair, findFast, SUBSTEP_TURN } from "./fast-pairs.js";
import { MAX_TURN, type Outlook, type Rules, type StepPlan } from "./rules.js";
import type { Pace, Run } from "./run.js";
import { SoftCcd } from "./soft-ccd.js";

/**
 * Solver passes in a step that starts from no impulses. With Rapier's one, a square blow overshoots, and cars
 * with no restitution fly apart spinning.
 */
const COLD_PASSES = 16;

/**
 * A loaded joint is always a little stretched, and the passes before a body moves undo that within one substep,
 * which in a short step flings a chain. rapier.js can't soften a joint, so a world that has any takes few of those
 * passes, and more of the ones after, which take the speed off again.
 */
const JOINTED = { passes: 2, stabilization: 48 };

/** The shortest step, as a share of the tick. */
const SHORTEST = 1 / 4096;

const keyOf = ({ pair }: FastPair) => pairKey(pair[0].index, pair[1].index);

export class Planned implements Pace {
  fast: FastPair[] = [];
  readonly #most: number;
  /** Whether the contacts' impulses carry over to the next tick, as they do in the main world. */
  readonly #keepsContacts: boolean;
  /** Whether the last step's impulses are no guide to the next one's. */
  #cold: boolean;
  #neared = false;
  #endedOnBlow = false;
  /** Pairs that a blow did not stop: more steps would not stop them either. */
  readonly #unstoppable = new Set<number>();
  readonly #softCcd = new SoftCcd();
  #undo: (() => void) | undefined;

  constructor(most: number, world: "main" | "side") {
    this.#most = most;
    this.#keepsContacts = world === "main";
    this.#cold = world === "side";
  }

  next(mirror: Mirror, rules: Rules, outlook: Outlook, run: Run): StepPlan {
    rules.survey(mirror, outlook);
    const { fast, spinRate } = findFast(mirror, rules);
    this.fast = fast.filter((one) => !this.#unstoppable.has(keyOf(one)));
    if (this.#keepsContacts && run.steps === 0 && this.fast.length === 0) {
      return { dt: rules.dt, ccdSubsteps: rules.ccdSubsteps };
    }

    const left = outlook.time;
    const needed = Math.max(
      this.fast.reduce((least, one) => Math.min(least, one.length), left),
      rules.dt * SHORTEST,
    );
    let dt = Math.min(
      Math.max(Math.min(needed, MAX_TURN / spinRate), this.#shortest(rules, left, run.steps)),
      left,
    );
    const capped = dt > needed;
    const blow = capped || this.fast.some((one) => one.blow);
    // A pair that the last step brought near may be struck in this one, though it closes too little to be fast.
    const struck = blow || this.#neared;
    this.#neared = this.fast.some((one) => !one.blow);
    if (struck && this.#keepsContacts && dt >= left * 0.99 && !capped && !this.#endedOnBlow) {
      // The next tick would start from this step's impulses, and give the blow again.
      this.#endedOnBlow = true;
      dt = left * 0.95;
    }
    for (const { pair, length, closingSpeed } of this.fast) {
      run.noteCut(pair, closingSpeed);
      if (capped && length < dt) this.#softCcd.want(pair);
    }
    run.capped ||= capped;

    const { own, limits, unit } = rules;
    const substeps = Math.max(
      (own.numSolverIterations * dt) / rules.dt,
      Math.min(spinRate * dt, MAX_TURN) / SUBSTEP_TURN,
    );
    const cold =
      mirror.world.impulseJoints.len() > 0 ? JOINTED : { passes: COLD_PASSES, stabilization: COLD_PASSES };
    // A group that is short of steps takes fewer passes too.
    const share = this.#cold || struck ? (capped ? 0.5 : 1) : 0;
    this.#cold = struck;
    this.#prepare(mirror, rules, dt);
    return {
      dt,
      prediction: limits.prediction / unit,
      ccdSubsteps: capped ? Math.min(own.maxCcdSubsteps, 1) : rules.ccdSubsteps,
      solver: {
        substeps: Math.max(Math.ceil(substeps - 1e-6), 1),
        passes: Math.max(own.numInternalPgsIterations, cold.passes * share),
        coldPasses: share > 0 ? cold.stabilization * share : undefined,
        correctiveSpeed: blow ? limits.tolerance / dt / unit : undefined,
      },
    };
  }

  afterStep(): void {
    this.#undo?.();
  }

  #prepare(mirror: Mirror, { limits }: Rules, dt: number): void {
    this.#softCcd.lend(mirror, dt);
    const blows = this.fast.filter((one) => one.blow).map((one) => one.pair);
    const yieldAgain = letDominantStrike(mirror, blows, dt);
    this.#undo = () => {
      this.#softCcd.takeBack();
      yieldAgain();
      for (const one of this.fast.filter(({ gap }) => gap < -2 * limits.tolerance)) {
        if (!sight({ mirror, dt, prediction: limits.prediction }, one.pair, true)?.impulse)
          this.#unstoppable.add(keyOf(one));
      }
    };
  }

  /**
   * The shortest step that still ends the tick within the cap. Half the steps are free to be as short as they
   * like, since most blows need only a few; the rest share what is left of the tick.
   */
  #shortest(rules: Rules, left: number, taken: number): number {
    return taken * 2 + 4 < this.#most ? rules.dt * SHORTEST : left / Math.max(this.#most - taken, 1);
  }
}
