import { type ColliderEntry, type Pair, pairKey } from "../mirror/entries.js";
import { Ledger, newTouch, type Touch } from "./ledger.js";
import { isSame, isSettled } from "./presence.js";
import { sight, type Taken } from "./sighting.js";
import type { Timeline } from "./timeline.js";

/** A step that has just been taken. */
export interface Step extends Taken {
  readonly start: number;
  readonly end: number;
  /** The gap over which a touch ends. Without it, a body at rest would flicker. */
  readonly slop: number;
  /** Pairs that may have been struck and be far apart again. */
  readonly fast: readonly Pair[];
  /** The owners that took this tick in a side world. */
  readonly elsewhere?: ReadonlySet<number>;
}

/** What the scene says of a pair that is within the slop, and whose ids stand for what they did before. */
const CLOSE_AND_KNOWN = 2;

/** Why a pair is looked at: it is within the slop, or within the prediction distance, or the step was cut for it. */
type Why = "close" | "near" | "fast";

/** Follows what touches what. */
export class Touches {
  readonly #ledger = new Ledger();
  /** By slot: the last step that saw the touch. */
  readonly #seen: number[] = [];
  #step = 0;
  /** Two ids and a slot for each close pair of the last step that needs no second look, in the scene's order. */
  #steady: number[] = [];
  #begun: Touch[] = [];

  between(a: number, b: number): Touch | undefined {
    const slot = this.#ledger.slotOf(a, b);
    return slot === undefined ? undefined : this.#ledger.touches[slot];
  }

  /** A copy with the touches of some owners, or with all. */
  copy(owners?: ReadonlySet<number>): Touches {
    const copy = new Touches();
    copy.#ledger.addFrom(this.#ledger, owners);
    return copy;
  }

  /** A copy in which some pairs of owners, each the lower first, touch as they do in `other`. */
  withPairsOf(other: Touches, pairs: readonly (readonly [number, number])[]): Touches {
    const copy = this.copy();
    for (const [low, high] of pairs) {
      const [slot, touch] = [copy.#ledger.slotOf(low, high), other.between(low, high)];
      if (slot !== undefined) copy.#ledger.remove(slot);
      if (touch) copy.#ledger.add(low, high, newTouch(touch));
    }
    return copy;
  }

  /** Forgets the touches of owners that took the tick in side worlds, which `absorb` brings back after the step. */
  release(owners: ReadonlySet<number>): void {
    for (const slot of this.#ledger.slotsOf(owners)) this.#ledger.remove(slot);
  }

  absorb(other: Touches): void {
    this.#ledger.addFrom(other.#ledger);
  }

  endTick(): void {
    for (const touch of this.#begun) touch.began = undefined;
    this.#begun = [];
  }

  afterStep(step: Step, timeline: Timeline): void {
    const { mirror, elsewhere } = step;
    const near = mirror.scene.nearPairs(step.slop).slice();
    const fast = new Map(step.fast.map((pair) => [pairKey(pair[0].index, pair[1].index), pair]));
    const [before, steady, others]: number[][] = [this.#steady, [], []];
    this.#step++;
    for (let at = 0, place = 0; at < near.length; at += 3) {
      const a = near[at] | 0;
      const b = near[at + 1] | 0;
      while (place < before.length && (before[place] - a || before[place + 1] - b) < 0) place += 3;
      const known = place < before.length && before[place] === a && before[place + 1] === b;
      if (fast.size > 0 && near[at + 2] !== 0) fast.delete(pairKey(a, b));
      if (known && near[at + 2] === CLOSE_AND_KNOWN && this.#ledger.isTaken(before[place + 2])) {
        this.#seen[before[place + 2]] = this.#step;
        steady.push(a, b, before[place + 2]);
      } else {
        // A new touch may take a slot that the rest of `before` still names, so these wait.
        others.push(at, steady.length);
        steady.push(a, b, -1);
      }
    }
    for (let other = 0; other < others.length; other += 2) {
      const [a, b] = mirror.pair(near, others[other]);
      if (elsewhere?.has(a.owner) || elsewhere?.has(b.owner)) continue;
      if (fast.has(pairKey(a.index, b.index))) continue;
      const close = near[others[other] + 2] !== 0;
      const slot = this.#see(step, a, b, close ? "close" : "near", timeline);
      if (close && slot !== undefined && !this.#ledger.touches[slot]?.began)
        steady[others[other + 1] + 2] = slot;
    }
    for (const [a, b] of fast.values()) this.#see(step, a, b, "fast", timeline);
    this.#steady = steady;
    this.#endUnseen(step, timeline);
  }

  /** Gives the pair's slot, if it touches. */
  #see(
    step: Step,
    first: ColliderEntry,
    second: ColliderEntry,
    why: Why,
    timeline: Timeline,
  ): number | undefined {
    const [a, b] = first.owner < second.owner ? [first, second] : [second, first];
    const slot = this.#ledger.slotOf(a.owner, b.owner);
    const touch = slot === undefined ? undefined : this.#ledger.touches[slot];
    if (slot === undefined || !touch) return this.#begin(step, [a, b], why, timeline);
    if (!isSame(touch.a, a.party) || !isSame(touch.b, b.party)) {
      timeline.add(step.start, "contact_ended", touch);
      this.#ledger.remove(slot);
      return this.#begin(step, [a, b], why, timeline);
    }
    if (why === "close") this.#seen[slot] = this.#step;
    if (this.#seen[slot] === this.#step && !touch.began) return slot;
    const impulse = sight(step, [a, b], why !== "near")?.impulse ?? 0;
    if (impulse > 0) this.#seen[slot] = this.#step;
    if (touch.began) touch.began.impulse += impulse;
    return slot;
  }

  #begin(step: Step, [a, b]: Pair, why: Why, timeline: Timeline): number | undefined {
    const sighting = sight(step, [a, b], why !== "near");
    if (!sighting?.touching) return undefined;
    const meeting = { a: a.party, b: b.party, point: sighting.point, normal: sighting.normal };
    const touch = newTouch(meeting, timeline.add(step.start, "contact_began", meeting, sighting.impulse));
    const slot = this.#ledger.add(a.owner, b.owner, touch);
    this.#seen[slot] = this.#step;
    this.#begun.push(touch);
    return slot;
  }

  #endUnseen({ mirror, end }: Step, timeline: Timeline): void {
    const ledger = this.#ledger;
    const ended: [slot: number, touch: Touch][] = [];
    for (let slot = 0; slot < ledger.touches.length; slot++) {
      const touch = this.#seen[slot] === this.#step ? undefined : ledger.touches[slot];
      if (!touch) continue;
      const sleepsOn =
        !mirror.origin &&
        isSettled(mirror, ledger.lows[slot], touch.a) &&
        isSettled(mirror, ledger.highs[slot], touch.b);
      if (!sleepsOn) ended.push([slot, touch]);
    }
    for (const [slot, touch] of ended.sort((a, b) => ledger.key(a[0]) - ledger.key(b[0]))) {
      ledger.remove(slot);
      timeline.add(end, "contact_ended", touch);
    }
  }
}
