// Groups so large that their budget covers only a few steps.

import { dynamicParent } from "../mirror/entries.js";
import type { Crashes } from "./crashes.js";
import type { FastPair } from "./fast-pairs.js";

/** A group whose budget covers fewer steps than this is a pile. */
const PILE = 32;

/** A pile whose budget covers fewer steps than this has none to spare for a second run. */
const ONE_RUN = 4;

/** A pile whose pairs all close less than this many tolerances in the tick is not worth a side world. */
const MILD = 8;

/**
 * Readies the largest piles for their one run, and lets go of those in which little happens. Gives the fast pairs
 * of the latter, which soft CCD must hold in the main world's step.
 */
export function preparePiles(crashes: Crashes, fast: readonly FastPair[]): FastPair[] {
  const { dt, limits } = crashes.rules;
  const pileOf = ({ pair }: FastPair, steps = PILE) => {
    const group = crashes.groupOf(pair[0]) ?? crashes.groupOf(pair[1]);
    return group && crashes.stepsLeft(group) < steps ? group : undefined;
  };
  const hard = fast.filter(({ closingSpeed }) => closingSpeed * dt > MILD * limits.tolerance);
  for (const one of hard) {
    // A second run would be dear, so all that the blow may throw something at is taken in now.
    for (const collider of one.pair.filter(dynamicParent)) {
      const pile = pileOf(one, ONE_RUN);
      if (pile) crashes.widen(pile, collider, one.closingSpeed * dt);
    }
  }
  const needSteps = new Set(hard.map((one) => pileOf(one)));
  const mild = fast.filter((one) => pileOf(one) && !needSteps.has(pileOf(one)));
  for (const pile of new Set(mild.map((one) => pileOf(one)))) if (pile) crashes.dissolve(pile);
  return mild;
}
